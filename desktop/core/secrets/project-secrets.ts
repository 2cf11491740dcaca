import { join } from 'node:path'
import type {
  CredentialField,
  CredentialSubmission,
  EnvVariable,
  SecretFile,
} from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Host, Place } from '../base/host.ts'
import type { FileIndex, SensitiveFile } from '../files/file-index.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import { readStart } from '../files/read-start.ts'
import type { SavedCredentials } from './card/save.ts'
import { readEnv, variablesOf } from './dotenv/env-file.ts'
import type { Quiesce } from './dotenv/write-env-vars.ts'
import type { EditorParts } from './env-change.ts'
import type { EnvEditor } from './env-editor.ts'
import { markStore } from './marks.ts'
import { Scrubber } from './scrubber.ts'
import { fileHoldsSecret } from './sources/files.ts'
import { Learner } from './sources/learner.ts'
import { fakeKeys, fakeKeyStore } from './stand-ins/fake-keys.ts'
import { isShownAsIs, standInFor } from './stand-ins/stand-in.ts'

export type { SavedCredentials }

/** All that Cofre knows of one project's secret values. No method returns one. */
export class ProjectSecrets {
  readonly scrubber = new Scrubber()
  readonly #parts: EditorParts
  readonly #holders = new Map<string, { stamp: string; marks: unknown; holds: boolean }>()
  readonly #standIns = new Map<string, { inputs: unknown[]; text: string | undefined }>()

  constructor(host: Host, place: Place, files: FileIndex, quiesce: Quiesce) {
    const marks = markStore(place.dataDir)
    this.#parts = {
      host,
      place,
      files,
      marks,
      quiesce,
      scrubber: this.scrubber,
      learner: new Learner(host, place, files, marks, this.scrubber),
    }
  }

  /** Teaches the scrubber whatever is new. Cheap when nothing is: it runs around every tool call. */
  refresh(): Promise<void> {
    return this.#parts.learner.refresh()
  }

  /** Builds ahead of time the stand-ins, and the tables that the scrubber needs for a stream. */
  async prepare(): Promise<void> {
    for (const file of await this.#parts.files.current()) if (file.kind === 'dotenv') this.standIn(file)
    this.scrubber.stream().push('.')
  }

  /** What the user should know, as of the last refresh: a secret in git history, say. */
  warnings(): Localized[] {
    return this.#parts.learner.warnings()
  }

  /** The names that have a value in `.env`, or in another dotenv file. */
  async names(path?: string): Promise<string[]> {
    return this.variables(path).flatMap(({ name, state }) => (state === 'empty' ? [] : [name]))
  }

  /** The names in `.env`, or in another dotenv file, in their order. States are as of the last refresh. */
  variables(path = '.env'): EnvVariable[] {
    const { place, learner } = this.#parts
    const values =
      path === '.env' ? readEnv(place.root) : variablesOf(readStart(join(place.root, path)) ?? '')
    const marks = learner.marksFor(path)
    return [...values].map(([name, value]) => ({
      name,
      state: !value ? 'empty' : isShownAsIs({ name, value }, marks, this.scrubber) ? 'public' : 'secret',
    }))
  }

  /** Every dotenv file with its names, and what its template still asks for. */
  async dotenvFiles() {
    const { listDotenvFiles } = await import('./dotenv-files.ts')
    return listDotenvFiles(await this.#parts.files.current(), (path) => this.variables(path))
  }

  /** The way to change `.env`. Most runs never do, so it loads when first used. */
  async editor(): Promise<EnvEditor> {
    const { EnvEditor } = await import('./env-editor.ts')
    return new EnvEditor(this.#parts)
  }

  /** Checks the values of a card that the agent asked for and saves them, all or none. */
  async saveCard(
    fields: CredentialField[],
    submission: CredentialSubmission,
    file?: string,
  ): Promise<SavedCredentials> {
    return (await this.editor()).saveCard({ askedBy: 'agent', fields, file }, submission)
  }

  /** Those of these names that `.env` sets to something else. */
  async conflicts(values: Record<string, string>): Promise<string[]> {
    const existing = readEnv(this.#parts.place.root)
    return Object.keys(values).filter((name) => existing.get(name) && existing.get(name) !== values[name])
  }

  /** Saves provisioned, public values; null removes a name. */
  async savePublic(values: Record<string, string | null>): Promise<{ warnings: Localized[] }> {
    return { warnings: await (await this.editor()).savePublic(values) }
  }

  /** Whether a sensitive file holds a secret, or may: `design-tokens.json` and most sealed source do not. */
  holdsSecret(file: SensitiveFile): boolean {
    const { place, marks, learner } = this.#parts
    const cached = this.#holders.get(file.path)
    if (cached?.stamp === file.stamp && cached.marks === marks.read()) return cached.holds
    const text = readStart(join(place.root, file.path))
    if (text === undefined) return true
    const path = file.aliasOf ?? file.path
    const holds = fileHoldsSecret({ path, kind: file.kind }, text, learner.marksFor(path))
    this.#holders.set(file.path, { stamp: file.stamp, marks: marks.read(), holds })
    return holds
  }

  /** The files that hold a secret, and what keeps each from the model. */
  async secretFiles(): Promise<SecretFile[]> {
    await this.refresh()
    const { files } = this.#parts
    const covered = (await files.current())
      .filter((file) => !file.aliasOf && zoneOfFile(file.path) !== 'dependencies' && this.holdsSecret(file))
      .map(({ path, kind }): SecretFile => ({
        path,
        treatment: kind === 'dotenv' || kind === 'credentials' ? 'stand-in' : 'sealed',
      }))
    return [
      ...covered,
      ...files.trackedSecrets.map(({ path }): SecretFile => ({ path, treatment: 'tracked' })),
    ]
  }

  /** What a command finds in place of a `dotenv` or `credentials` file; undefined if it needs none. */
  standIn(file: Pick<SensitiveFile, 'path' | 'kind'>): string | undefined {
    const { host, place, marks, learner } = this.#parts
    const real = readStart(join(place.root, file.path))
    if (real === undefined) return ''
    const inputs = [real, marks.read(), this.scrubber.version]
    const cached = this.#standIns.get(file.path)
    if (cached?.inputs.every((input, at) => input === inputs[at])) return cached.text
    const fakeKey = fakeKeys(fakeKeyStore(host.home))
    const text = standInFor(file.kind, real, {
      path: file.path,
      marks: learner.marksFor(file.path),
      scrubber: this.scrubber,
      fakeKey,
    })
    this.#standIns.set(file.path, { inputs, text })
    return text
  }
}
