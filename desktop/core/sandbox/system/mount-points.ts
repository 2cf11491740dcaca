import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { foldersBetween, reopen } from '../../base/folders.ts'
import { isInside, realPathOf, statOf } from '../../base/fs.ts'
import { ownedName } from '../../base/owner.ts'
import type { Mount } from '../plan.ts'

function showsFile({ as, path, source = path }: Mount): boolean {
  return as !== 'empty' && as !== 'temporary' && Boolean(statOf(realPathOf(source) ?? source)?.isFile())
}

/** Makes sure of a real file or folder. Whatever else a command left there gets another name. */
function ensure(path: string, isFile: boolean): void {
  const stats = statOf(path)
  if (isFile ? stats?.isFile() : stats?.isDirectory()) return void reopen(path)
  if (stats) renameSync(path, `${path}.${ownedName()}`)
  if (isFile) writeFileSync(path, '', { flag: 'ax' })
  else mkdirSync(path, { recursive: true })
}

/**
 * Commands can write in the private home and temp folders, so a link left by one could steer the next one's
 * mounts. This makes the real folders that lead to each mount in them, and gives those folders to be pinned.
 * The first folder on the way to `work` is read-only, so that a write beside the project fails.
 */
export function makeMountPoints(given: Mount[], work: string): { mounts: Mount[]; pinned: string[] } {
  const shared = given.flatMap(({ path, as, source }) =>
    source && as !== 'denied' && statOf(source)?.isDirectory() ? [{ path, source }] : [],
  )
  const first = shared.flatMap(({ path }) => foldersBetween(path, work).slice(0, 1))
  const mounts = [...first.map((path): Mount => ({ path, as: 'empty' })), ...given]
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]))
  const pinned = new Set<string>()
  for (const { path: top, source } of shared) {
    for (const mount of byPath.values()) {
      if (mount.path === top || !isInside(top, mount.path)) continue
      const way = foldersBetween(top, mount.path)
      if (way.some((folder) => byPath.has(folder))) continue
      const inSource = (path: string) => join(reopen(source), path.slice(top.length))
      for (const folder of way) {
        ensure(inSource(folder), false)
        pinned.add(folder)
      }
      ensure(inSource(mount.path), showsFile(mount))
    }
  }
  return { mounts, pinned: [...pinned] }
}
