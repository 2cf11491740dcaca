import { plainStream } from '../secrets/plain-stream.ts'
import type { Scrubber, ScrubStream } from '../secrets/scrubber.ts'
import type { Transcript } from '../sessions/transcript.ts'

const FLUSH_MS = 50
const MAX_FLUSH_CHARS = 16_000
const MAX_TOTAL_CHARS = 500_000

/** A tool's output on its way to the user: scrubbed as a stream, batched, and bounded. */
export class LiveOutput {
  readonly #transcript: Transcript
  readonly #callId: string
  readonly #scrubber: Scrubber
  #stream: ScrubStream | undefined
  #waiting = ''
  #shown = 0
  #timer: NodeJS.Timeout | undefined

  constructor(transcript: Transcript, scrubber: Scrubber, callId: string) {
    this.#transcript = transcript
    this.#scrubber = scrubber
    this.#callId = callId
  }

  push(text: string): void {
    if (this.#shown > MAX_TOTAL_CHARS) return
    this.#stream ??= plainStream(this.#scrubber)
    this.#waiting += this.#stream.push(text)
    if (this.#waiting.length > MAX_FLUSH_CHARS)
      this.#waiting = `\n[…]\n${this.#waiting.slice(-MAX_FLUSH_CHARS)}`
    this.#timer ??= setTimeout(() => this.#flush(), FLUSH_MS)
  }

  end(): void {
    if (this.#shown <= MAX_TOTAL_CHARS) this.#waiting += this.#stream?.end() ?? ''
    this.#flush()
    this.#shown = Infinity
  }

  #flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (!this.#waiting) return
    this.#shown += this.#waiting.length
    const text = this.#waiting + (this.#shown > MAX_TOTAL_CHARS ? '\n[…]\n' : '')
    this.#waiting = ''
    this.#transcript.append({ type: 'tool_output', callId: this.#callId, text })
  }
}
