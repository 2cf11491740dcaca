import type { CardPreview, CredentialSubmission, Mark } from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError } from '../base/errors.ts'
import { type Card, markFor, refuse, reviewValues } from './card/review.ts'
import { previewCard, saveCard, type SavedCredentials } from './card/save.ts'
import { chooseFile } from './dotenv/choose-file.ts'
import { envTarget, readEnv, readEnvBytes } from './dotenv/env-file.ts'
import { isTracked, keepOutOfGit, untrack } from './dotenv/git-guard.ts'
import { shadowsOf } from './dotenv/loaders.ts'
import { addToTemplate, newTemplateFor, templateFor, templatesIn } from './dotenv/templates.ts'
import type { EnvWrite } from './dotenv/write-env-vars.ts'
import { announceChange, applyChange, type EditorParts } from './env-change.ts'
import { changeMarks, markOf } from './marks.ts'
import { isPlaceholder } from './values/plain.ts'

export interface SetOptions {
  file?: string
  mark?: Mark
  untrack?: boolean
  /** Save in spite of a check that fails. */
  force?: boolean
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

  preview(card: Card, submission: CredentialSubmission): CardPreview {
    return previewCard(this.#parts, card, submission)
  }

  saveCard(card: Card, submission: CredentialSubmission): Promise<SavedCredentials> {
    return saveCard(this.#parts, card, submission)
  }

  /** Saves a value exactly, under a name of the user's choice. Warnings are returned, and stop nothing. */
  async set(name: string, value: string, options: SetOptions): Promise<Localized[]> {
    const file = this.choose(options.file)
    const concerns = reviewValues(this.#root, file, new Map([[name, value]]))
    refuse(concerns.filter(({ level, code }) => level === 'error' && (!options.force || code === 'invalid')))
    const before = markOf(this.#parts.marks.read(), file, name)
    const advice = await applyChange(this.#parts, {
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
    const advice = await applyChange(this.#parts, { file: '.env', values, ifTracked: 'write', marks })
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
    return applyChange(this.#parts, {
      file,
      values: { [name]: null },
      ifTracked: 'write',
      marks: { [name]: null },
    })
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
    return applyChange(this.#parts, { file, template, values, ifTracked: 'stop', marks: {} })
  }

  /** Gives a file a template with its names, which the agent cannot do. */
  async createTemplate(given?: string): Promise<{ template: string; warnings: Localized[] }> {
    const file = this.choose(given)
    const template = templateFor(file, templatesIn(await this.#parts.files.current())) ?? newTemplateFor(file)
    const names = [...readEnv(this.#root, file).keys()]
    const { warnings } = await this.#parts.quiesce(async () => addToTemplate(this.#root, template, names))
    announceChange(this.#parts)
    return { template, warnings }
  }

  async mark(name: string, mark: Mark, given?: string): Promise<void> {
    const file = this.choose(given)
    // A running command has the stand-in that was made under the old mark.
    await this.#parts.quiesce(async () => changeMarks(this.#parts.marks, file, { [name]: mark }))
    announceChange(this.#parts)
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
    announceChange(this.#parts)
  }
}
