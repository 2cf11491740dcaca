import type { Stats } from 'node:fs'
import { join, relative } from 'node:path'
import { realPathOf, statOf } from '../base/fs.ts'
import type { Folder, FolderTree } from './folder-tree.ts'
import { childPath, listInodes, type NamedFile, sensitiveName, stampOf } from './folder.ts'

export interface SensitiveFile extends NamedFile {
  /** For a hard link to a sealed file, or the target of a sealed symbolic link: that file's path. */
  aliasOf?: string
  /** For a symbolic link: the real, absolute path of its file, which may be outside the project. */
  target?: string
  /** Changes whenever the file is written or replaced. */
  stamp: string
}

export interface Survey {
  files: SensitiveFile[]
  /** How each absolute path stood, for those that can change with no event in a watched folder. */
  stamps: Map<string, string | undefined>
  /** Symbolic links, with the real path of each, if it had one. */
  links: Map<string, string | undefined>
  /** The hard links of sealed data, each with its inode, size and time of writing. */
  copies: Map<SensitiveFile, string>
  /** Some hard link of a sealed file was not found. */
  linksMissing: boolean
}

/** Where one file has several names, the earliest kind here decides how all are treated. */
const STRICTNESS: NamedFile['kind'][] = ['data', 'dotenv', 'credentials', 'template', 'source']
const rank = (file: NamedFile) => STRICTNESS.indexOf(file.kind)

const contentOf = (stats: Stats) => `${stats.ino}:${stats.size}:${stats.mtimeMs}`

/** Follows the files that are sensitive, by name or `byContent`, to every other name that they have in the project. */
export function survey(root: string, tree: FolderTree, byContent: NamedFile[], last?: Survey): Survey {
  const surveyor = new Surveyor(root, tree)
  for (const { listing, zone } of tree.folders.values()) {
    // pnpm links every file of a package to its store, so such a link would never be found.
    for (const file of listing?.named ?? []) surveyor.follow(file, { hardLinks: zone !== 'dependencies' })
  }
  for (const file of byContent) surveyor.follow(file, { hardLinks: true })
  const linksMissing = !surveyor.findHardLinks()
  surveyor.keepOldCopies(last?.copies ?? new Map())
  const { stamps, links, copies, found } = surveyor
  const files = [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1))
  return { files, stamps, links, copies, linksMissing }
}

class Surveyor {
  readonly found = new Map<string, SensitiveFile>()
  readonly stamps: Survey['stamps'] = new Map()
  readonly links: Survey['links'] = new Map()
  readonly copies: Survey['copies'] = new Map()
  readonly #root: string
  readonly #tree: FolderTree
  /** The sensitive files that have other hard links, by inode. */
  readonly #linked = new Map<number, { file: NamedFile; stats: Stats }>()

  constructor(root: string, tree: FolderTree) {
    this.#root = root
    this.#tree = tree
  }

  /** Adds a file and, if it is a symbolic link, what it leads to in the project. */
  follow(file: NamedFile & { aliasOf?: string }, { hardLinks }: { hardLinks: boolean }): void {
    const absolute = join(this.#root, file.path)
    let stats = statOf(absolute)
    let target: string | undefined
    if (stats?.isSymbolicLink()) {
      target = realPathOf(absolute)
      this.links.set(absolute, target)
      stats = target ? statOf(target) : undefined
    }
    const inside = target?.startsWith(`${this.#root}/`) ? relative(this.#root, target) : undefined
    if (stats?.isDirectory() && inside && !file.aliasOf) this.#followFolder(file.path, inside)
    if (!stats?.isFile()) return
    const stamp = stampOf(stats)
    if (target || file.kind !== 'source') this.stamps.set(target ?? absolute, stamp)
    this.#add({ ...file, stamp, ...(target && { target }) })
    if (inside) this.#add({ ...file, path: inside, aliasOf: file.path, stamp })
    const other = this.#linked.get(stats.ino)
    if (hardLinks && stats.nlink > 1 && (!other || rank(file) < rank(other.file))) {
      this.#linked.set(stats.ino, { file, stats })
    }
  }

  /** Gives whether all were found. Dependency folders are many, so they are looked through last. */
  findHardLinks(): boolean {
    let missing = [...this.#linked.values()].reduce((sum, { stats }) => sum + stats.nlink, 0)
    if (!missing) return true
    const { own = [], dependencies = [] } = Object.groupBy(this.#tree.folders.values(), ({ zone }) =>
      zone === 'dependencies' ? zone : 'own',
    )
    for (const folder of [...own, ...dependencies]) {
      for (const [inode, name] of this.#filesIn(folder)) {
        const link = this.#linked.get(inode)
        if (!link) continue
        missing--
        const path = childPath(folder.path, name)
        if (path === link.file.path) continue
        const file = { ...link.file, path, aliasOf: link.file.path, stamp: stampOf(link.stats) }
        this.#add(file)
        if (rank(file) < STRICTNESS.indexOf('template')) this.copies.set(file, contentOf(link.stats))
      }
      if (missing <= 0) return true
    }
    return false
  }

  /** A save that replaces a sealed file leaves its old secrets under its other names, which stay sealed. */
  keepOldCopies(copies: Survey['copies']): void {
    for (const [file, content] of copies) {
      const absolute = join(this.#root, file.path)
      const stats = statOf(absolute)
      if (this.found.has(file.path) || !stats || contentOf(stats) !== content) continue
      const orphan = { ...file, kind: 'data' as const, stamp: stampOf(stats) }
      this.#add(orphan)
      this.copies.set(orphan, content)
      this.stamps.set(absolute, orphan.stamp)
    }
  }

  /** The files under a folder are judged by the paths that they have through the `link` to it. */
  #followFolder(link: string, inside: string): void {
    for (const folder of this.#tree.folders.values()) {
      if (!`${folder.path}/`.startsWith(`${inside}/`)) continue
      for (const [, name] of this.#filesIn(folder)) {
        const path = childPath(folder.path, name)
        const named = sensitiveName(link + path.slice(inside.length), name, 'own')
        if (named) this.follow({ ...named, path, aliasOf: named.path }, { hardLinks: true })
      }
    }
  }

  #filesIn(folder: Folder): [inode: number, name: string][] {
    return (folder.inodes ??= listInodes(join(this.#root, folder.path)))
  }

  #add(file: SensitiveFile): void {
    const known = this.found.get(file.path)
    if (!known || rank(file) < rank(known)) this.found.set(file.path, file)
  }
}

/** Whether a survey still holds, given that no folder has changed. */
export function stillHolds({ stamps, links }: Survey): boolean {
  for (const [link, target] of links) if (realPathOf(link) !== target) return false
  for (const [path, stamp] of stamps) {
    const stats = statOf(path)
    if ((stats && stampOf(stats)) !== stamp) return false
  }
  return true
}
