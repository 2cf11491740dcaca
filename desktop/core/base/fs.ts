import { lstatSync, readFileSync, realpathSync, type Stats } from 'node:fs'

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`)

export function statOf(path: string): Stats | undefined {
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
  const stats = statOf(realPathOf(path) ?? path)
  return stats?.isFile() && stats.size < 4_000_000 ? readFileSync(path, 'utf8') : ''
}

/** Whether a file was changed or made at `time` or later. File times lag the clock by up to 20 ms. */
export const changedSince = (stats: Stats | undefined, time: number): boolean =>
  (stats?.ctimeMs ?? 0) >= time - 20
