import { closeSync, futimesSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { statOf } from '../base/fs.ts'

/** A repository's index as it stood at one moment. */
export interface IndexFile {
  bytes: Buffer
  /** Git rereads any file that is as new as the index, so whatever stands in for it must be no newer. */
  modified: Date
}

export function readIndex(gitDir: string): IndexFile | undefined {
  const path = join(gitDir, 'index')
  const stats = statOf(path)
  if (!stats?.isFile()) return undefined
  return { bytes: readFileSync(path), modified: new Date(Math.floor(stats.mtimeMs)) }
}

/** Replaces the index under git's own lock, unless it is busy or no longer `from`. Tells whether it did. */
export function swapIndex(gitDir: string, from: Buffer, to: Buffer): boolean {
  const [path, lock] = [join(gitDir, 'index'), join(gitDir, 'index.lock')]
  let file: number | undefined
  try {
    file = openSync(lock, 'wx')
    const now = readIndex(gitDir)
    if (now?.bytes.equals(from)) {
      writeFileSync(file, to)
      futimesSync(file, now.modified, now.modified)
      renameSync(lock, path)
      return true
    }
  } catch {
    // The caller has git do it instead.
  } finally {
    if (file !== undefined) closeSync(file)
  }
  if (file !== undefined) rmSync(lock, { force: true })
  return false
}
