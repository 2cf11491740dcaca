import { SdkError, SdkErrorCode } from '@modelcontextprotocol/client'

/** A call may take longer while the server reports progress. */
const SILENCE_MS = 60_000
const CALL_MS = 10 * 60_000

/** A call's time limits. The SDK's own would run on while the user thinks about a question. */
export class CallLimits {
  readonly #over = new AbortController()
  /** Aborts when a limit is reached, or the call is over. */
  readonly signal = this.#over.signal
  #questions = 0
  #silence: NodeJS.Timeout | undefined
  #whole: NodeJS.Timeout | undefined

  constructor() {
    this.#restart()
  }

  readonly heard = (): void => {
    this.#silence = this.#reset(this.#silence, SILENCE_MS)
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
    this.#over.abort(new SdkError(SdkErrorCode.RequestTimeout, 'The call is over.'))
    this.#restart()
  }

  #restart(): void {
    this.heard()
    this.#whole = this.#reset(this.#whole, CALL_MS)
  }

  #reset(timer: NodeJS.Timeout | undefined, ms: number): NodeJS.Timeout | undefined {
    clearTimeout(timer)
    return this.#questions || this.signal.aborted ? undefined : setTimeout(this.end, ms)
  }
}
