import type { Stats } from 'node:fs'
import { join, relative } from 'node:path'
import { realPathOf } from '../base/fs.ts'
import { statOf } from '../base/fs.ts'
import type { FolderTree } from './folder-tree.ts'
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
  const found = new Map<string, SensitiveFile>()
  const result: Survey = {
    files: [],
    stamps: new Map(),
    links: new Map(),
    copies: new Map(),
    linksMissing: false,
  }
  const linked = new Map<number, { file: NamedFile; stats: Stats }>()

  const add = (file: SensitiveFile) => {
    const known = found.get(file.path)
    if (!known || rank(file) < rank(known)) found.set(file.path, file)
  }

  const follow = (file: NamedFile & { aliasOf?: string }, findLinks: boolean) => {
    const absolute = join(root, file.path)
    let stats = statOf(absolute)
    let target: string | undefined
    if (stats?.isSymbolicLink()) {
      result.links.set(absolute, (target = realPathOf(absolute)))
      stats = target ? statOf(target) : undefined
    }
    const inside = target?.startsWith(`${root}/`) ? relative(root, target) : undefined
    if (stats?.isDirectory() && inside && !file.aliasOf) followFolder(file.path, inside)
    if (!stats?.isFile()) return
    const stamp = stampOf(stats)
    if (target || file.kind !== 'source') result.stamps.set(target ?? absolute, stamp)
    add({ ...file, stamp, ...(target && { target }) })
    if (inside) add({ ...file, path: inside, aliasOf: file.path, stamp })
    const other = linked.get(stats.ino)
    if (findLinks && stats.nlink > 1 && (!other || rank(file) < rank(other.file))) {
      linked.set(stats.ino, { file, stats })
    }
  }

  const followFolder = (link: string, inside: string) => {
    for (const folder of tree.folders.values()) {
      if (!`${folder.path}/`.startsWith(`${inside}/`)) continue
      for (const [, name] of (folder.inodes ??= listInodes(join(root, folder.path)))) {
        const path = childPath(folder.path, name)
        const named = sensitiveName(link + path.slice(inside.length), name, 'own')
        if (named) follow({ ...named, path, aliasOf: named.path }, true)
      }
    }
  }

  for (const folder of tree.folders.values()) {
    // pnpm links every file of a package to its store.
    for (const file of folder.listing?.named ?? []) follow(file, folder.zone !== 'dependencies')
  }
  for (const file of byContent) follow(file, true)

  let missing = [...linked.values()].reduce((sum, { stats }) => sum + stats.nlink, 0)
  for (const dependencies of missing ? [false, true] : []) {
    for (const folder of tree.folders.values()) {
      if (missing <= 0 || (folder.zone === 'dependencies') !== dependencies) continue
      for (const [inode, name] of (folder.inodes ??= listInodes(join(root, folder.path)))) {
        const link = linked.get(inode)
        if (!link) continue
        missing--
        const path = childPath(folder.path, name)
        if (path !== link.file.path) {
          const file = { ...link.file, path, aliasOf: link.file.path, stamp: stampOf(link.stats) }
          add(file)
          if (rank(file) < STRICTNESS.indexOf('template')) result.copies.set(file, contentOf(link.stats))
        }
      }
    }
  }
  // A save that replaces a sealed file leaves its old secrets under its other names.
  for (const [file, content] of last?.copies ?? []) {
    const absolute = join(root, file.path)
    const stats = statOf(absolute)
    if (found.has(file.path) || !stats || contentOf(stats) !== content) continue
    const orphan = { ...file, kind: 'data' as const, stamp: stampOf(stats) }
    add(orphan)
    result.copies.set(orphan, content)
    result.stamps.set(absolute, orphan.stamp)
  }
  result.linksMissing = missing > 0
  result.files = [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1))
  return result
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
