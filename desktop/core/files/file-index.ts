import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { Emitter } from '../base/emitter.ts'
import { CofreError } from '../base/errors.ts'
import type { Host, Place } from '../base/host.ts'
import { Queue } from '../base/queue.ts'
import { ContentScan, type Inspector, NOTHING, type Suspect } from './content-scan.ts'
import { type Folder, FolderTree, type TreeOptions } from './folder-tree.ts'
import { childPath, hasBadName, type Listing, sensitiveName } from './folder.ts'
import { type SensitiveFile, stillHolds, type Survey, survey } from './sensitive-files.ts'

export type { SensitiveFile }

/** All that a sandbox must know of a project. Paths are relative to it, with `/` between their parts. */
export interface Inventory {
  files: readonly SensitiveFile[]
  /** The folders that have a `.git`. */
  repositories: string[]
  /** The folders whose content cannot be known. */
  blind: { path: string; why: NonNullable<Listing['blind']> }[]
  /** Sealed symbolic links, wherever they lead, as absolute paths. */
  links: string[]
}

export interface ChangeFeed {
  /**
   * The files and folders made, written, removed or renamed since the last call, true as of this one.
   * A folder stands for all under it. Dependency folders and `.git` are left out.
   */
  take(): Promise<Set<string> | 'all'>
  close(): void
}

interface IndexOptions extends Partial<Pick<TreeOptions, 'limits' | 'watch'>> {
  /** With none, files are judged by name alone. */
  inspector?: Inspector
}

const LIMITS = { folders: 100_000, entries: 1_000_000 }
const MAX_FEED = 20_000
/** How long a project found too large is refused without another look. */
const REFUSAL_MS = 30_000

/** The sealed and credential-holding files of a project, at any depth. */
export class FileIndex {
  /** Fires as soon as a change may concern a sensitive file outside the dependency folders. */
  readonly changed = new Emitter<void>()
  readonly #host: Host
  readonly #options: IndexOptions
  readonly #root: string
  readonly #scan: ContentScan | undefined
  readonly #tree: FolderTree
  readonly #feeds = new Set<{ paths: Set<string> | 'all' }>()
  readonly #queue = new Queue()
  #survey: Survey | undefined
  /** The tree's version at the last survey; -1 once a change calls for another. */
  #version = -1
  #found = NOTHING
  #inventory: Inventory = { files: [], repositories: [], blind: [], links: [] }
  #refusal: { error: CofreError; until: number } | undefined

