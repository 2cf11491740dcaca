import { SdkError, SdkErrorCode } from '@modelcontextprotocol/client'

/** A call may take longer while the server reports progress. */
const SILENCE_MS = 60_000
const CALL_MS = 10 * 60_000

/** A call's time limits. The SDK's own would run on while the user thinks about a question. */
export class CallLimits {
  readonly #ended = new AbortController()
  /** Aborts when a limit is reached, or the call is over. */
  readonly signal = this.#ended.signal
  #questions = 0
  #silenceTimer: NodeJS.Timeout | undefined
  #callTimer: NodeJS.Timeout | undefined

  constructor() {
    this.#restart()
  }

  readonly onProgress = (): void => {
    this.#silenceTimer = this.#reset(this.#silenceTimer, SILENCE_MS)
  }

  /** Both limits start afresh once the user has answered. */
  async pausedFor<T>(question: () => Promise<T>): Promise<T> {
    this.#questions++
    this.#restart()
    try {
      return await question()
    } finally {
      this.#questions--
      this.#restart()
    }
  }

  readonly end = (): void => {
    this.#ended.abort(new SdkError(SdkErrorCode.RequestTimeout, 'The call is over.'))
    this.#restart()
  }

  #restart(): void {
    this.onProgress()
    this.#callTimer = this.#reset(this.#callTimer, CALL_MS)
  }

  #reset(timer: NodeJS.Timeout | undefined, ms: number): NodeJS.Timeout | undefined {
    clearTimeout(timer)
    return this.#questions || this.signal.aborted ? undefined : setTimeout(this.end, ms)
  }
}
