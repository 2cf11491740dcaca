import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import type { ChangeFeed, FileIndex } from '../files/file-index.ts'
import { canWatch } from '../files/folder-watch.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { attribute } from './attribution.ts'
import { type Change, unknownChange } from './entry.ts'
import { countTracked, FolderKinds } from './left-out.ts'
import { Reader, sealedTest } from './reader.ts'
import { Scan, TooManyFiles } from './scan.ts'
import { isOutside, type Scope, scopeOf } from './scope.ts'
import { type Pending, Store, type Turn } from './store.ts'

/** Looks at the project before and after each tool, and records the difference. Calls must not overlap. */
export class Recorder {
  readonly #host: Host
  readonly #place: Place
  readonly #files: FileIndex
  readonly #secrets: ProjectSecrets
  #tracked: Promise<Map<string, number>> | undefined
  #running: Pending[] = []
  #store: Store | undefined
  #feedReadAt: number | undefined
  #feed: ChangeFeed | undefined
  #whole: 'unseen' | 'seen' | 'too-large' = 'unseen'

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets) {
    this.#host = host
    this.#place = place
    this.#files = files
    this.#secrets = secrets
  }

  /** The store, with the work of any killed process put in order. */
  async open(): Promise<Store> {
    if (this.#store && !this.#store.tree.dropped) return this.#store
    const store = (this.#store = new Store(join(this.#place.dataDir, 'checkpoints'), this.#secrets.scrubber))
    this.#whole = 'unseen'
    await store.takeAbandoned(async (abandoned) => {
      const scope = abandoned.some((tool) => tool.scope === 'all')
        ? 'all'
        : abandoned.flatMap((tool) => tool.scope)
      // The user may have been at work since.
      const changes = (await this.#scan(store, scope)).map((change) => ({ ...change, unsure: true }))
      this.#record(store, changes, abandoned)
    })
    return store
  }

  async begin(turn: Turn, paths: Scope): Promise<Pending> {
    const tool: Pending = { ...turn, scope: paths === 'all' ? paths : scopeOf(this.#place.root, paths) }
    const store = await this.look(tool.scope)
    this.#running.push(tool)
    store.setPending(this.#running)
    return tool
  }

  async end(tool: Pending): Promise<void> {
    try {
      const store = await this.look(tool.scope)
      const unseen =
        tool.scope === 'all' ? (this.#whole === 'too-large' ? ['.'] : []) : tool.scope.filter(isOutside)
      if (unseen.length > 0) store.record(tool, unseen.map(unknownChange))
    } finally {
      this.#running = this.#running.filter((other) => other !== tool)
      this.#store?.setPending(this.#running)
    }
  }

  /** Brings the tree up to date in `scope`. What has changed goes to the running tools, unless it is `ours`. */
  async look(scope: Scope, { ours = false } = {}): Promise<Store> {
    const store = await this.open()
    this.#record(store, await this.#scan(store, scope), ours ? [] : this.#running)
    return store
  }

  /** Makes sure that nothing stored holds a secret, and tells which files are sealed. */
  async learnSecrets(store: Store): Promise<(path: string) => boolean> {
    await this.#secrets.refresh()
    const files = await this.#files.current()
    await store.sweep(files)
    return sealedTest(files)
  }

  async #scan(store: Store, scope: Scope): Promise<Change[]> {
    if (scope === 'all' && this.#whole === 'too-large') return []
    const suspects = scope === 'all' ? await (this.#feed ??= this.#files.changes()).take() : undefined
    const missedSince = suspects === 'all' && canWatch(this.#place.root) ? this.#feedReadAt : undefined
    if (suspects) this.#feedReadAt = Date.now()
    const everything = scope === 'all' && (suspects === 'all' || this.#whole === 'unseen')
    if (!everything && suspects instanceof Set && suspects.size === 0) return []
    // take() emptied the change feed, so if this scan fails the next must read every file.
    if (scope === 'all') this.#whole = 'unseen'

    const { root } = this.#place
    const tracked = () => (this.#tracked ??= countTracked(this.#host, root).catch(() => new Map()))
    const scan = new Scan(
      root,
      store.tree,
      new Reader(root, store.contents, await this.learnSecrets(store)),
      new FolderKinds(root, this.#host.home, tracked),
    )
    try {
      if (scope !== 'all') await scan.named(scope.filter((path) => !isOutside(path)))
      else if (everything) await scan.everything(missedSince)
      else await scan.suspects(suspects ?? [])
      if (scope === 'all') this.#whole = 'seen'
      return scan.changes
    } catch (error) {
      if (!(error instanceof TooManyFiles)) throw error
      this.#whole = 'too-large'
      return scope === 'all' ? [] : scope.map(unknownChange)
    }
  }

  /** The changes first: until the tree is saved, a later process can still work them out. */
  #record(store: Store, changes: Change[], tools: Pending[]): void {
    for (const [tool, own] of attribute(changes, tools)) if (own.length > 0) store.record(tool, own)
    store.tree.save()
  }
}
