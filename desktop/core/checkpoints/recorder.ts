import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import type { ChangeFeed, FileIndex } from '../files/file-index.ts'
import { canWatch } from '../files/folder-watch.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { attribute } from './attribution.ts'
import { type Change, unknownChange } from './entry.ts'
import { countTracked, FolderKinds } from './left-out.ts'
import { Reader, sealedMatcher } from './reader.ts'
import { Scan, TooManyFiles } from './scan.ts'
import { isOutside, type Scope, scopeOf } from './scope.ts'
import { type Pending, Store, type Turn } from './store.ts'

/** Scans the project before and after each tool, and records the difference. Calls must not overlap. */
export class Recorder {
  readonly #host: Host
  readonly #place: Place
  readonly #files: FileIndex
  readonly #secrets: ProjectSecrets
  /** From `countTracked`. */
  #trackedByGit: Promise<Map<string, number>> | undefined
  #running: Pending[] = []
  #store: Store | undefined
  #feedReadAt: number | undefined
  #feed: ChangeFeed | undefined
  #fullScan: 'needed' | 'done' | 'too-large' = 'needed'

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets) {
    this.#host = host
    this.#place = place
    this.#files = files
    this.#secrets = secrets
  }

  /** Opens the store, and records the changes of tools that were running when their process was killed. */
  async open(): Promise<Store> {
    if (this.#store && !this.#store.tree.dropped) return this.#store
    const store = (this.#store = new Store(join(this.#place.dataDir, 'checkpoints'), this.#secrets.scrubber))
    this.#fullScan = 'needed'
    await store.takeAbandoned(async (abandoned) => {
      const scope = abandoned.some((tool) => tool.scope === 'all')
        ? 'all'
        : abandoned.flatMap((tool) => tool.scope)
      // The user may have edited files since the kill.
      const changes = (await this.#scan(store, scope)).map((change) => ({ ...change, unsure: true }))
      this.#record(store, changes, abandoned)
    })
    return store
  }

  async begin(turn: Turn, paths: Scope): Promise<Pending> {
    const tool: Pending = { ...turn, scope: paths === 'all' ? paths : scopeOf(this.#place.root, paths) }
    const store = await this.update(tool.scope)
    this.#running.push(tool)
    store.setPending(this.#running)
    return tool
  }

  async end(tool: Pending): Promise<void> {
    try {
      const store = await this.update(tool.scope)
      const unscanned =
        tool.scope === 'all' ? (this.#fullScan === 'too-large' ? ['.'] : []) : tool.scope.filter(isOutside)
      if (unscanned.length > 0) store.record(tool, unscanned.map(unknownChange))
    } finally {
      this.#running = this.#running.filter((other) => other !== tool)
      this.#store?.setPending(this.#running)
    }
  }

  /** Brings the tree up to date in `scope`. Changes are recorded for the running tools, unless a restore made them. */
  async update(
    scope: Scope,
    { byRestore, signal }: { byRestore?: boolean; signal?: AbortSignal } = {},
  ): Promise<Store> {
    const store = await this.open()
    this.#record(store, await this.#scan(store, scope, signal), byRestore ? [] : this.#running)
    return store
  }

  /** Takes copies that hold a secret off the disk. Gives a test for the files that are sealed now. */
  async sweepSecrets(store: Store): Promise<(path: string) => boolean> {
    await this.#secrets.refresh()
    const files = this.#files.latest
    await store.sweep(files)
    return sealedMatcher(files)
  }

  async #scan(store: Store, scope: Scope, signal?: AbortSignal): Promise<Change[]> {
    if (scope === 'all' && this.#fullScan === 'too-large') return []
    const reported = scope === 'all' ? await (this.#feed ??= this.#files.changes()).take() : undefined
    const missedSince = reported === 'all' && canWatch(this.#place.root) ? this.#feedReadAt : undefined
    if (reported) this.#feedReadAt = Date.now()
    const everything = scope === 'all' && (reported === 'all' || this.#fullScan === 'needed')
    if (!everything && reported instanceof Set && reported.size === 0) return []
    // take() emptied the change feed, so if this scan fails the next must read every file.
    if (scope === 'all') this.#fullScan = 'needed'

    const { root } = this.#place
    const tracked = () => (this.#trackedByGit ??= countTracked(this.#host, root).catch(() => new Map()))
    const scan = new Scan(
      root,
      store.tree,
      new Reader(root, store.contents, await this.sweepSecrets(store)),
      new FolderKinds(root, this.#host.home, tracked),
      signal,
    )
    try {
      if (scope !== 'all') await scan.named(scope.filter((path) => !isOutside(path)))
      else if (everything) await scan.everything(missedSince)
      else await scan.reported(reported ?? [])
      if (scope === 'all') this.#fullScan = 'done'
      return scan.changes
    } catch (error) {
      if (!(error instanceof TooManyFiles)) throw error
      this.#fullScan = 'too-large'
      return scope === 'all' ? [] : scope.map(unknownChange)
    }
  }

  /** The tree is saved last: after a crash before that, the next process finds the same changes again. */
  #record(store: Store, changes: Change[], tools: Pending[]): void {
    for (const [tool, own] of attribute(changes, tools)) if (own.length > 0) store.record(tool, own)
    store.tree.save()
  }
}
