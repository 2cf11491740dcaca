import type { Stats } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { isInside } from '../base/fs.ts'
import type { Host } from '../base/host.ts'
import type { SensitiveFile } from './file-index.ts'
import { holdsCredentials, linkedCredential } from './home-credentials.ts'
import { locate, type Location } from './locate.ts'
import { classifyFolder, classifyName, sealed, type PathClass } from './path-class.ts'

/** A path with its class, found by following it to the file. */
export interface Target extends Location, PathClass {
  /** For messages: relative to the project if it is inside. */
  shown: string
  outside: boolean
}

/** Real paths of the project, the user's home folder and Cofre's data folder. */
export interface Folders {
  root: string
  home: string
  data: string
}

export const foldersOf = (host: Host, root: string): Folders => ({
  root,
  home: locate('/', host.env.HOME || homedir()).real,
  data: host.home,
})

const inodeOf = (stats: Stats | undefined) => `${stats?.dev}:${stats?.ino}`

const RANK = { open: 0, guarded: 1, sealed: 2 }
const stricter = (a: PathClass, b: PathClass): PathClass => (RANK[b.class] > RANK[a.class] ? b : a)

/** Classes paths by the file that they lead to, given the project's sensitive files at one moment. */
export class Paths {
  readonly folders: Folders
  readonly sensitive: readonly SensitiveFile[]
  readonly #aliases = new Map<string, string>()
  readonly #sealedByContent = new Map<string, PathClass>()
  #inodes: Map<string, string[]> | undefined

  constructor(folders: Folders, sensitive: readonly SensitiveFile[]) {
    this.folders = folders
    this.sensitive = sensitive
    for (const { path, aliasOf, byContent, kind, class: found } of sensitive) {
      if (aliasOf) this.#aliases.set(join(folders.root, path), join(folders.root, aliasOf))
      else if (byContent && found === 'sealed')
        this.#sealedByContent.set(join(folders.root, path), sealed(kind, 'content'))
    }
  }

  /** `folder` says what a path that does not exist yet is going to be. */
  classify(path: string, options: { from?: string; folder?: boolean } = {}): Target {
    const { root, home } = this.folders
    const expanded = path === '~' || path.startsWith('~/') ? home + path.slice(1) : path
    const location = locate(options.from ?? root, expanded)
    const { stats, real, entry, names } = location
    const folder = stats ? stats.isDirectory() : (options.folder ?? path.endsWith('/'))

    let found = this.byName(entry, folder)
    for (const name of [...names, this.#sealedTwin(real, stats)]) {
      if (name === undefined || name === entry) continue
      found = stricter(found, this.#linked(name, folder && names.includes(name)))
    }
    const outside = !isInside(root, real) || !isInside(root, entry)
    return { ...location, ...found, shown: this.show(entry), outside }
  }

  /** The class of an absolute path by its spelling, or by what the index found in the file. The folders above the project do not count. */
  byName(path: string, folder = false): PathClass {
    const { root, home, data } = this.folders
    if (isInside(data.toLowerCase(), path.toLowerCase())) return sealed('data', 'dataFolder')
    const inside = isInside(root, path)
    if (!inside && /^\/(?:proc|sys|dev)(?:\/|$)/i.test(path)) return sealed('data', 'system')
    const own =
      this.#sealedByContent.get(path) ??
      (folder ? classifyFolder : classifyName)(inside ? relative(root, path) : path.slice(1))
    if (own.class === 'sealed' || (inside && !isInside(root, home))) return own
    const elsewhere =
      (isInside(home, path) && holdsCredentials(relative(home, path))) || /^\/etc\/g?shadow-?$/.test(path)
    return elsewhere ? sealed('data', 'homeCredentials') : own
  }

  show(path: string): string {
    return isInside(this.folders.root, path) ? relative(this.folders.root, path) || '.' : path
  }

  /** Whether the index knows this absolute path as another name of a sealed file. */
  isAlias(path: string): boolean {
    return this.#aliases.has(path)
  }

  #linked(path: string, folder: boolean): PathClass {
    const { reason, ...rest } = this.byName(path, folder)
    const name = this.show(path)
    return {
      ...rest,
      reason: {
        en: `It is the same file as ${name}. ${reason.en}`,
        pt: `É o mesmo arquivo que ${name}. ${reason.pt}`,
      },
    }
  }

  /** A sensitive name of this file that following the path does not show. */
  #sealedTwin(real: string, stats: Stats | undefined): string | undefined {
    const { root, home, data } = this.folders
    for (let path = real; this.#aliases.size && path !== '/'; path = dirname(path)) {
      const alias = this.#aliases.get(path)
      if (alias) return join(alias, relative(path, real))
    }
    if (!stats?.isFile() || (stats.nlink === 1 && isInside(root, real))) return undefined
    const twins = this.#byInode().get(inodeOf(stats)) ?? []
    const twin = twins.find((path) => this.byName(path).class === 'sealed')
    return twin ?? (stats.nlink > 1 ? linkedCredential(stats, home, data) : undefined) ?? twins[0]
  }

  #byInode(): Map<string, string[]> {
    this.#inodes ??= Map.groupBy(
      this.sensitive.map(({ path }) => join(this.folders.root, path)),
      (path) => inodeOf(locate('/', path).stats),
    )
    return this.#inodes
  }
}
