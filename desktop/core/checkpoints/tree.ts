import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import * as z from 'zod'
import { Entry } from './entry.ts'
import { Journal } from './journal.ts'

/** Compiled, since the first command of every run waits for one record a file to be read. */
const TreeRecord = z.compile(z.object({ path: z.string(), entry: Entry.optional() }))
type TreeRecord = z.infer<typeof TreeRecord>

/** The project's files as last seen. It is kept on disk, so that a new process reads only what differs. */
export class Tree {
  readonly #journal: Journal<TreeRecord>
  readonly #entries = new Map<string, Entry>()
  readonly #children = new Map<string, Set<string>>()
  #unsaved: TreeRecord[] = []
  #saved: number

  constructor(path: string) {
    this.#journal = new Journal(path, TreeRecord)
    const records = this.#journal.read()
    for (const { path, entry } of records) this.#put(path, entry)
    this.#saved = records.length
  }

  get(path: string): Entry | undefined {
    return this.#entries.get(path)
  }

  /** The paths directly in a folder; the project's own is `.`. */
  children(folder: string): string[] {
    return [...(this.#children.get(folder) ?? [])]
  }

  entries(): Iterable<Entry> {
    return this.#entries.values()
  }

  set(path: string, entry: Entry | undefined): void {
    const known = this.#entries.get(path)
    if (known === entry || (known && JSON.stringify(known) === JSON.stringify(entry))) return
    this.#put(path, entry)
    this.#unsaved.push({ path, entry })
  }

  save(): void {
    if (this.#unsaved.length === 0) return
    this.#journal.append(this.#unsaved)
    this.#saved += this.#unsaved.length
    this.#unsaved = []
  }

  /** Rewrites the file once most of it is out of date, and says whether it did. */
  compact(): boolean {
    if (this.#saved < 2 * this.#entries.size + 1000) return false
    this.#journal.replace([...this.#entries].map(([path, entry]) => ({ path, entry })))
    this.#saved = this.#entries.size
    return true
  }

  /** Whether the file has been removed since this process used it. */
  get dropped(): boolean {
    return this.#saved > 0 && !existsSync(this.#journal.path)
  }

  #put(path: string, entry: Entry | undefined): void {
    const parent = dirname(path)
    if (entry) {
      this.#entries.set(path, entry)
      this.#children.set(parent, (this.#children.get(parent) ?? new Set<string>()).add(path))
    } else {
      this.#entries.delete(path)
      this.#children.get(parent)?.delete(path)
    }
  }
}
