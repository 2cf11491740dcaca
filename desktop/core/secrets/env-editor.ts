import type {
  CardPreview,
  Concern,
  CredentialSubmission,
  FieldOutcome,
  Mark,
} from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError } from '../base/errors.ts'
import type { Host, Place } from '../base/host.ts'
import type { JsonStore } from '../base/json-store.ts'
import type { FileIndex } from '../files/file-index.ts'
import { type Card, markFor, refuse, reviewCard, reviewValues } from './card/review.ts'
import { chooseFile } from './dotenv/choose-file.ts'
import { envTarget, hardLinksOfEnv, readEnv, readEnvBytes } from './dotenv/env-file.ts'
import { isTracked, keepOutOfGit, untrack } from './dotenv/git-guard.ts'
import { shadowsOf } from './dotenv/loaders.ts'
import { addToTemplate, newTemplateFor, templateFor, templatesIn } from './dotenv/templates.ts'
import { writeEnvVars, type EnvWrite, type Quiesce } from './dotenv/write-env-vars.ts'
import { changeMarks, type MarkChanges, markOf, type StoredMarks } from './marks.ts'
import type { Scrubber } from './scrubber.ts'
import type { Learner } from './sources/learner.ts'
import { isShownAsIs } from './stand-ins/stand-in.ts'
import { isPlaceholder } from './values/plain.ts'
import { secretsInValue } from './values/secrets-in.ts'

export interface SavedCredentials {
  outcomes: FieldOutcome[]
  warnings: Localized[]
  file: string
  /** The template that the card's names were added to, if any were. */
  template?: string
}

export interface SetOptions {
  file?: string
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
  scrubber: Scrubber
  quiesce: Quiesce
}

type Change = Omit<EnvWrite, 'hardLinks' | 'beforeReplace' | 'afterReplace'> & {
  marks: MarkChanges
  afterReplace?(): void
}

/** Every change to a project's dotenv files, and to what is public in them. `file` is `.env` unless given. */
export class EnvEditor {
  readonly #parts: EditorParts
  readonly #root: string

  constructor(parts: EditorParts) {
    this.#parts = parts
    this.#root = parts.place.root
  }

