// A compiler that finds no error in a file that it never read has not checked that file.
import { type Dirent, readdirSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { zoneOf } from '../../files/generated-folders.ts'

const TYPESCRIPT = /\.[cm]?tsx?$/
const JAVASCRIPT = /\.[cm]?jsx?$/
const MAX_NAMED = 10

/** A folder that cannot be read, such as a database's volume, holds nothing to check. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

export function sourcesIn(root: string, folder: string, names = TYPESCRIPT): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (!entry.isDirectory()) return entry.isFile() && names.test(entry.name) ? [path] : []
    const isOwn = !entry.name.startsWith('.') && zoneOf('own', relative(root, path)) === 'own'
    return isOwn ? sourcesIn(root, path, names) : []
  })
}

/** What to add when the compilers read `compiled` and found `errors` problems in `target`. */
export function coverageNotes(root: string, target: string, compiled: Set<string>, errors: number): string[] {
  if (!statSync(target).isDirectory()) {
    const isUnsure = JAVASCRIPT.test(target) && compiled.has(target) && errors === 0
    return isUnsure
      ? ['TypeScript checks the types of JavaScript only with checkJs or a // @ts-check comment.']
      : []
  }
  const missed = sourcesIn(root, target).filter((file) => !compiled.has(file))
  if (!missed.length) return []
  const named = missed.slice(0, MAX_NAMED).map((file) => relative(root, file))
  const more = missed.length > MAX_NAMED ? ` and ${missed.length - MAX_NAMED} more` : ''
  return [`Not type-checked, since no tsconfig that ran includes them: ${named.join(', ')}${more}`]
}
