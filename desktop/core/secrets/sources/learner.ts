import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Host, Place } from '../../base/host.ts'
import type { JsonStore } from '../../base/json-store.ts'
import { Queue } from '../../base/queue.ts'
import type { FileIndex, SensitiveFile } from '../../files/file-index.ts'
import { stampAt } from '../../files/folder.ts'
import { someOf } from '../../files/listing.ts'
import { readStart } from '../../files/read-start.ts'
import { isTestPath } from '../content/file-types.ts'
import { entriesOf } from '../dotenv/entries.ts'
import { markOf, type StoredMarks } from '../marks.ts'
import type { Secret } from '../scrub/secret.ts'
import type { Scrubber } from '../scrubber.ts'
import { isPublic } from '../values/visibility.ts'
import { CommonWords } from './common-words.ts'
import { isImagePath, secretsInFile, type Marks } from './files.ts'
import { Histories } from './histories.ts'
import { secretsInEnvironment, secretsInKey } from './host-env.ts'

const trackedWarning = (paths: string[]): Localized => ({
  en: `Git tracks secrets, in ${someOf(paths)}. Anyone with a copy of the repository can read them, and only the scrubber keeps them from the model. Replace them with new ones, kept in .env.`,
  pt: `O git rastreia segredos, em ${someOf(paths)}. Quem tiver uma cópia do repositório pode lê-los, e só o filtro de segredos os esconde do modelo. Troque-os por novos, guardados no .env.`,
})

/** Teaches a scrubber every value that it can find, reading each source again only when it has changed. */
export class Learner {
  readonly #host: Host
  readonly #root: string
  readonly #files: FileIndex
  readonly #marks: JsonStore<StoredMarks>
  readonly #scrubber: Scrubber
  readonly #histories: Histories
  readonly #commonWords: CommonWords
  readonly #queue = new Queue()
  readonly #stamps = new Map<string, string>()
  /** The values that the user marked public, by dotenv file. */
  readonly #declared = new Map<string, string[]>()
  /** Cofre's own keys that have been learned. */
  readonly #keys = new Set<string>()
  /** The last list of files that was read in full, and the marks that it was read under. */
  #seen: { files?: readonly SensitiveFile[]; marks: StoredMarks } | undefined
  #hasEnvironment = false
  #envHoldsSecrets = false
  #ignoreRules: { stamp: string; warnings: Localized[] } | undefined

  constructor(host: Host, place: Place, files: FileIndex, marks: JsonStore<StoredMarks>, scrubber: Scrubber) {
    this.#host = host
    this.#root = place.root
    this.#files = files
    this.#marks = marks
    this.#scrubber = scrubber
    this.#commonWords = new CommonWords(host, place.root, scrubber)
    this.#histories = new Histories(place, {
      host,
      marks: (name) => this.marksFor('')(name),
      learn: (secrets) => this.learn(secrets),
    })
  }

  marksFor(path: string): Marks {
    const stored = this.#marks.read()
    return (name) => markOf(stored, path, name)
  }

  learn(secrets: Secret[]): void {
    for (const secret of secrets) {
      this.#scrubber.learn(secret)
      this.#commonWords.consider(secret)
    }
  }

  /** Each call looks afresh, after the one before it has ended. */
  refresh(): Promise<void> {
    return this.#queue.run(async () => {
      // Files first: of two names for one value, the one in use today should be in the marker.
      const files = await this.#files.current()
      this.#readFiles(files)
      for (const { path, stamp } of this.#files.trackedSecrets)
        this.#read({ path, stamp, kind: 'credentials' })
      this.#readHost()
      await this.#histories.refresh(this.#files.repositories)
      await this.#commonWords.refresh(() => [...files, ...this.#files.trackedSecrets].map(({ path }) => path))
      await this.#watchIgnoreRules()
    })
  }

  warnings(): Localized[] {
    const tracked = this.#files.trackedSecrets.map(({ path }) => path).filter((path) => !isTestPath(path))
    return [
      ...this.#histories.warnings((value) => this.#commonWords.has(value)),
      ...(tracked.length ? [trackedWarning(tracked.sort())] : []),
      ...(this.#ignoreRules?.warnings ?? []),
    ]
  }

  /**
   * Warns when `.gitignore` stops ignoring `.env`, as after a scaffolder replaces it. The rule is not put back,
   * since an edit to that file would get in the way of `git stash pop`.
   */
  async #watchIgnoreRules(): Promise<void> {
    const stamp = stampAt(join(this.#root, '.gitignore'))
    this.#ignoreRules ??= { stamp, warnings: [] }
    if (stamp === this.#ignoreRules.stamp) return
    const { unignoredWarnings } = await import('../dotenv/git-guard.ts')
    const warnings = this.#envHoldsSecrets ? await unignoredWarnings(this.#host, this.#root) : []
    this.#ignoreRules = { stamp, warnings }
  }

  #readHost(): void {
    if (!this.#hasEnvironment) this.learn(secretsInEnvironment(this.#host.env))
    this.#hasEnvironment = true
    for (const [name, value] of this.#host.keys.seen()) {
      if (!this.#keys.has(value)) this.learn(secretsInKey(name, value))
      this.#keys.add(value)
    }
  }

  #readFiles(files: readonly SensitiveFile[]): void {
    const marks = this.#marks.read()
    if (this.#seen?.files === files && this.#seen.marks === marks) return
    if (this.#seen?.marks !== marks) {
      this.#stamps.clear()
      this.#declared.clear()
    }
    const unread = files
      .filter((file) => (file.class === 'sealed' ? !isImagePath(file.path) : file.kind === 'credentials'))
      .toSorted((a, b) => rank(a) - rank(b))
      .filter((file) => !this.#read(file))
    this.#scrubber.declarePublic(new Set([...this.#declared.values()].flat()))
    this.#seen = unread.length ? { marks } : { files, marks }
  }

  /** Gives whether the file has been read. If not, its stamp is not recorded, so the next refresh tries again. */
  #read(file: Pick<SensitiveFile, 'path' | 'kind' | 'stamp' | 'aliasOf'>): boolean {
    if (this.#stamps.get(file.path) === file.stamp) return true
    const text = readStart(join(this.#root, file.path))
    if (text === undefined) return false
    const path = file.aliasOf ?? file.path
    this.learn(secretsInFile({ path, kind: file.kind }, text, this.marksFor(path)))
    if (path === '.env') this.#notePublicValues(text)
    if (file.kind === 'dotenv') {
      const marks = this.marksFor(path)
      this.#declared.set(
        path,
        entriesOf(text).flatMap(({ name, value }) => (marks(name) === 'public' ? [value] : [])),
      )
    }
    this.#stamps.set(file.path, file.stamp)
    return true
  }

  #notePublicValues(text: string): void {
    const marks = this.marksFor('.env')
    const entries = entriesOf(text)
    const open = entries.filter(({ name, value }) => isPublic(name, value, marks(name)))
    this.#envHoldsSecrets = open.length < entries.length
    for (const { value } of open) this.#scrubber.allowShape(value)
  }
}

/** The first name that a value is learned under is the one in its marker, so `.env` is read first. */
const rank = ({ path, kind }: SensitiveFile): number => (path === '.env' ? 0 : kind === 'dotenv' ? 1 : 2)
