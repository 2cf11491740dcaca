import { lstatSync, realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'

/** Where a tool may change something: in these paths, relative to the project, or anywhere. */
export type Scope = string[] | 'all'

export const isOutside = (path: string): boolean => path === '..' || path.startsWith('../')

export const covers = (scope: string[], path: string): boolean =>
  scope.some((top) => path === top || path.startsWith(`${top}/`))

/** The real path of as much of `path` as exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
  }
}

function exists(path: string): boolean {
  try {
    return !!lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return true
  }
}

const firstMissing = (path: string): string => (exists(dirname(path)) ? path : firstMissing(dirname(path)))

/** What a file tool can change by naming these paths: each one, a link's target, and folders that it must make. */
export function scopeOf(root: string, paths: string[]): string[] {
  const touched = paths.flatMap((given) => {
    const path = resolve(root, given)
    const itself = join(realPath(dirname(path)), basename(path))
    return [itself, realPath(itself), firstMissing(itself)]
  })
  return [...new Set(touched.map((path) => relative(root, path)))].filter(Boolean)
}
