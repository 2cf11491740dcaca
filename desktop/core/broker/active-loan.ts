import type { Duplex } from 'node:stream'
import type { LoanUse } from '../../../shared-schema/loans.ts'
import type { Question } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { CofreError } from '../base/errors.ts'
import type { Credential } from '../secrets/lending/credential.ts'

/** Whoever runs a command with loans. */
export interface Borrower {
  command: string
  /** Missing for the dev server, which has the loans of every session. */
  sessionId?: string
  /** Missing where there is no chat to ask in. */
  ask?(question: Question, signal: AbortSignal): Promise<boolean | undefined>
  onUse(use: Omit<LoanUse, 'count'>): void
  onProblem(problem: Localized): void
}

/** One loan in the hands of one command. Its connections end with it. */
export class ActiveLoan {
  readonly credential: Credential
  readonly borrower: Borrower
  readonly #isLent: () => boolean
  readonly #connections = new Set<Duplex>()
  #ended = false

  constructor(credential: Credential, borrower: Borrower, isLent: () => boolean) {
    this.credential = credential
    this.borrower = borrower
    this.#isLent = isLent
  }

  /** Looks afresh, since another process may have revoked it a moment ago. */
  holds(): boolean {
    try {
      if (!this.#ended && !this.#isLent()) this.end()
    } catch {
      // A list of loans that cannot be read lends nothing.
      this.end()
    }
    return !this.#ended
  }

  track<Connection extends Duplex>(connection: Connection): Connection {
    if (this.#ended) return connection.destroy()
    this.#connections.add(connection)
    return connection.once('close', () => this.#connections.delete(connection))
  }

  used(request?: string): void {
    const { name, destination } = this.credential
    this.borrower.onUse({ name, host: destination.host, request })
  }

  /** Tells the borrower, and gives the words for the client. */
  failed({ text }: CofreError): string {
    const { name } = this.credential
    if (!this.#ended) this.borrower.onProblem({ en: `${name}: ${text.en}`, pt: `${name}: ${text.pt}` })
    return `Cofre: ${name}: ${text.en}`
  }

  end(): void {
    this.#ended = true
    for (const connection of this.#connections) connection.destroy()
  }
}
