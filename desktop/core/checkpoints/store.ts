import { hash } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { namesIn } from '../base/folders.ts'
import { isAbandoned, ownedName } from '../base/owner.ts'
import type { SensitiveFile } from '../files/file-index.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { Contents } from './contents.ts'
import { Change } from './entry.ts'
import { Journal } from './journal.ts'
import { OtherSessions } from './other-sessions.ts'
import { Tree } from './tree.ts'

export const Turn = z.object({ sessionId: z.string(), turnId: z.string() })
export type Turn = z.infer<typeof Turn>

const Recorded = Change.extend({ turnId: z.string() })
const Pending = Turn.extend({ scope: z.union([z.array(z.string()), z.literal('all')]) })
export type Pending = z.infer<typeof Pending>

/** A project's `checkpoints` folder. */
export class Store {
  readonly contents: Contents
  readonly tree: Tree
  readonly #folder: string
  readonly #scrubber: Scrubber
  readonly #name = ownedName()
  #sweptVersion: number | undefined

  constructor(folder: string, scrubber: Scrubber) {
    this.#folder = folder
    this.#scrubber = scrubber
    this.contents = new Contents(join(folder, 'contents'), scrubber)
    this.tree = new Tree(join(folder, 'tree.jsonl'))
    if (this.tree.compact()) this.#collectGarbage()
  }

  record({ sessionId, turnId }: Turn, changes: Change[]): void {
    this.#session(sessionId).append(changes.map((change) => ({ ...change, turnId })))
  }

  /** What these turns changed, in the order that it happened, and what other sessions did. */
  changes(sessionId: string, turnIds: string[]): { own: Change[]; others: OtherSessions } {
    const wanted = new Set(turnIds)
    const journal = this.#session(sessionId)
    const others = new OtherSessions(
      this.#sessions().flatMap((other) => (other.path === journal.path ? [] : other.read())),
    )
    return { own: others.reconcile(journal.read().filter(({ turnId }) => wanted.has(turnId))), others }
  }

  /** Notes the tools that this process is running, for the next one to find if this one is killed. */
  setPending(pending: Pending[]): void {
    const journal = this.#pending(this.#name)
    rmSync(journal.path, { force: true })
    if (pending.length > 0) journal.append(pending)
  }

  /** Hands over, once, the tools that were running in a process that is gone. */
  async takeAbandoned(settle: (pending: Pending[]) => Promise<void>): Promise<void> {
    const names = namesIn(join(this.#folder, 'pending')).filter(isAbandoned)
    const journals = names.map((name) => this.#pending(name))
    if (journals.length > 0) await settle(journals.flatMap((journal) => journal.read()))
    for (const { path } of journals) rmSync(path, { force: true })
  }

  /** Searches the stored contents for secrets again, if there may be new ones. */
  async sweep(files: readonly SensitiveFile[]): Promise<void> {
    const { version } = this.#scrubber
    if (version === this.#sweptVersion) return
    // A new process learns every value again, but need not search again if their files are as they were.
    const stamps = hash(
      'sha256',
      files
        .map(({ path, stamp }) => `${path}:${stamp}`)
        .sort()
        .join('\n'),
    )
    const swept = new Journal(join(this.#folder, 'swept.jsonl'), z.string())
    if (this.#sweptVersion !== undefined || swept.read().at(-1) !== stamps) {
      await this.contents.sweep()
      rmSync(swept.path, { force: true })
      swept.append([stamps])
    }
    this.#sweptVersion = version
  }

  /** Drops a session. With the last one, and no tool running, the whole folder goes. */
  forget(sessionId: string): void {
    rmSync(this.#session(sessionId).path, { force: true })
    const inUse = ['sessions', 'pending'].some((name) => namesIn(join(this.#folder, name)).length > 0)
    if (inUse) this.#collectGarbage()
    else rmSync(this.#folder, { recursive: true, force: true })
  }

  #collectGarbage(): void {
    const changes = this.#sessions().flatMap((journal) => journal.read())
    const entries = [
      ...this.tree.entries(),
      // Another process may have seen files that this one has not.
      ...new Tree(join(this.#folder, 'tree.jsonl')).entries(),
      ...changes.flatMap(({ before, after }) => [before, after]),
    ]
    this.contents.keepOnly(new Set(entries.flatMap((entry) => (entry?.type === 'file' ? entry.hash : []))))
  }

  #sessions() {
    const folder = join(this.#folder, 'sessions')
    return namesIn(folder).map((name) => new Journal(join(folder, name), Recorded))
  }

  #session(id: string) {
    return new Journal(join(this.#folder, 'sessions', `${encodeURIComponent(id)}.jsonl`), Recorded)
  }

  #pending(name: string) {
    return new Journal(join(this.#folder, 'pending', name), Pending)
  }
}
