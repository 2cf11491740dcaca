import type {
  Concern,
  CredentialField,
  CredentialSubmission,
  FieldOutcome,
} from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError } from '../base/errors.ts'
import type { Host, Place } from '../base/host.ts'
import type { JsonStore } from '../base/json-store.ts'
import type { FileIndex } from '../files/file-index.ts'
import { checkValues } from './card/checks.ts'
import { reviewCard, writerNotes } from './card/review.ts'
import { envTarget, hardLinksOfEnv, readEnv } from './dotenv/env-file.ts'
import { isTracked, keepOutOfGit, untrack } from './dotenv/git-guard.ts'
import { writeEnvVars, type EnvWrite, type Quiesce } from './dotenv/write-env-vars.ts'
import type { StoredMarks } from './marks.ts'
import type { Learner } from './sources/learner.ts'
import { evidenceOf, secretsInValue } from './values/secrets-in.ts'
import { isPublic, type Mark } from './values/visibility.ts'

export interface SavedCredentials {
  outcomes: FieldOutcome[]
  warnings: Localized[]
}

export interface SetOptions {
  mark?: Mark
  untrack?: boolean
  /** Save in spite of a check that fails. */
  force?: boolean
}

export interface EditorParts {
  host: Host
  place: Place
  files: FileIndex
  marks: JsonStore<StoredMarks>
  learner: Learner
  quiesce: Quiesce
}

/** Null takes a name's mark away. */
type MarkChanges = Record<string, Mark | null>

/** Every change to a project's `.env`, and to what is public in it. */
export class EnvEditor {
  readonly #parts: EditorParts
  readonly #root: string

  constructor(parts: EditorParts) {
    this.#parts = parts
    this.#root = parts.place.root
  }

  /** What speaks against a card's values. It saves and keeps nothing. */
  check(fields: CredentialField[], submission: CredentialSubmission): Concern[] {
    const { values, concerns } = reviewCard(this.#root, fields, submission)
    return [...concerns, ...writerNotes(this.#root, values)]
  }

  async saveCard(fields: CredentialField[], submission: CredentialSubmission): Promise<SavedCredentials> {
    const { values, outcomes, concerns } = reviewCard(this.#root, fields, submission)
    refuse(
      concerns.filter(
        ({ level }) => level === 'error' || (level === 'warning' && !submission.acceptWarnings),
      ),
    )
    if (!values.size) return { outcomes, warnings: [] }
    const marks: MarkChanges = {}
    for (const name of values.keys()) marks[name] = submission.public?.includes(name) ? 'public' : 'secret'
    const advice = await this.#write(
      Object.fromEntries(values),
      marks,
      submission.untrack ? 'untrack' : 'stop',
    )
    return { outcomes, warnings: [...concerns.map(({ message }) => message), ...advice] }
  }

  /** Saves a value exactly, under a name of the user's choice. Keys change mode one by one, so warnings pass. */
  async set(name: string, value: string, options: SetOptions): Promise<Localized[]> {
    const concerns = checkValues(new Map([[name, value]]), readEnv(this.#root))
    refuse(concerns.filter(({ level, code }) => level === 'error' && (!options.force || code === 'invalid')))
    const wasSecret = this.#parts.marks.read().names[name] === 'secret'
    // The user chose this name, so one such as `DB_NAME` is taken at its word, as if typed into the file.
    const isPlain = isPublic(name, value, undefined) || evidenceOf(name) === 'shape'
    const mark = options.mark ?? (wasSecret || !isPlain ? 'secret' : null)
    const advice = await this.#write(
      { [name]: value },
      { [name]: mark },
      options.untrack ? 'untrack' : 'stop',
    )
    return [...concerns.map(({ message }) => message), ...advice]
  }

  /** Saves values that are public by their names, or removes those given as null. */
  savePublic(values: EnvWrite['values']): Promise<Localized[]> {
    return this.#write(values, Object.fromEntries(Object.keys(values).map((name) => [name, null])), 'write')
  }

  async mark(name: string, mark: Mark): Promise<void> {
    // A running command has the stand-in that was made under the old mark.
    await this.#parts.quiesce(async () => this.#setMarks({ [name]: mark }))
    this.#changed()
  }

  isTracked(): Promise<boolean> {
    return isTracked(this.#parts.host, envTarget(this.#root))
  }

  async untrack(): Promise<void> {
    const { host, quiesce } = this.#parts
    await quiesce(async () => {
      await keepOutOfGit(host, envTarget(this.#root))
      await untrack(host, envTarget(this.#root))
    })
    this.#changed()
  }

  async #write(values: EnvWrite['values'], marks: MarkChanges, ifTracked: EnvWrite['ifTracked']) {
    const { host, files, learner, quiesce } = this.#parts
    const secret = Object.keys(marks).filter((name) => marks[name] === 'secret')
    for (const name of secret) learner.learn(secretsInValue(name, values[name] ?? '', 'typed'))
    // Should the save break off, no value is left less protected than it was.
    const beforeReplace = () => this.#setMarks(Object.fromEntries(secret.map((name) => [name, 'secret'])))
    const afterReplace = () => this.#setMarks(marks)
    const advice = await writeEnvVars(host, this.#root, quiesce, {
      values,
      ifTracked,
      hardLinks: await hardLinksOfEnv(this.#root, files),
      beforeReplace,
      afterReplace,
    })
    this.#changed()
    return advice
  }

  #setMarks(changes: MarkChanges): void {
    const { marks } = this.#parts
    if (Object.entries(changes).every(([name, mark]) => (marks.read().names[name] ?? null) === mark)) return
    marks.update(({ version, names }) => {
      const kept = Object.entries({ ...names, ...changes }).flatMap(([name, mark]) =>
        mark ? [[name, mark]] : [],
      )
      return { version, names: Object.fromEntries(kept) }
    })
  }

  #changed(): void {
    const { host, place } = this.#parts
    host.events.emit({ type: 'changed', topic: 'env', projectId: place.id })
  }
}

function refuse(concerns: Concern[]): void {
  if (!concerns[0]) return
  const text = (language: keyof Localized) => concerns.map(({ message }) => message[language]).join(' ')
  throw new CofreError(
    { en: `${text('en')} Nothing was saved.`, pt: `${text('pt')} Nada foi salvo.` },
    { kind: 'invalid', code: concerns[0].code },
  )
}
