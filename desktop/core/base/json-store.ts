import { mkdirSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type * as z from 'zod'
import { CofreError, describeIssues } from './errors.ts'
import { withLockSync } from './lock.ts'
import { replaceFile } from './write-file.ts'

/** A versioned JSON file, private to the user, that other Cofre processes may change too. */
export class JsonStore<T extends { version: number }> {
  readonly path: string
  readonly #schema: z.ZodType<T>
  readonly #initial: T
  #cached: { stamp: string; value: T } | undefined

  constructor(path: string, schema: z.ZodType<T>, initial: T) {
    this.path = path
    this.#schema = schema
    this.#initial = initial
  }

  /** The file as it is now. One that cannot be understood is an error, and is never overwritten. */
  read(): T {
    const stats = statSync(this.path, { throwIfNoEntry: false })
    if (!stats) return this.#initial
    const stamp = `${stats.ino}:${stats.size}:${stats.ctimeMs}`
    if (this.#cached?.stamp !== stamp) this.#cached = { stamp, value: this.#parse() }
    return this.#cached.value
  }

  /** `change` sees every other process's updates: none can come between its read and its write. */
  update(change: (current: T) => T): T {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    return withLockSync(`${this.path}.updating`, () => {
      // An inode can be used again within one tick of the clock, so the stamp is not trusted here.
      this.#cached = undefined
      const value = this.#schema.parse(change(this.read()))
      replaceFile(this.path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 })
      this.#cached = undefined
      return value
    })
  }

  #parse(): T {
    const text = new TextDecoder().decode(readFileSync(this.path))
    let data: { version?: unknown } | null
    try {
      data = JSON.parse(text)
    } catch {
      // The parser's own message quotes the file, which may hold a key.
      throw this.#unreadable('not JSON')
    }
    if (typeof data?.version === 'number' && data.version > this.#initial.version) throw tooNew(this.path)
    const parsed = this.#schema.safeParse(data)
    if (!parsed.success) throw this.#unreadable(describeIssues(parsed.error))
    return parsed.data
  }

  #unreadable(cause: string): CofreError {
    return new CofreError({
      en: `${this.path} cannot be read (${cause}). Mend or remove it.`,
      pt: `Não foi possível ler ${this.path} (${cause}). Corrija ou remova o arquivo.`,
    })
  }
}

export const tooNew = (path: string): CofreError =>
  new CofreError({
    en: `${path} was written by a newer Cofre. Update Cofre to open it.`,
    pt: `${path} foi gravado por um Cofre mais novo. Atualize o Cofre para abri-lo.`,
  })
