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
  const parts = path.slice(top.length + 1).split('/')
  return parts.slice(1).map((_, at) => `${top}/${parts.slice(0, at + 1).join('/')}`)
}
