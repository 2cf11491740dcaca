import type { OutsideEvent, OutsideExit } from '../../../shared-schema/sandbox.ts'

const MAX_TAIL_CHARS = 200_000

/** The end of a command's output, for readers that come late or read slowly. */
export class OutputFeed {
  exit: OutsideExit | undefined
  #tail = ''
  #total = 0
  #change = Promise.withResolvers<void>()

  push(text: string): void {
    this.#tail = (this.#tail + text).slice(-MAX_TAIL_CHARS)
    this.#total += text.length
    this.#wake()
  }

  end(exit: OutsideExit): void {
    this.exit = exit
    this.#wake()
  }

  async *follow(): AsyncGenerator<OutsideEvent> {
    let sent = 0
    while (sent < this.#total || !this.exit) {
      const unsent = this.#total - sent
      sent = this.#total
      if (unsent) yield { type: 'output', text: this.#tail.slice(-unsent) }
      else await this.#change.promise
    }
    yield this.exit
  }

  #wake(): void {
    this.#change.resolve()
    this.#change = Promise.withResolvers()
  }
}
