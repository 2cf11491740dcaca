const MAX_RESTARTS = 10
const WINDOW_MS = 30_000

/** A server that writes a secret file as it starts would otherwise be restarted for ever. */
export class RestartLimit {
  #times: number[] = []

  /** Counts one more restart. False if that is too many in a short time. */
  allows(): boolean {
    const now = Date.now()
    this.#times = [...this.#times.filter((at) => at > now - WINDOW_MS), now]
    return this.#times.length <= MAX_RESTARTS
  }
}
