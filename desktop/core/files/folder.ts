import { type Dirent, readdirSync, type Stats } from 'node:fs'
import { hasCode } from '../base/errors.ts'
import { statOf } from '../base/fs.ts'
import type { Zone } from './generated-folders.ts'
import { classifyName, type PathClass } from './path-class.ts'

export interface NamedFile {
  path: string
  /** An `open` one is a settings file with a secret in it. */
  class: PathClass['class']
  kind: NonNullable<PathClass['kind']>
  /** It is sensitive for what it holds, and its name is ordinary. */
  byContent?: true
}

/** What the index keeps of one folder's entries. */
export interface Listing {
  subfolders: string[]
  /** The entries that are sensitive by name. */
  named: NamedFile[]
  /** The paths of the guarded files, whether or not they can hold credentials. */
  guarded: string[]
  /** The names of the project's own regular files that are not sensitive by name. */
  others: string[]
  size: number
  hasGit: boolean
  /** Why what it holds cannot be known. */
  blind?: 'unreadable' | 'bad-name'
}

/** No build makes these, so in its output they are copies of real credentials. */
const KEY_FILE = /^(credentials\.json|serviceaccountkey\.json|id_[a-z0-9]+)$|\.(pem|key|p12|pfx|jks)$/i
const MAYBE_DOTENV = /\.env|\.dev\.vars/i

export const childPath = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name)

export const stampOf = (stats: Stats): string =>
  `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`

/** Empty for whatever is gone or out of reach. */
export function stampAt(path: string): string {
  const stats = statOf(path)
  return stats ? stampOf(stats) : ''
}

/** Undefined for whatever is gone or out of reach. */
export function sensitiveName(path: string, name: string, zone: Zone): NamedFile | undefined {
  const keyFile = zone === 'output' && KEY_FILE.test(name)
  if (zone !== 'own' && !keyFile && !MAYBE_DOTENV.test(name)) return undefined
  const found = classifyName(zone === 'own' ? path : name)
  if (found.class === 'open' || (found.class === 'guarded' && found.kind !== 'credentials')) return undefined
  if (zone !== 'own' && !keyFile && found.kind !== 'dotenv') return undefined
  return { path, class: found.class, kind: found.kind ?? 'data' }
}

export function listFolder(absolute: string, path: string, zone: Zone): Listing {
  const listing: Listing = { subfolders: [], named: [], guarded: [], others: [], size: 0, hasGit: false }
  let entries: Dirent[]
  try {
    // The dot needs the right to enter the folder, without which its files could not be examined.
    entries = readdirSync(`${absolute}/.`, { withFileTypes: true })
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return listing
    if (hasCode(error, 'EACCES', 'EPERM', 'ENAMETOOLONG')) return { ...listing, blind: 'unreadable' }
    throw error
  }
  listing.size = entries.length
  for (const entry of entries) {
    const { name } = entry
    const isFolder = entry.isDirectory()
    if (name === '.git') {
      listing.hasGit = true
      continue
    }
    const child = childPath(path, name)
    if (!isFolder && zone === 'own' && classifyName(child).class === 'guarded') listing.guarded.push(child)
    const named = isFolder ? undefined : sensitiveName(child, name, zone)
    // A link such as `secrets` may lead to a folder, which is sealed through what is under it.
    const linked = !named && entry.isSymbolicLink() ? sensitiveName(`${child}/-`, '-', zone) : undefined
    if (zone === 'own' && !named && entry.isFile()) listing.others.push(name)
    if (!isFolder && !named && !linked) continue
    if (name.includes('\uFFFD') && !statOf(`${absolute}/${name}`)) listing.blind = 'bad-name'
    else if (isFolder) listing.subfolders.push(name)
    else if (named) listing.named.push(named)
    else if (linked) listing.named.push({ ...linked, path: child })
  }
  return listing
}

/** The regular files of a folder, by inode. */
export function listInodes(absolute: string): [inode: number, name: string][] {
  try {
    return readdirSync(absolute).flatMap((name) => {
      const stats = statOf(`${absolute}/${name}`)
      return stats?.isFile() ? [[stats.ino, name]] : []
    })
  } catch {
    return []
  }
}
