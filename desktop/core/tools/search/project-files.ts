import { join, relative } from 'node:path'
import { isInside } from '../../base/fs.ts'
import type { Paths } from '../../files/paths.ts'
import { listFiles, walkOptions } from './walk.ts'

/** Those of the project's `files` that are under a real folder, relative to it. */
export function filesUnder(folder: string, paths: Paths, files: string[]): string[] {
  return files
    .map((path) => join(paths.folders.root, path))
    .filter((path) => isInside(folder, path))
    .map((path) => relative(folder, path))
}

/** The names to list under a real folder: what git does not ignore, and sealed files even if it does. */
export async function namesUnder(paths: Paths, folder: string, signal?: AbortSignal): Promise<string[]> {
  const listed = await listFiles(folder, walkOptions(paths.folders), signal)
  const sensitive = paths.sensitive.map(({ path }) => path)
  const names = [...new Set([...listed, ...filesUnder(folder, paths, sensitive)])]
  const { data } = paths.folders
  return isInside(folder, data) ? names.filter((name) => !isInside(data, join(folder, name))) : names
}
