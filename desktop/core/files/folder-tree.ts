import { basename } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { CofreError } from '../base/errors.ts'
import { statOf } from '../base/fs.ts'
import { canWatch, drainEvents, overflowCount, watchFolder } from './folder-watch.ts'
import { childPath, listFolder, type Listing, stampOf } from './folder.ts'
import { type Zone, zoneOf } from './generated-folders.ts'
import { ListingCache } from './listing-cache.ts'

export interface Folder {
  path: string
  zone: Zone
  listing?: Listing
  /** Filled in only when a hard link must be found. */
  inodes?: [inode: number, name: string][]
  /** For a folder with no watch: how it stood when listed. Unset if it had only just changed. */
  stamp?: string
  unwatch?: () => void
}

export interface TreeOptions {
  /** A folder to leave out, as an absolute path. */
  skip: string
  limits: { folders: number; entries: number }
  watch: boolean
  /** Where to keep the listings of dependency folders from one run to the next. */
  cacheFile?: string
  /** Gets each change as it happens, and no arguments when changes may have gone unseen. */
  onChange(folder?: Folder, name?: string, renamed?: boolean): void
}

/** The coarsest clock among file systems: a folder changed more lately may change again with no new stamp. */
const SETTLED_MS = 2000
/** How long folders are listed before other work gets a turn. */
const SLICE_MS = 4

/** Undefined for a folder that is gone, or that has only just changed. */
function settledStamp(absolute: string): string | undefined {
  const stats = statOf(absolute)
  return stats && Date.now() - stats.ctimeMs > SETTLED_MS ? stampOf(stats) : undefined
}

/** A project's folders, kept true by watches, or by their stamps where there are none. */
export class FolderTree {
  readonly folders = new Map<string, Folder>()
  readonly unwatched = new Set<Folder>()
  /** Grows whenever a folder is listed or dropped. */
  version = 0
  readonly #root: string
  readonly #options: TreeOptions
  readonly #stale = new Set<Folder>()
  /** The dependency folders that have not been listed yet. */
  readonly #deferred = new Set<Folder>()
  /** The paths at which another folder may now stand, which the old watch does not follow. */
  readonly #replaced = new Set<string>()
  /** Serves the first listing of the dependency folders, and is then let go. */
  #cache: ListingCache | 'unopened' | undefined
  #overflows = -1
  #entries = 0
  #watching = false

  constructor(root: string, options: TreeOptions) {
    this.#root = root
    this.#options = options
  }

