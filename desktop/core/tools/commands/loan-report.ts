import type { LoanUse } from '../../../../shared-schema/loans.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import { UseCounts } from '../../broker/use-counts.ts'

const MAX_PROBLEMS = 5

/** What one command did with its loans: uses for the user, and failures for the model. */
export class LoanReport {
  readonly #uses = new UseCounts()
  readonly #problems = new Set<string>()

  readonly onUse = (use: Omit<LoanUse, 'count'>): void => this.#uses.add(use)

  readonly onProblem = ({ en }: Localized): void => {
    if (this.#problems.size < MAX_PROBLEMS) this.#problems.add(`Cofre: ${en}`)
  }

  get uses(): LoanUse[] | undefined {
    const uses = this.#uses.list()
    return uses.length ? uses : undefined
  }

  get failed(): boolean {
    return this.#problems.size > 0
  }

  /** The failures that the command has not printed itself. */
  notes(output: string): string[] {
    return [...this.#problems].filter((problem) => !output.includes(problem))
  }
}
