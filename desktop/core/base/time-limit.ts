/** A time limit that does not run while the user is being asked something. */
export class TimeLimit {
  readonly #onReached: () => void
  #left: number | undefined
  #since = 0
  #timer: NodeJS.Timeout | undefined

  constructor(ms: number | undefined, onReached: () => void) {
    this.#left = ms
    this.#onReached = onReached
  }

  start(): void {
    this.#since = Date.now()
    if (this.#left) this.#timer = setTimeout(this.#onReached, this.#left)
  }

  clear(): void {
    clearTimeout(this.#timer)
  }

  pausedFor<T>(wait: () => Promise<T>): Promise<T> {
    this.clear()
    this.#left &&= Math.max(1, this.#left - (Date.now() - this.#since))
    return wait().finally(() => this.start())
  }
}
