import { unwatchFile, watchFile } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { Loan } from '../../../shared-schema/loans.ts'
import { JsonStore } from '../base/json-store.ts'
import { isAbandoned, ownedName } from '../base/owner.ts'

const WATCH_MS = 200

const StoredLoan = Loan.extend({
  /** The host as the user typed it. */
  typed: z.string().optional(),
  /** For a session's loan: the Cofre process that it ends with. */
  owner: z.string().optional(),
})
export type StoredLoan = z.infer<typeof StoredLoan>

const StoredLoans = z.object({
  version: z.literal(1),
  loans: z.array(StoredLoan),
  /** Which of the agent's forms last saved each `file:name`, counting from 1. */
  asked: z.record(z.string(), z.number()),
})

export const isSameLoan = (a: Loan, b: Loan): boolean =>
  a.name === b.name && a.file === b.file && a.host === b.host && a.live === b.live

/** A project's loans, by name and host. A session's are stored too, so that any Cofre process can revoke them. */
export class LoanStore {
  readonly #store: JsonStore<z.infer<typeof StoredLoans>>
  #owner: string | undefined

  constructor(dataDir: string) {
    this.#store = new JsonStore(join(dataDir, 'loans.json'), StoredLoans, {
      version: 1,
      loans: [],
      asked: {},
    })
  }

  /** Those of every running Cofre. */
  all(): StoredLoan[] {
    return this.#store.read().loans.filter(({ owner }) => !owner || !isAbandoned(owner))
  }

  /** The lasting loans, and this process's for one session or, with no id, for any. */
  held(sessionId?: string): StoredLoan[] {
    return this.#store
      .read()
      .loans.filter(
        (loan) =>
          !loan.owner || (loan.owner === this.#owner && loan.sessionId === (sessionId ?? loan.sessionId)),
      )
  }

  /** A lasting loan takes the place of every other of its name. */
  add(loans: StoredLoan[]): void {
    const replaces = (old: StoredLoan, loan: StoredLoan) =>
      old.name === loan.name && (!loan.sessionId || old.sessionId === loan.sessionId)
    const owned = loans.map((loan) =>
      loan.sessionId ? { ...loan, owner: (this.#owner ??= ownedName()) } : loan,
    )
    this.#change((current) => [
      ...current.filter((old) => !loans.some((loan) => replaces(old, loan))),
      ...owned,
    ])
  }

  /** False if there was no such loan. */
  remove(which: (loan: StoredLoan) => boolean): boolean {
    const found = this.all().some(which)
    if (found) this.#change((current) => current.filter((loan) => !which(loan)))
    return found
  }

  /** Ends the loans of this process's sessions. */
  close(): void {
    if (this.#owner) this.remove(({ owner }) => owner === this.#owner)
  }

  askedAt(file: string, name: string): number | undefined {
    return this.#store.read().asked[`${file}:${name}`]
  }

  noteAsked(file: string, names: string[]): void {
    this.#store.update((stored) => {
      const at = Math.max(0, ...Object.values(stored.asked)) + 1
      return {
        ...stored,
        asked: { ...stored.asked, ...Object.fromEntries(names.map((name) => [`${file}:${name}`, at])) },
      }
    })
  }

  /** Tells of changes by any process. Returns the way to stop. */
  watch(listener: () => void): () => void {
    watchFile(this.#store.path, { interval: WATCH_MS, persistent: false }, listener)
    return () => unwatchFile(this.#store.path, listener)
  }

  #change(change: (loans: StoredLoan[]) => StoredLoan[]): void {
    this.#store.update((stored) => ({ ...stored, loans: change(this.all()) }))
  }
}
