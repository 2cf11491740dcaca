import { type Dirent, readdirSync, type Stats } from 'node:fs'
import { dirname } from 'node:path'
import { hasCode } from '../base/errors.ts'
import { statOf } from '../base/fs.ts'
import { orNothing } from '../base/processes.ts'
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
  /** It is a dependency folder with nothing to note but its size and subfolders. */
  plain: boolean
}

/** No build makes these, so in its output they are copies of real credentials. */
const KEY_FILE = /^(credentials\.json|serviceaccountkey\.json|id_[a-z0-9]+)$|\.(pem|key|p12|pfx|jks)$/i
/** In a dependency folder, only such a name can be sensitive. */
export const MAYBE_DOTENV = /\.env|\.dev\.vars/i

export const childPath = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name)

export const stampOf = (stats: Stats): string =>
  `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`

/** Empty for whatever is gone or out of reach. */
export function stampAt(path: string): string {
  const stats = statOf(path)
  return stats ? stampOf(stats) : ''
}

/** Node decodes a name that is not UTF-8 into one that leads to nothing. */
export const hasBadName = (absolute: string): boolean => absolute.includes('\uFFFD') && !statOf(absolute)

/** The bytes of a path whose last name is not UTF-8, by which the file can be read. Any other path is left as it is. */
export function spelledOnDisk(absolute: string): string | Buffer {
  if (!hasBadName(absolute)) return absolute
  const folder = `${dirname(absolute)}/`
  const name = orNothing(() => readdirSync(folder, 'buffer')).find(
    (bytes) => folder + String(bytes) === absolute,
  )
  return name ? Buffer.concat([Buffer.from(folder), name]) : absolute
}

/** What makes a file sensitive by its name, if anything. Generated folders have fewer such names. */
export function sensitiveName(path: string, name: string, zone: Zone): NamedFile | undefined {
  const keyFile = zone === 'output' && KEY_FILE.test(name)
  if (zone !== 'own' && !keyFile && !MAYBE_DOTENV.test(name)) return undefined
  const found = classifyName(zone === 'own' ? path : name)
  if (found.class === 'open' || (found.class === 'guarded' && found.kind !== 'credentials')) return undefined
  if (zone !== 'own' && !keyFile && found.kind !== 'dotenv') return undefined
  return { path, class: found.class, kind: found.kind ?? 'data' }
}

export const emptyListing = (): Listing => ({
  subfolders: [],
  named: [],
  guarded: [],
  others: [],
  size: 0,
  hasGit: false,
  plain: false,
})

export function listFolder(absolute: string, path: string, zone: Zone): Listing {
  const listing = emptyListing()
  let entries: Dirent[]
  try {
    // The dot needs the right to enter the folder, without which its files could not be examined.
    entries = readdirSync(`${absolute}/.`, { withFileTypes: true })
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return listing
    if (hasCode(error, 'EACCES', 'EPERM', 'ENAMETOOLONG')) return { ...listing, blind: 'unreadable' }
    throw error
  }
  const isBadName = (name: string) => name.includes('\uFFFD') && hasBadName(`${absolute}/${name}`)
  let filesExamined = false
  for (const entry of entries) {
    const { name } = entry
    if (name === '.git') {
      listing.hasGit = true
    } else if (entry.isDirectory()) {
      if (isBadName(name)) listing.blind = 'bad-name'
      else listing.subfolders.push(name)
    } else if (zone !== 'dependencies' || MAYBE_DOTENV.test(name)) {
      filesExamined = true
      const child = childPath(path, name)
      const named = sensitiveName(child, name, zone) ?? sensitiveLink(entry, child, zone)
      if (zone === 'own' && classifyName(child).class === 'guarded') listing.guarded.push(child)
      // Two such names may decode alike, and only one could be inspected.
      if (isBadName(name) && (named || listing.others.includes(name))) listing.blind = 'bad-name'
      else if (named) listing.named.push(named)
      else if (zone === 'own' && entry.isFile()) listing.others.push(name)
    }
  }
  listing.size = entries.length
  listing.plain = zone === 'dependencies' && !filesExamined && !listing.hasGit && !listing.blind
  return listing
}

/** A link such as `secrets` may lead to a folder, which is sealed through what is under it. */
function sensitiveLink(entry: Dirent, path: string, zone: Zone): NamedFile | undefined {
  const under = entry.isSymbolicLink() ? sensitiveName(`${path}/-`, '-', zone) : undefined
  return under && { ...under, path }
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
