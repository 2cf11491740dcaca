import type { Loan, LoanOffer } from '../../../shared-schema/loans.ts'
import { CofreError } from '../base/errors.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { Credential } from '../secrets/lending/credential.ts'
import { typedHost } from '../secrets/lending/destination.ts'
import { Lender } from '../secrets/lending/lender.ts'
import { problems } from '../secrets/lending/problems.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { isSameLoan, type LoanStore, type StoredLoan } from './loan-store.ts'

/** The loans that a name makes, one for each dotenv file that can lend it, or why there are none. */
export interface Proposal {
  name: string
  loans: StoredLoan[]
  problem?: CofreError
}

const loanOf = ({ name, file, destination }: Credential): Loan => ({ name, file, ...destination })

/** What a project can lend, and to which hosts, as its dotenv files stand now. */
export class Catalogue {
  readonly lender: Lender
  readonly #store: LoanStore

  constructor(store: LoanStore, root: string, files: FileIndex, secrets: ProjectSecrets) {
    this.#store = store
    this.lender = new Lender(root, files, secrets, (file, name) => store.askedAt(file, name))
  }

  /** Without `host`, a name that is lent keeps the host that the user typed for it. With no names, it takes all. */
  async propose(names?: string[], host?: string): Promise<Proposal[]> {
    const given = host === undefined ? undefined : typedHost(host)
    const sources = await this.lender.sources()
    return [...new Set(names ?? sources.flatMap((source) => source.names))].map((name) => {
      const typed = given ?? this.#store.all().findLast((loan) => loan.name === name)?.typed
      const found = sources
        .filter((source) => source.names.includes(name))
        .map(({ file }) => this.#find({ file, name, typed }))
      const loans = found.flatMap((one) => (one instanceof CofreError ? [] : [{ ...loanOf(one), typed }]))
      const problem = loans.length
        ? undefined
        : (found.find((one) => one instanceof CofreError) ?? problems.unknown(name))
      return { name, loans, problem }
    })
  }

  async offers(): Promise<LoanOffer[]> {
    return (await this.propose())
      .filter(({ problem }) => problem?.code !== 'needs-no-loan')
      .map(({ name, loans, problem }) => ({
        name,
        hosts: [...new Set(loans.map(({ host }) => host))],
        live: loans.some(({ live }) => live),
        remote: loans.some(({ remote }) => remote),
        problem: problem?.text,
        needsHost: problem?.code === 'needs-host',
      }))
  }

  /** Leaves out a loan whose value has changed since the user agreed: to another host, or from test to live mode. */
  async validLoans(loans: StoredLoan[]): Promise<{ loan: StoredLoan; credential: Credential }[]> {
    const files = (await this.lender.sources()).map(({ file }) => file)
    return loans.flatMap((loan) => {
      const credential = this.#find(loan)
      const isValid =
        files.includes(loan.file) &&
        !(credential instanceof CofreError) &&
        isSameLoan(loan, loanOf(credential))
      return isValid ? [{ loan, credential }] : []
    })
  }

  #find({ file, name, typed }: Pick<StoredLoan, 'file' | 'name' | 'typed'>): Credential | CofreError {
    try {
      return this.lender.credential(file, name, typed)
    } catch (error) {
      if (error instanceof CofreError) return error
      throw error
    }
  }
}
