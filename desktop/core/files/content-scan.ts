import { statOf } from '../base/fs.ts'
import { pacer } from '../base/pace.ts'
import type { Folder, FolderTree } from './folder-tree.ts'
import { childPath, type Listing, type NamedFile, sensitiveName, spelledOnDisk, stampOf } from './folder.ts'
import { HintSearch } from './hint-search.ts'
import { readStart } from './read-start.ts'

/** A file whose name tells nothing, and whose content holds a private `key`, or a secret among `settings`. */
export interface Suspect {
  path: string
  holds: 'key' | 'settings'
  stamp: string
}

export interface Findings {
  /** The suspects that need a cover. */
  files: NamedFile[]
  /** Those whose secrets git already has, which no cover would hide. */
  tracked: Suspect[]
}

/** Knows what a secret looks like, which this layer does not. Paths are relative to the index's folder. */
export interface Inspector {
  /** What a path alone says: `never` read it, or that it is an `unlikely` or a `likely` place for a secret. */
  priority(path: string): 'never' | 'unlikely' | 'likely'
  /** An `unlikely` file with none of these texts holds no secret. */
  hints: readonly string[]
  inspect(path: string, text: string): Suspect['holds'] | undefined
  /** Decides how to treat each suspect. */
  sort(root: string, suspects: Suspect[]): Promise<Findings>
}

export const MAX_INSPECTED_BYTES = 512 * 1024
/** Of the `unlikely` files of one update, those past this many are inspected only if they hold a hint. */
const MAX_READ_DIRECTLY = 100

export const NOTHING: Findings = { files: [], tracked: [] }

/** Finds the files that hold a secret under an ordinary name, reading each once for each change. */
export class ContentScan {
  readonly #root: string
  readonly #inspector: Inspector
  readonly #listed = new WeakMap<Folder, Listing>()
  readonly #written = new Set<string>()
  readonly #stamps = new Map<string, string>()
  readonly #suspects = new Map<string, Suspect>()
  #treeVersion = -1

  constructor(root: string, inspector: Inspector) {
    this.#root = root
    this.#inspector = inspector
  }

  /** Takes note of a write to one of the project's own files. Gives whether it will be read. */
  written(path: string): boolean {
    if (this.#inspector.priority(path) === 'never') return false
    this.#written.add(path)
    // Two writes within a tick of the clock can leave one stamp.
    this.#stamps.delete(path)
    return true
  }

  /**
   * `updateTree` brings the tree up to date, and names each folder once it is watched and listed, so that its
   * files can be searched while the others are still being listed. Calls must not overlap.
   */
  async update(
    tree: FolderTree,
    updateTree: (onListed: (folder: Folder) => void) => Promise<void>,
  ): Promise<Findings> {
    const search = new HintSearch({
      root: this.#root,
      hints: this.#inspector.hints,
      maxBytes: MAX_INSPECTED_BYTES,
    })
    const direct = [...this.#suspects.keys()]
    let unlikely = 0
    const add = (path: string) => {
      const priority = this.#inspector.priority(path)
      if (priority === 'unlikely' && ++unlikely > MAX_READ_DIRECTLY) search.add(path)
      else if (priority !== 'never') direct.push(path)
    }
    await updateTree((folder) => this.#changedIn(folder).forEach(add)).catch(async (error: unknown) => {
      await search.close()
      throw error
    })
    // A path may come twice, and its stamp then spares the second reading.
    this.#written.forEach(add)
    this.#written.clear()
    for (const folder of this.#treeVersion === tree.version ? tree.unwatched : tree.folders.values())
      this.#changedIn(folder).forEach(add)
    this.#treeVersion = tree.version
    // `direct` has every suspect, and fills before `search` gets a path. Most updates end here.
    if (!direct.length) return NOTHING
    await this.#readAll(direct)
    await this.#readAll(await search.found())
    return this.#inspector.sort(this.#root, [...this.#suspects.values()])
  }

  async #readAll(paths: string[]): Promise<void> {
    const pace = pacer()
    for (const path of paths) {
      this.#read(path)
      await pace()
    }
  }

  /** The files of a folder that may have changed with no event. */
  #changedIn(folder: Folder): string[] {
    const { listing } = folder
    const before = this.#listed.get(folder)
    // A watch names each file that changes. With none, any of them may have.
    if (!listing?.others.length || (before && folder.unwatch)) return []
    this.#listed.set(folder, listing)
    const paths = listing.others.map((name) => childPath(folder.path, name))
    return before === listing ? paths.filter((path) => this.#inspector.priority(path) === 'likely') : paths
  }

  #read(path: string): void {
    const absolute = spelledOnDisk(`${this.#root}/${path}`)
    const stats = statOf(absolute)
    const name = path.slice(path.lastIndexOf('/') + 1)
    if (!stats?.isFile() || stats.size > MAX_INSPECTED_BYTES || sensitiveName(path, name, 'own')) {
      this.#stamps.delete(path)
      return void this.#suspects.delete(path)
    }
    const stamp = stampOf(stats)
    if (this.#stamps.get(path) === stamp) return
    const text = readStart(absolute)
    // It stays as it was, and is tried again.
    if (text === undefined) return void this.#written.add(path)
    this.#stamps.set(path, stamp)
    const holds = this.#inspector.inspect(path, text)
    if (holds) this.#suspects.set(path, { path, holds, stamp })
    else this.#suspects.delete(path)
  }
}
