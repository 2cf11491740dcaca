import { lstatSync, readlinkSync, type Stats } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { hasCode } from '../base/errors.ts'

const MAX_LINKS = 40

/** Where a path leads. All paths here are absolute. */
export interface Location {
  /** With every link followed, even one that leads to nothing yet. */
  real: string
  /** What a move or a delete acts on: the last link is not followed. */
  entry: string
  /** Every name that the file went by on the way, from the given one to `real`. */
  names: string[]
  /** Of `real`; undefined if nothing is there. */
  stats: Stats | undefined
}

/** Undefined for a path that could not be opened either. Unlike `statOf`, it throws on any other failure. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', 'EACCES', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'))
      return undefined
    throw error
  }
}

const partsOf = (path: string) => path.split('/').filter((part) => part && part !== '.')

/** Walks a path as the kernel does, from the real folder `from`. A loop of links ends at a link. */
export function locate(from: string, path: string): Location {
  const names = [resolve(from, path)]
  const ahead = partsOf(path)
  let real = isAbsolute(path) ? '/' : from
  let entry: string | undefined
  let links = 0
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    real = join(real, part)
    if (!ahead.length) entry ??= real
    if (!statsOf(real)?.isSymbolicLink()) continue
    if (++links > MAX_LINKS) break
    names.push(join(real, ...ahead))
    const target = readlinkSync(real)
    ahead.unshift(...partsOf(target))
    real = isAbsolute(target) ? '/' : dirname(real)
  }
  return { real, entry: entry ?? real, names: [...new Set([...names, real])], stats: statsOf(real) }
}
