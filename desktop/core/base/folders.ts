import { chmodSync, readdirSync } from 'node:fs'
import { hasCode } from './errors.ts'
import { isInside, statOf } from './fs.ts'

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES')) return []
    throw error
  }
}

/** Gives the owner back its access to a folder: a command could `chmod 000` one to hide what it put there. */
export function reopen(folder: string): string {
  const stats = statOf(folder)
  const isOurs = stats?.isDirectory() && stats.uid === process.getuid?.()
  if (stats && isOurs && (stats.mode & 0o700) !== 0o700) chmodSync(folder, stats.mode | 0o700)
  return folder
}

/** The folders between `top` and `path`, neither included. */
export function foldersBetween(top: string, path: string): string[] {
  if (!isInside(top, path)) return []
  const folders = []
  for (let end = path.indexOf('/', top.length + 1); end > 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end))
  return folders
}
