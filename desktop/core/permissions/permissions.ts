import { join } from 'node:path'
import { Grants } from '../../../shared-schema/rules.ts'
import { strictest, type Verdict } from '../../../shared-schema/verdict.ts'
import type { Host, Place } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import type { FileIndex } from '../files/file-index.ts'
import { foldersOf, Paths, type Target } from '../files/paths.ts'
import { type Effect, ONLY_READS, type Ruling } from './effects.ts'
import { judgePath, objections } from './path-verdict.ts'

export const grantStore = (dataDir: string): JsonStore<Grants> =>
  new JsonStore(join(dataDir, 'grants.json'), Grants, { version: 1, grants: [] })

const loadCommandAnalysis = () =>
  Promise.all([import('./command-verdict.ts'), import('./rules/rule-book.ts')])

/** Judges effects in one project, under the user's rules and grants. */
export class Permissions {
  readonly #host: Host
  readonly #place: Place
  readonly #files: FileIndex
  readonly #grants: JsonStore<Grants>
  #paths: Paths | undefined

  constructor(host: Host, place: Place, files: FileIndex) {
    this.#host = host
    this.#place = place
    this.#files = files
    this.#grants = grantStore(place.dataDir)
  }

  /** Loads, while the model thinks, the code that judging the first command would wait for. */
  async prepare(): Promise<void> {
    await loadCommandAnalysis()
  }

  /** The strictest ruling over the effects; `auto` for none. */
  async judge(effects: Effect[]): Promise<Ruling> {
    const rulings = await Promise.all(effects.map((effect) => this.#judge(effect)))
    const worst = strictest(rulings[0] ?? ONLY_READS, ...rulings)
    if (worst.verdict !== 'ask') return { ...worst, grant: undefined }
    const grant = [...new Set(rulings.flatMap((ruling) => ruling.grant ?? []))]
    const allowed = this.grants()
    // A grant stands in for an `ask` only: never for a diff that comes with it.
    const covered = rulings.every((ruling) => ruling.verdict === 'auto' || ruling.grant?.length)
    return {
      ...worst,
      grant,
      granted: covered && grant.every((one) => allowed.includes(one)),
    }
  }

  /** Classes paths as the project is now. */
  async paths(): Promise<Paths> {
    const sensitive = await this.#files.current()
    if (this.#paths?.sensitive !== sensitive)
      this.#paths = new Paths(foldersOf(this.#host, this.#place.root), sensitive)
    return this.#paths
  }

  /** Follows a path again just before its use, since a running program may have changed a link. */
  async reach(path: string, allowed: Verdict, folder?: boolean): Promise<Target> {
    const target = (await this.paths()).classify(path, { folder })
    const objection = objections(target).find(({ verdict }) => verdict === 'deny' || allowed !== 'forced')
    if (objection) throw new Error(objection.reason.en)
    return target
  }

  /** What the user always allows in this project. */
  grants(): string[] {
    return this.#grants.read().grants
  }

  /** Stores a ruling's `grant`. */
  grant(grant: string[]): void {
    this.#setGrants([...new Set([...this.grants(), ...grant])])
  }

  revoke(grant: string): void {
    this.#setGrants(this.grants().filter((other) => other !== grant))
  }

  #setGrants(grants: string[]): void {
    this.#grants.update(() => ({ version: 1, grants }))
    this.#host.events.emit({ type: 'changed', topic: 'rules', projectId: this.#place.id })
  }

  async #judge(effect: Effect): Promise<Ruling> {
    if (effect.kind === 'action')
      return { verdict: effect.verdict, reason: effect.reason, grant: [effect.summary.en] }
    const paths = await this.paths()
    if (effect.kind === 'command') {
      const [{ judgeCommand }, { RuleBook }] = await loadCommandAnalysis()
      return judgeCommand(effect, paths, new RuleBook(this.#host).list())
    }
    const found = judgePath(paths, effect)
    return found.verdict === 'ask' ? { ...found, grant: [`${effect.kind}_file`] } : found
  }
}
