import type { LoanUse } from '../../../shared-schema/loans.ts'

const MAX_LISTED = 100

/** Counts the uses of loans. Past a limit, new kinds of request are counted together. */
export class UseCounts {
  readonly #uses = new Map<string, LoanUse>()

  add(given: Omit<LoanUse, 'count'>): void {
    const isListed = this.#uses.size < MAX_LISTED || this.#uses.has(JSON.stringify(given))
    const use = isListed ? given : { ...given, request: given.request && '…' }
    const key = JSON.stringify(use)
    this.#uses.set(key, { ...use, count: (this.#uses.get(key)?.count ?? 0) + 1 })
  }

  list(): LoanUse[] {
    return [...this.#uses.values()]
  }
}