  /** The path under which Cofre knows a dotenv file. Throws if values may not go there. */
  choose(file?: string): string {
    return chooseFile(this.#root, file)
  }

  /** What saving a card would do. It saves and keeps nothing. */
  preview(card: Card, submission: CredentialSubmission): CardPreview {
    const { values, concerns, marks } = this.#review(card, submission)
    const states = [...values].map(([name, value]): [string, Mark] => {
      const mark = marks[name] ?? undefined
      return [name, isShownAsIs({ name, value }, () => mark, this.#parts.scrubber) ? 'public' : 'secret']
    })
    return { concerns, states: Object.fromEntries(states) }
  }

  async saveCard(card: Card, submission: CredentialSubmission): Promise<SavedCredentials> {
    const { file, values, outcomes, concerns, marks } = this.#review(card, submission)
    refuse(
      concerns.filter(
        ({ level }) => level === 'error' || (level === 'warning' && !submission.acceptWarnings),
      ),
    )
    const saved: SavedCredentials = { outcomes, warnings: [], file }
    if (!values.size) return saved
    saved.warnings.push(...concerns.map(({ message }) => message))
    // The agent cannot write a template, so its card starts one.
    const template =
      templateFor(file, templatesIn(await this.#parts.files.current())) ??
      (card.askedBy === 'agent' ? newTemplateFor(file) : undefined)
    const afterReplace = () => {
      if (!template) return
      const { added, warnings } = addToTemplate(
        this.#root,
        template,
        card.fields.map(({ id }) => id),
      )
      if (added) saved.template = template
      saved.warnings.push(...warnings)
    }
    const advice = await this.#write({
      file,
      values: Object.fromEntries(values),
      verbatim: submission.verbatim,
      ifTracked: submission.untrack ? 'untrack' : 'stop',
      marks,
      afterReplace,
    })
    saved.warnings.push(...advice)
    return saved
  }

  /** Saves a value exactly, under a name of the user's choice. Keys change mode one by one, so that warning passes. */
  async set(name: string, value: string, options: SetOptions): Promise<Localized[]> {
    const file = this.choose(options.file)
    const concerns = reviewValues(this.#root, file, new Map([[name, value]]))
    const stops = ({ level, code }: Concern) =>
      level === 'error' || (level === 'warning' && code === 'wrapped')
    refuse(concerns.filter((found) => stops(found) && (!options.force || found.code === 'invalid')))
    const before = markOf(this.#parts.marks.read(), file, name)
    const advice = await this.#write({
      file,
      values: { [name]: value },
      ifTracked: options.untrack ? 'untrack' : 'stop',
      marks: { [name]: options.mark ?? markFor('user', name, value, before) },
    })
    return [...concerns.map(({ message }) => message), ...advice]
  }

  /** Saves values to `.env` that are public by their names, or removes those given as null. */
  async savePublic(values: EnvWrite['values']): Promise<Localized[]> {
    const marks = Object.fromEntries(Object.keys(values).map((name) => [name, null]))
    const shadows = shadowsOf(
      this.#root,
      '.env',
      Object.keys(values).filter((name) => values[name] !== null),
    )
    const advice = await this.#write({ file: '.env', values, ifTracked: 'write', marks })
    return [...shadows.map(({ message }) => message), ...advice]
  }

  /** Takes every line of a name out of its file. */
  async remove(name: string, given?: string): Promise<Localized[]> {
    const file = this.choose(given)
    if (!readEnv(this.#root, file).has(name)) {
      const text = { en: `${file} has no such name.`, pt: `O ${file} não tem esse nome.` }
      throw new CofreError(text, { kind: 'not-found' })
    }
    // The key may still be valid, so the scrubber must know it before it goes.
    await this.#parts.learner.refresh()
    return this.#write({ file, values: { [name]: null }, ifTracked: 'write', marks: { [name]: null } })
  }

  /** Makes a file that is missing or empty a copy of its template, but for the placeholders. */
  async start(given?: string): Promise<Localized[]> {
    const file = this.choose(given)
    const template = templateFor(file, templatesIn(await this.#parts.files.current()))
    if (!template || readEnvBytes(this.#root, file).toString().trim()) {
      const text = template
        ? {
            en: `${file} is not empty, so it was left as it is.`,
            pt: `O ${file} não está vazio, então ficou como estava.`,
          }
        : { en: `${file} has no template.`, pt: `O ${file} não tem um modelo.` }
      throw new CofreError(text, { kind: 'conflict' })
    }
    const blanks = [...readEnv(this.#root, template)].filter(
      ([, value]) => !value.includes('$') && isPlaceholder(value),
    )
    const values = Object.fromEntries(blanks.map(([name]) => [name, '']))
    return this.#write({ file, template, values, ifTracked: 'stop', marks: {} })
  }

  async mark(name: string, mark: Mark, given?: string): Promise<void> {
    const file = this.choose(given)
    // A running command has the stand-in that was made under the old mark.
    await this.#parts.quiesce(async () => changeMarks(this.#parts.marks, file, { [name]: mark }))
    this.#changed()
  }

  isTracked(file = '.env'): Promise<boolean> {
    return isTracked(this.#parts.host, envTarget(this.#root, file))
  }

  async untrack(given?: string): Promise<void> {
    const { host, quiesce } = this.#parts
    const target = envTarget(this.#root, this.choose(given))
    await quiesce(async () => {
      await keepOutOfGit(host, target)
      await untrack(host, target)
    })
    this.#changed()
  }

  #review(card: Card, submission: CredentialSubmission) {
    const file = this.choose(card.file)
    const stored = this.#parts.marks.read()
    return {
      file,
      ...reviewCard(this.#root, { ...card, file }, submission, (name) => markOf(stored, file, name)),
    }
  }

  async #write({ marks, afterReplace, ...change }: Change): Promise<Localized[]> {
    const { host, files, learner, quiesce, marks: store } = this.#parts
    const { file, values } = change
    const secret = Object.keys(marks).filter((name) => marks[name] === 'secret')
    for (const name of secret) learner.learn(secretsInValue(name, values[name] ?? '', 'typed'))
    const advice = await writeEnvVars(host, this.#root, quiesce, {
      ...change,
      hardLinks: await hardLinksOfEnv(this.#root, file, files),
      // Should the save break off, no value is left less protected than it was.
      beforeReplace: () =>
        changeMarks(store, file, Object.fromEntries(secret.map((name) => [name, 'secret']))),
      afterReplace() {
        changeMarks(store, file, marks)
        afterReplace?.()
      },
    })
    this.#changed()
    return advice
  }

  #changed(): void {
    const { host, place } = this.#parts
    host.events.emit({ type: 'changed', topic: 'env', projectId: place.id })
  }
}
