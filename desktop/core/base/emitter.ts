/** One typed channel of events. */
export class Emitter<Event> {
  readonly #listeners = new Set<(event: Event) => void>()

  /** Returns the way to stop listening. */
  on(listener: (event: Event) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  emit(event: Event): void {
    for (const listener of this.#listeners) listener(event)
  }
}
