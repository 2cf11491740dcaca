import { Loan, type LoanOffer, type NewLoan } from '../../../shared-schema/loans.ts'
import { Emitter } from '../base/emitter.ts'
import { CofreError } from '../base/errors.ts'
import type { Host, Place } from '../base/host.ts'
import { Queue } from '../base/queue.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { Borrower } from './active-loan.ts'
import type { Catalogue, Proposal } from './catalogue.ts'
import type { LentSetup } from './lease.ts'
import { isSameLoan, LoanStore, type StoredLoan } from './loan-store.ts'
import { UseCounts } from './use-counts.ts'

const NETWORK_OFF = {
  en: 'A loan needs the network, which is switched off in Settings → Sandbox.',
  pt: 'Um empréstimo precisa da rede, que está desligada em Configurações → Sandbox.',
}

/** Lends a project's credentials to its commands. With nothing lent it loads nothing and opens no port. */
export class Broker {
  /** How often each loan was used since this process started. */
  readonly uses = new UseCounts()
  readonly #host: Host
  readonly #place: Place
  readonly #store: LoanStore
  readonly #catalogue: () => Promise<Catalogue>
  readonly #changed = new Emitter<void>()
  readonly #borrowers = new Set<Borrower>()
  /** A tool call can show only one prompt at a time, so questions about live-mode requests wait in turn. */
  readonly #questions = new Queue()
  #stopWatching: (() => void) | undefined

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets) {
    this.#host = host
    this.#place = place
    this.#store = new LoanStore(place.dataDir)
    this.#catalogue = async () =>
      new (await import('./catalogue.ts')).Catalogue(this.#store, place.root, files, secrets)
  }

  /** The loans of a session's commands. With no id, those of every Cofre process, whose changes then become events. */
  async list(sessionId?: string): Promise<Loan[]> {
    if (!sessionId) this.#watch()
    const stored = sessionId ? this.#store.held(sessionId) : this.#store.all()
    if (!stored.length) return []
    return (await (await this.#catalogue()).validLoans(stored)).map(({ loan }) => Loan.parse(loan))
  }

  async offers(): Promise<LoanOffer[]> {
    return (await this.#catalogue()).offers()
  }

  /** What lending these names would mean. It changes nothing. */
  async propose(names: string[], host?: string): Promise<Proposal[]> {
    if (!this.#host.settings.read().network) throw new CofreError(NETWORK_OFF, { kind: 'conflict' })
    return (await this.#catalogue()).propose(names, host)
  }

  /** Lends for a session or, with no id, until the user revokes. */
  grant(loans: StoredLoan[], sessionId?: string): void {
    const lasting = sessionId ? this.#store.all().filter((loan) => !loan.sessionId) : []
    const added = loans.filter((loan) => !lasting.some((other) => isSameLoan(loan, other)))
    if (added.length) this.#store.add(added.map((loan) => ({ ...loan, sessionId })))
    this.#announce()
  }

  async lend({ name, host, sessionId }: NewLoan): Promise<Loan[]> {
    const { loans, problem } = (await this.propose([name], host))[0]!
    if (problem) throw problem
    this.grant(loans, sessionId)
    return loans.map((loan) => Loan.parse({ ...loan, sessionId }))
  }

  /** Ends a name's loans, in every session and process. False if it had none. */
  revoke(name: string): boolean {
    return this.#remove((loan) => loan.name === name)
  }

  endSession(sessionId: string): void {
    this.#remove((loan) => loan.sessionId === sessionId)
  }

  /** Notes the names that a form of the agent's has just saved, since the model may have said what to type. */
  noteAsked(file: string, names: string[]): void {
    if (names.length) this.#store.noteAsked(file, names)
  }

  /** Tells when any process has lent or revoked. Returns the way to stop. */
  onChange(listener: () => void): () => void {
    this.#watch()
    return this.#changed.on(listener)
  }

  /** Changes whenever the loans of this process's commands do. */
  get signature(): string {
    return [...new Set(this.#store.held().map(({ file, name, host }) => `${file} ${name} ${host}`))]
      .sort()
      .join('\n')
  }

  /** Starts a command with the loans that it has, if any, and serves them until it ends. */
  async serve<Started extends { exited: Promise<unknown> }>(
    borrower: Borrower,
    start: (setup?: LentSetup) => Promise<Started>,
  ): Promise<Started> {
    const held = () => this.#store.held(borrower.sessionId)
    if (!held().length || !this.#host.settings.read().network) return start()
    const [catalogue, { Lease }] = await Promise.all([this.#catalogue(), import('./lease.ts')])
    const valid = await catalogue.validLoans(held())
    if (!valid.length) return start()
    // The dev server has no chat, so its questions go to that of a command, which may be what called it.
    const asker = () => (borrower.ask ? borrower : [...this.#borrowers].findLast((other) => other.ask))
    const ask: Borrower['ask'] = (...question) => this.#questions.run(async () => asker()?.ask?.(...question))
    const onUse: Borrower['onUse'] = (use) => {
      this.uses.add(use)
      borrower.onUse(use)
    }
    const lease = new Lease(this.#place, this.#host.env, { ...borrower, ask, onUse }, valid, held)
    const stopListening = this.onChange(() => lease.review())
    const close = () => {
      stopListening()
      this.#borrowers.delete(borrower)
      lease.close()
    }
    this.#borrowers.add(borrower)
    try {
      const started = await start(await lease.open(catalogue.lender))
      return { ...started, exited: started.exited.finally(close) }
    } catch (error) {
      close()
      throw error
    }
  }

  close(): void {
    this.#stopWatching?.()
    this.#store.close()
  }

  #remove(which: (loan: StoredLoan) => boolean): boolean {
    const removed = this.#store.remove(which)
    if (removed) this.#announce()
    return removed
  }

  #watch(): void {
    this.#stopWatching ??= this.#store.watch(() => this.#announce())
  }

  #announce(): void {
    this.#changed.emit()
    this.#host.events.emit({ type: 'changed', topic: 'env', projectId: this.#place.id })
  }
}
