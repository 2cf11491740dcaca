import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Host, Place } from '../../base/host.ts'
import type { JsonStore } from '../../base/json-store.ts'
import { Queue } from '../../base/queue.ts'
import type { FileIndex, SensitiveFile } from '../../files/file-index.ts'
import { stampAt } from '../../files/folder.ts'
import { readStart } from '../../files/read-start.ts'
import { entriesOf } from '../dotenv/entries.ts'
import { markOf, type StoredMarks } from '../marks.ts'
import type { Secret } from '../scrub/secret.ts'
import type { Scrubber } from '../scrubber.ts'
import { isPublic } from '../values/visibility.ts'
import { isImage, secretsInFile, type Marks } from './files.ts'
import { Histories } from './histories.ts'
import { secretsInEnvironment, secretsInKey } from './host-env.ts'

/** Teaches a scrubber every value that it can find, reading each source again only when it has changed. */
export class Learner {
  readonly #host: Host
  readonly #root: string
  readonly #files: FileIndex
  readonly #marks: JsonStore<StoredMarks>
  readonly #scrubber: Scrubber
  readonly #histories: Histories
  readonly #queue = new Queue()
  readonly #stamps = new Map<string, string>()
  readonly #keys = new Set<string>()
  #seen: { files: readonly SensitiveFile[]; marks: StoredMarks } | undefined
  #hasEnvironment = false
  #envHoldsSecrets = false
  #ignoreRules: { stamp: string; warnings: Localized[] } | undefined

  constructor(host: Host, place: Place, files: FileIndex, marks: JsonStore<StoredMarks>, scrubber: Scrubber) {
    this.#host = host
    this.#root = place.root
    this.#files = files
    this.#marks = marks
    this.#scrubber = scrubber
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
    for (const secret of secrets) this.#scrubber.learn(secret)
  }

  /** Each call looks afresh, after the one before it has ended. */
  refresh(): Promise<void> {
    return this.#queue.run(async () => {
      // Files first: of two names for one value, the one in use today should be in the marker.
      this.#readFiles(await this.#files.current())
      this.#readHost()
      await this.#histories.refresh(this.#files.repositories)
      await this.#watchIgnoreRules()
    })
  }

  warnings(): Localized[] {
    return [...this.#histories.warnings(), ...(this.#ignoreRules?.warnings ?? [])]
  }

  /** A scaffolder replaces `.gitignore`. Putting the rule back unasked would get in the way of `git stash pop`. */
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
    if (this.#seen?.marks !== marks) this.#stamps.clear()
    this.#seen = { files, marks }
    for (const file of files.toSorted((a, b) => rank(a) - rank(b))) {
      const holdsValues = file.class === 'sealed' ? !isImage(file.path) : file.kind === 'credentials'
      if (!holdsValues || this.#stamps.get(file.path) === file.stamp) continue
      this.#stamps.set(file.path, file.stamp)
      const text = readStart(join(this.#root, file.path)) ?? ''
      const path = file.aliasOf ?? file.path
      this.learn(secretsInFile({ path, kind: file.kind }, text, this.marksFor(path)))
      if (path === '.env') this.#notePublicValues(text)
    }
  }

  #notePublicValues(text: string): void {
    const marks = this.marksFor('.env')
    const entries = entriesOf(text)
    const open = entries.filter(({ name, value }) => isPublic(name, value, marks(name)))
    this.#envHoldsSecrets = open.length < entries.length
    for (const { value } of open) this.#scrubber.allowShape(value)
    const declared = open.filter(({ name }) => marks(name) === 'public')
    this.#scrubber.declarePublic(new Set(declared.map(({ value }) => value)))
  }
}

const rank = ({ path, kind }: SensitiveFile): number => (path === '.env' ? 0 : kind === 'dotenv' ? 1 : 2)
