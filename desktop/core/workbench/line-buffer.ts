import { clip } from './clip.ts'

const MAX_LINES = 2000
const MAX_LINE_LENGTH = 2000
/** What one answer to the model may hold. */
const MAX_ANSWER = 16_000

/** The last lines of a log that has been scrubbed. */
export class LineBuffer {
  #lines: string[] = []
  #open = ''
  #ended = 0

  write(text: string): void {
    const pieces = text.split('\n')
    const rest = pieces.pop() ?? ''
    for (const piece of pieces) {
      this.#lines.push(clip(this.#open + piece, MAX_LINE_LENGTH))
      this.#open = ''
    }
    this.#open = clip(this.#open + rest, MAX_LINE_LENGTH)
    this.#ended += pieces.length
    if (this.#lines.length > 2 * MAX_LINES) this.#lines = this.#lines.slice(-MAX_LINES)
  }

  /** Adds a line of its own, even if the last one was left unfinished. */
  writeLine(line: string): void {
    this.write(`${this.#open && '\n'}${line}\n`)
  }

  /** How many lines have ever been completed: a place to read on from. */
  get position(): number {
    return this.#ended
  }

  lines(since = 0): string[] {
    const wanted = Math.min(this.#ended - since, MAX_LINES)
    const whole = wanted > 0 ? this.#lines.slice(-wanted) : []
    return this.#open ? [...whole, this.#open] : whole
  }

  /** The last `count` lines, or as many of them as fit in an answer. */
  tail(count: number, since = 0): string {
    const kept: string[] = []
    let room = MAX_ANSWER
    for (const line of this.lines(since).slice(-count).reverse()) {
      room -= line.length + 1
      if (room < 0) break
      kept.push(line)
    }
    const missing = this.#ended - since + (this.#open ? 1 : 0) - kept.length
    if (missing > 0) kept.push(`[${missing} earlier lines left out]`)
    return kept.reverse().join('\n')
  }
}
