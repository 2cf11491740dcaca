/** Keeps the start and the end of a text that arrives in pieces, in bounded memory. */
export class HeadAndTail {
  readonly #headSize: number
  readonly #tailSize: number
  #head = ''
  #tail = ''
  #total = 0

  constructor(head = 10_000, tail = 18_000) {
    this.#headSize = head
    this.#tailSize = tail
  }

  push(text: string): void {
    this.#total += text.length
    const room = this.#headSize - this.#head.length
    this.#head += text.slice(0, room)
    this.#tail += text.slice(room)
    if (this.#tail.length > 4 * this.#tailSize) this.#tail = this.#tail.slice(-this.#tailSize)
  }

  toString(): string {
    const tail = this.#tail.slice(-this.#tailSize)
    const dropped = this.#total - this.#head.length - tail.length
    if (!dropped) return this.#head + tail
    return `${this.#head}\n[… ${dropped.toLocaleString('en')} characters left out …]\n${tail}`.toWellFormed()
  }
}
