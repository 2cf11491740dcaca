import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs'

const MAX_BYTES = 500_000

/** Cofre's own log. It takes fixed words and numbers only, so no value can reach it. */
export class Log {
  readonly #path: string

  constructor(path: string) {
    this.#path = path
  }

  write(what: string, figures: Record<string, number | undefined> = {}): void {
    try {
      if ((statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) {
        renameSync(this.#path, `${this.#path}.old`)
      }
      const line = `${new Date().toISOString()} ${what} ${JSON.stringify(figures)}\n`
      appendFileSync(this.#path, line, { mode: 0o600 })
    } catch {
      // A full disk must not hide the failure that was being logged.
    }
  }

  /** Keeps where an error came from. Its message may quote anything, so that is left out. */
  error(what: string, error: unknown): void {
    if (!(error instanceof Error)) return this.write(what)
    const frames = (error.stack ?? '').replace(error.message, '').match(/^ {4}at .*/gm) ?? []
    this.write([`${what}: ${error.name}`, ...frames].join('\n'))
  }

  tail(lines: number): string {
    return existsSync(this.#path) ? readFileSync(this.#path, 'utf8').split('\n').slice(-lines).join('\n') : ''
  }
}
