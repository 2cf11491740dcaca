import { existsSync, lstatSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { join } from 'node:path'

export const isInside = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/')

/** As `join`, for a normal `path` in a normal folder, which mostly needs none of its work. */
export const pathIn = (folder: string, path: string): string =>
  path && !path.startsWith('..') && folder !== '/' ? `${folder}/${path}` : join(folder, path)

export function statOf(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path)
  } catch {
    return undefined
  }
}

/** The text of a small regular file; empty for anything else, such as a pipe that would never end. */
export function readSmall(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined
  return stats?.isFile() && stats.size < 4_000_000 ? readFileSync(path, 'utf8') : ''
}

/** Whether a file was changed or made at `time` or later. File times lag the clock by up to 20 ms. */
export const changedSince = (stats: Stats | undefined, time: number): boolean =>
  (stats?.ctimeMs ?? 0) >= time - 20
