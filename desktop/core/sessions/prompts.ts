import { randomUUID } from 'node:crypto'
import type { CredentialRequest, CredentialSubmission } from '../../../shared-schema/credentials.ts'
import type { ApprovalAnswer, EventOf, Question } from '../../../shared-schema/session.ts'
import { type Mode, needsPrompt } from '../../../shared-schema/verdict.ts'
import { CofreError } from '../base/errors.ts'
import type { ProjectSecrets, SavedCredentials } from '../secrets/project-secrets.ts'
import type { Transcript } from './transcript.ts'

type Approval = Omit<EventOf<'approval'>, 'type' | 'id'>

type Outcome = EventOf<'answered'>['outcome']

interface Waiting<Answer> {
  event: EventOf<'approval' | 'credentials'>
  signal: AbortSignal
  resolve(outcome: Outcome, answer: Answer): void
  reject(error: unknown, outcome?: Outcome): void
}

/** The user runs a call's command themselves, in its place. */
export class TakenOver extends Error {
  readonly ended: Promise<EventOf<'user_command'>>

  constructor(ended: TakenOver['ended']) {
    super('The user runs this command themselves.')
    this.ended = ended
  }
}

const notWaiting = () =>
  new CofreError(
    { en: 'That prompt is not waiting for an answer.', pt: 'Essa solicitação não está aguardando resposta.' },
    { kind: 'not-found' },
  )

/** The approvals and cards that wait for the user. They are promises, so a window may come and go. */
export class Prompts {
  /** What one yes has allowed for the rest of the session, such as a host to fetch from. */
  readonly grants = new Set<string>()
  readonly #approvals = new Map<string, Waiting<ApprovalAnswer>>()
  readonly #cards = new Map<string, Waiting<SavedCredentials | undefined>>()
  readonly #requests = new Map<string, CredentialRequest>()
  readonly #transcript: Transcript
  readonly #secrets: ProjectSecrets
  readonly #onChange: () => void

  constructor(transcript: Transcript, secrets: ProjectSecrets, onChange: () => void) {
    this.#transcript = transcript
    this.#secrets = secrets
    this.#onChange = onChange
  }

  get waiting(): boolean {
    return this.#approvals.size + this.#cards.size > 0
  }

  ask(question: Approval, signal: AbortSignal): Promise<ApprovalAnswer> {
    return this.#wait(this.#approvals, { type: 'approval', id: randomUUID(), ...question }, signal)
  }

  /**
   * Whether the user said yes; undefined if stopped. A question with `asksAuthor` or `offersKeep` also needs that
   * field in the answer, so that a client which allows everything cannot say yes to it.
   */
  async confirm(
    call: Pick<Approval, 'callId' | 'tool'>,
    { question, detail, ...rest }: Question,
    signal: AbortSignal,
  ): Promise<boolean | undefined> {
    const preview = { kind: 'action', summary: question, detail } as const
    try {
      const answer = await this.ask({ ...call, ...rest, verdict: 'forced', preview }, signal)
      if (rest.offersKeep) return answer.allow && answer.keep === true
      return answer.allow && (!rest.asksAuthor || answer.madeByCommand === true)
    } catch (error) {
      if (signal.aborted) return undefined
      throw error
    }
  }

  answer(id: string, answer: ApprovalAnswer): void {
    find(this.#approvals, id).resolve(answer.allow ? 'allowed' : 'declined', answer)
  }

  /** Allows the waiting calls that would not have asked under this mode. */
  allowUnder(mode: Mode): void {
    if (mode.plan) return
    for (const { event } of this.#approvals.values())
      if (event.type === 'approval' && !needsPrompt(event.verdict, mode))
        this.answer(event.id, { allow: true })
  }

  /** Closes the approval of a command, so that it cannot run twice. Its call then waits for `ended`. */
  takeOver(id: string, ended: TakenOver['ended']): { callId: string; signal: AbortSignal } {
    const { event, signal, reject } = find(this.#approvals, id)
    if (event.type !== 'approval' || event.tool !== 'run_command' || event.preview.kind !== 'command')
      throw notWaiting()
    reject(new TakenOver(ended), 'taken-over')
    return { callId: event.callId, signal }
  }

  async showCard(
    callId: string,
    request: CredentialRequest,
    signal: AbortSignal,
  ): Promise<SavedCredentials | undefined> {
    const id = randomUUID()
    const names = await this.#secrets.names(request.file)
    const alreadySet = request.fields.map((field) => field.id).filter((name) => names.includes(name))
    this.#requests.set(id, request)
    const card = this.#wait(this.#cards, { type: 'credentials', id, callId, ...request, alreadySet }, signal)
    return card.finally(() => this.#requests.delete(id))
  }

  /** The values pass through to `secrets/`. If they are turned down, the card keeps waiting. */
  async submitCard(id: string, submission: CredentialSubmission): Promise<SavedCredentials> {
    const { fields, file } = find(this.#requests, id)
    const saved = await this.#secrets.saveCard(fields, submission, file)
    this.#cards.get(id)?.resolve('submitted', saved)
    return saved
  }

  cancelCard(id: string): void {
    find(this.#cards, id).resolve('cancelled', undefined)
  }

  /** Ends a card with the reason why its values were not saved, where nobody can correct them. */
  failCard(id: string, error: unknown): void {
    this.#cards.get(id)?.reject(error)
  }

  #wait<Answer>(
    list: Map<string, Waiting<Answer>>,
    event: EventOf<'approval' | 'credentials'>,
    signal: AbortSignal,
  ): Promise<Answer> {
    signal.throwIfAborted()
    const { promise, resolve, reject } = Promise.withResolvers<Answer>()
    const close = (outcome: Outcome) => {
      list.delete(event.id)
      signal.removeEventListener('abort', onAbort)
      this.#transcript.append({ type: 'answered', id: event.id, outcome })
      this.#onChange()
    }
    const waiting: Waiting<Answer> = {
      event,
      signal,
      resolve(outcome, answer) {
        resolve(answer)
        close(outcome)
      },
      reject(error, outcome = 'expired') {
        reject(error)
        close(outcome)
      },
    }
    const onAbort = () => waiting.reject(signal.reason)
    signal.addEventListener('abort', onAbort)
    list.set(event.id, waiting)
    this.#transcript.append(event)
    this.#onChange()
    return promise
  }
}

function find<T>(list: Map<string, T>, id: string): T {
  const found = list.get(id)
  if (!found) throw notWaiting()
  return found
}
