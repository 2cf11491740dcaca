import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { statOf } from '../base/fs.ts'
import { ripgrep } from '../base/ripgrep.ts'
import type { Folder, FolderTree } from './folder-tree.ts'
import { childPath, type Listing, type NamedFile, sensitiveName, stampOf } from './folder.ts'
import { readStart } from './read-start.ts'

/** A file whose name tells nothing, and whose content holds a private `key`, or a secret among `settings`. */
export interface Suspect {
  path: string
  holds: 'key' | 'settings'
  stamp: string
}

/** Knows what a secret looks like, which this layer does not. Paths are relative to the index's folder. */
export interface Inspector {
  /** What a path alone says: `never` read it, or that it is an `unlikely` or a `likely` place for a secret. */
  priority(path: string): 'never' | 'unlikely' | 'likely'
  /** A pattern for ripgrep. An `unlikely` file with no match holds no secret. */
  hint: string
  inspect(path: string, text: string): Suspect['holds'] | undefined
  /** How to treat each suspect. Those whose secrets git already has are `tracked`, since no cover hides them. */
  sort(root: string, suspects: Suspect[]): Promise<{ files: NamedFile[]; tracked: Suspect[] }>
}

export const MAX_INSPECTED_BYTES = 512 * 1024
/** Past this many `unlikely` files at once, it is quicker to have ripgrep pick those worth reading. */
const MAX_READ_DIRECTLY = 500
/** Keeps a command line within the system's limit. */
const PATHS_PER_SEARCH = 5000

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

  /** Calls must not overlap, and the tree must be up to date. */
  async update(tree: FolderTree): Promise<{ files: NamedFile[]; tracked: Suspect[] }> {
    const changed = Object.groupBy(this.#changed(tree), (path) => this.#inspector.priority(path))
    const { likely = [], unlikely = [] } = changed
    const hinted =
      unlikely.length > MAX_READ_DIRECTLY ? this.#withHint(unlikely).catch(() => unlikely) : unlikely
    await this.#readAll([...this.#suspects.keys(), ...likely])
    await this.#readAll(await hinted)
    return this.#inspector.sort(this.#root, [...this.#suspects.values()])
  }

  async #withHint(paths: string[]): Promise<string[]> {
    const args = [
      '--files-with-matches',
      '--null',
      '--text',
      '--no-ignore',
      `--regexp=${this.#inspector.hint}`,
      '--',
    ]
    const found: string[] = []
    for (let at = 0; at < paths.length; at += PATHS_PER_SEARCH) {
      const some = paths.slice(at, at + PATHS_PER_SEARCH)
      for await (const batch of ripgrep([...args, ...some], { cwd: this.#root, separator: '\0' }))
        found.push(...batch)
    }
    return found
  }

  async #readAll(paths: string[]): Promise<void> {
    for (const [done, path] of paths.entries()) {
      this.#read(path)
      if (done % 200 === 199) await nextTurn()
    }
  }

  #changed(tree: FolderTree): Set<string> {
    const paths = new Set(this.#written)
    this.#written.clear()
    for (const folder of this.#treeVersion === tree.version ? tree.unwatched : tree.folders.values()) {
      const { listing } = folder
      const before = this.#listed.get(folder)
      // A watch names each file that changes. With none, any of them may have.
      if (!listing || (before && folder.unwatch)) continue
      this.#listed.set(folder, listing)
      for (const name of listing.others) {
        const path = childPath(folder.path, name)
        if (before !== listing || this.#inspector.priority(path) === 'likely') paths.add(path)
      }
    }
    this.#treeVersion = tree.version
    return paths
  }

  #read(path: string): void {
    const absolute = join(this.#root, path)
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
