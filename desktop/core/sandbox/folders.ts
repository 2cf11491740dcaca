import { chmodSync, readdirSync } from 'node:fs'
import { hasCode } from '../base/errors.ts'
import { statOf } from '../base/fs.ts'

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES')) return []
    throw error
  }
}

/** A command can close a folder to its own user, so that Cofre would miss what it put there. */
export function reopen(folder: string): string {
  const stats = statOf(folder)
  const isOurs = stats?.isDirectory() && stats.uid === process.getuid?.()
  if (stats && isOurs && (stats.mode & 0o700) !== 0o700) chmodSync(folder, stats.mode | 0o700)
  return folder
}