  /** Calls must not overlap. Dependency folders wait for the first call that asks for them. */
  async update(dependencies: boolean, onListed?: (folder: Folder) => void): Promise<void> {
    await drainEvents()
    if (this.#overflows !== overflowCount() || this.#replaced.has('')) this.#restart()
    for (const path of this.#replaced) this.#drop(path)
    this.#replaced.clear()
    for (const folder of this.unwatched) {
      if (!folder.stamp || folder.stamp !== settledStamp(this.#absolute(folder))) this.#stale.add(folder)
    }
    const queue = [...this.#stale]
    this.#stale.clear()
    let until = Date.now() + SLICE_MS
    for (const folder of queue) {
      if (this.folders.get(folder.path) !== folder) continue
      this.#list(folder, queue)
      onListed?.(folder)
      if (Date.now() <= until) continue
      await nextTurn()
      until = Date.now() + SLICE_MS
    }
    while (dependencies && this.listSomeDependencies()) await nextTurn()
  }

  /** Lists dependency folders for a few milliseconds, and gives whether any is left. Must not overlap `update`. */
  listSomeDependencies(): boolean {
    if (!this.#deferred.size) return false
    if (this.#cache === 'unopened') this.#cache = new ListingCache(this.#options.cacheFile!)
    const until = Date.now() + SLICE_MS
    for (const folder of this.#deferred) {
      if (Date.now() > until) return true
      this.#deferred.delete(folder)
      this.#list(folder, [])
    }
    this.#cache?.save()
    this.#cache = undefined
    return false
  }

  close(): void {
    this.#drop('')
    this.#overflows = -1
  }

  #restart(): void {
    this.close()
    this.#overflows = overflowCount()
    this.#replaced.clear()
    this.#cache = this.#options.cacheFile ? 'unopened' : undefined
    this.#watching = this.#options.watch && Boolean(statOf(this.#root)) && canWatch(this.#root)
    this.#stale.add(this.#add('', 'own'))
    this.#options.onChange()
  }

  #add(path: string, zone: Zone): Folder {
    const folder = { path, zone }
    this.folders.set(path, folder)
    return folder
  }

  /** New subfolders join `queue`, except dependency folders, which are deferred. */
  #list(folder: Folder, queue: Folder[]): void {
    const absolute = this.#absolute(folder)
    const before = folder.listing
    // The watch or stamp comes first, so that no change falls between it and the listing.
    if (!before && this.#watching) {
      folder.unwatch = watchFolder(absolute, (name, renamed) => this.#changed(folder, name, renamed))
    }
    if (!folder.unwatch) {
      this.unwatched.add(folder)
      folder.stamp = settledStamp(absolute)
    }
    let listing: Listing
    try {
      listing = this.#read(folder, absolute)
    } catch (error) {
      this.close()
      throw error
    }
    folder.listing = listing
    folder.inodes = undefined
    this.#entries += listing.size - (before?.size ?? 0)
    this.version++
    const gone = before ? new Set(before.subfolders).difference(new Set(listing.subfolders)) : []
    for (const name of gone) this.#drop(childPath(folder.path, name))
    for (const name of listing.subfolders) {
      const path = childPath(folder.path, name)
      const known = this.folders.get(path)
      // With no watch here, nothing would tell that a watched subfolder was swapped for another.
      if (known?.unwatch && !folder.unwatch) this.#drop(path)
      else if (known || `${absolute}/${name}` === this.#options.skip) continue
      const child = this.#add(path, zoneOf(folder.zone, path))
      if (child.zone === 'dependencies') this.#deferred.add(child)
      else queue.push(child)
    }
    this.#checkSize()
  }

  #read(folder: Folder, absolute: string): Listing {
    const list = () => listFolder(absolute, folder.path, folder.zone)
    if (!(this.#cache instanceof ListingCache) || folder.zone !== 'dependencies' || folder.listing)
      return list()
    const stamp = folder.stamp ?? settledStamp(absolute)
    return stamp ? this.#cache.listing(folder.path, stamp, list) : list()
  }

  #changed(folder: Folder, name: string, renamed: boolean): void {
    if (renamed) {
      this.#stale.add(folder)
      const path = childPath(folder.path, name)
      if (this.folders.has(path)) this.#replaced.add(path)
      // A folder's own removal comes under its own name, and the root has no parent to tell of it.
      if (!folder.path && name === basename(this.#root)) this.#replaced.add('')
    }
    this.#options.onChange(folder, name, renamed)
  }

  #absolute({ path }: Folder): string {
    return path ? `${this.#root}/${path}` : this.#root
  }

  #drop(path: string): void {
    const folder = this.folders.get(path)
    if (!folder) return
    for (const name of folder.listing?.subfolders ?? []) this.#drop(childPath(path, name))
    folder.unwatch?.()
    this.folders.delete(path)
    for (const set of [this.unwatched, this.#stale, this.#deferred]) set.delete(folder)
    this.#entries -= folder.listing?.size ?? 0
    this.version++
  }

  #checkSize(): void {
    const { folders, entries } = this.#options.limits
    if (this.folders.size <= folders && this.#entries <= entries) return
    this.close()
    const most = (locale: string) => [entries, folders].map((limit) => limit.toLocaleString(locale))
    const [en, pt] = [most('en'), most('pt-BR')]
    throw new CofreError(
      {
        en: `${this.#root} holds more than ${en[0]} files or ${en[1]} folders, too many to keep track of its secrets. Open the folder of one project.`,
        pt: `${this.#root} tem mais de ${pt[0]} arquivos ou ${pt[1]} pastas, demais para acompanhar seus segredos. Abra a pasta de um só projeto.`,
      },
      { code: 'project-too-large' },
    )
  }
}
