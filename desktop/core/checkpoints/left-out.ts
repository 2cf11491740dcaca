import { basename, dirname, join } from 'node:path'
import type { Host } from '../base/host.ts'
import { zoneOf, zoneOfFile } from '../files/generated-folders.ts'

/** Past this, a tracked `vendor` would use up the room that a scan has for the project's own files. */
const MAX_TRACKED_FILES = 5000

export type LeftOut = (folder: string) => Promise<boolean>

/** How many files git tracks under each folder that lies in, or on the way to, build output. */
async function countTracked(host: Host, root: string): Promise<Map<string, number>> {
  const counts = new Map<string, number>()
  const { stdout } = await host.git(root, ['ls-files', '-z'])
  for (const file of stdout.toString().split('\0')) {
    if (zoneOfFile(file) !== 'output') continue
    for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
      counts.set(folder, (counts.get(folder) ?? 0) + 1)
  }
  return counts
}

/** Tells the folders that a scan does not enter. A `build` or `vendor` that git tracks is source. */
export function leftOutTest(host: Host, root: string): LeftOut {
  let tracked: Promise<Map<string, number>> | undefined
  return async (folder) => {
    if (['.git', '.cofre'].includes(basename(folder)) || join(root, folder) === host.home) return true
    const zone = zoneOf('own', folder)
    if (zone !== 'output') return zone === 'dependencies'
    const count = (await (tracked ??= countTracked(host, root).catch(() => new Map()))).get(folder)
    return !count || count > MAX_TRACKED_FILES
  }
}