  constructor(host: Host, place: Pick<Place, 'root'> & Partial<Place>, options: IndexOptions = {}) {
    this.#host = host
    this.#options = options
    this.#root = place.root
    this.#scan = options.inspector && new ContentScan(place.root, options.inspector)
    this.#tree = new FolderTree(place.root, {
      skip: host.home,
      limits: LIMITS,
      watch: true,
      cacheFile: place.dataDir && join(place.dataDir, 'dependency-folders'),
      ...options,
      onChange: (folder, name, renamed) => this.#changed(folder, name, renamed),
    })
  }

  /** An index of another folder, by the same rules. */
  at(root: string): FileIndex {
    return new FileIndex(this.#host, { root }, this.#options)
  }

  /**
   * True as of this call. The same array comes back while nothing in it has changed.
   * The dotenv files inside dependency folders join it only through `complete`.
   */
  async current(): Promise<readonly SensitiveFile[]> {
    return (await this.#update(false)).files
  }

  /** As `current`, with the dependency folders too. The same object comes back while nothing has changed. */
  complete(): Promise<Inventory> {
    return this.#update(true)
  }

  /**
   * Does in the background what the first `complete` would wait for. It works in short slices, so that `current`
   * is not held up.
   */
  async prepare(signal: AbortSignal): Promise<void> {
    await this.current()
    while (await this.#run(async () => this.#tree.listSomeDependencies()))
      await nextTurn(undefined, { signal })
  }

  /** The files as of the last `current` or `complete`, whoever called it. */
  get latest(): readonly SensitiveFile[] {
    return this.#inventory.files
  }

  /** The folders that have a `.git`, as of the last call. */
  get repositories(): readonly string[] {
    return this.#inventory.repositories
  }

  /** The settings files whose secrets git already has, as of the last call. They are not among `current`. */
  get trackedSecrets(): readonly Suspect[] {
    return this.#found.tracked
  }

  /** The guarded files, as of the last call. */
  get guarded(): string[] {
    return [...this.#tree.folders.values()].flatMap(({ listing }) => listing?.guarded ?? [])
  }

  /** Whether `changed` can be relied on. Where it cannot, the only way to know is to ask again. */
  get watched(): boolean {
    return ![...this.#tree.unwatched].some(
      (folder) => folder.zone !== 'dependencies' && !folder.listing?.blind,
    )
  }

  changes(): ChangeFeed {
    const feed: { paths: Set<string> | 'all' } = { paths: 'all' }
    this.#feeds.add(feed)
    return {
      take: async () => {
        await this.current()
        const { paths } = feed
        feed.paths = this.watched ? new Set() : 'all'
        return paths
      },
      close: () => void this.#feeds.delete(feed),
    }
  }

  close(): void {
    this.#tree.close()
  }

  #update(dependencies: boolean): Promise<Inventory> {
    return this.#run(() => this.#refresh(dependencies))
  }

  /** Runs jobs on the tree one at a time. */
  #run<T>(job: () => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      if (this.#refusal && Date.now() < this.#refusal.until) throw this.#refusal.error
      try {
        return await job()
      } catch (error) {
        if (error instanceof CofreError) this.#refusal = { error, until: Date.now() + REFUSAL_MS }
        throw error
      }
    })
  }

  async #refresh(dependencies: boolean): Promise<Inventory> {
    const update = (onListed?: (folder: Folder) => void) => this.#tree.update(dependencies, onListed)
    const found = this.#scan
      ? await this.#scan.update(this.#tree, update)
      : await update().then(() => this.#found)
    const sameContent = isDeepStrictEqual(found.files, this.#found.files)
    this.#found = found
    const unchanged = this.#version === this.#tree.version && this.watched && sameContent
    if (unchanged && this.#survey && stillHolds(this.#survey)) return this.#inventory
    this.#survey = survey(this.#root, this.#tree, found.files, this.#survey)
    if (this.#survey.linksMissing && !dependencies) {
      await this.#tree.update(true)
      this.#survey = survey(this.#root, this.#tree, found.files, this.#survey)
    }
    this.#version = this.#tree.version
    const { files, links } = this.#survey
    const folders = [...this.#tree.folders.values()]
    const next = {
      files: isDeepStrictEqual(files, this.#inventory.files) ? this.#inventory.files : files,
      repositories: folders.filter(({ listing }) => listing?.hasGit).map(({ path }) => path),
      blind: [
        ...folders.flatMap(({ path, listing }) => (listing?.blind ? [{ path, why: listing.blind }] : [])),
        ...found.files
          .filter(({ path }) => hasBadName(join(this.#root, path)))
          .map(({ path }) => ({ path: path.replace(/\/?[^/]*$/, ''), why: 'bad-name' as const })),
      ],
      links: [...links.keys()],
    }
    if (!isDeepStrictEqual(next, this.#inventory)) this.#inventory = next
    return this.#inventory
  }

  /** With no folder, changes may have gone unseen. */
  #changed(folder?: Folder, name = '', renamed = false): void {
    if (folder?.zone === 'dependencies' || name === '.git') return
    const path = folder && childPath(folder.path, name)
    for (const feed of this.#feeds) {
      if (feed.paths !== 'all' && (!path || feed.paths.add(path).size > MAX_FEED)) feed.paths = 'all'
    }
    const aliased = this.#inventory.files.some((file) => file.aliasOf && file.path === path)
    const needsSurvey = !path || renamed || aliased || sensitiveName(path, name, folder.zone)
    const inspected = path && folder.zone === 'own' && this.#scan?.written(path)
    if (needsSurvey) this.#version = -1
    if (needsSurvey || inspected) this.changed.emit()
  }
}
