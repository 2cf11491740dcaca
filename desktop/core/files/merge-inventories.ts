import { join, relative } from 'node:path'
import type { Inventory } from './file-index.ts'

/**
 * One inventory from that of a project, at `root`, and that of a folder around it, at `top`.
 * Its paths are relative to the project, so those around it start with `..`.
 */
export function mergeInventories(
  own: Inventory,
  outer: Inventory,
  { root, top }: { root: string; top: string },
): Inventory {
  const rebase = (path: string) => relative(root, join(top, path))
  const around = <T extends { path: string }>(entries: readonly T[]) =>
    entries.map((entry) => ({ ...entry, path: rebase(entry.path) }))
  const known = new Set(own.files.map(({ path }) => path))
  const files = around(outer.files)
    .filter(({ path, aliasOf }) => path.startsWith('../') || (aliasOf && !known.has(path)))
    .map((file) => (file.aliasOf ? { ...file, aliasOf: rebase(file.aliasOf) } : file))
  return {
    files: [...own.files, ...files],
    repositories: outer.repositories.map(rebase),
    blind: around(outer.blind),
    links: own.links,
  }
}
