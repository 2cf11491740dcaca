// A project's data is filed under its path, so it has to follow a folder that has moved.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { CofreError } from './base/errors.ts'
import { reopen } from './base/folders.ts'
import { statOf } from './base/fs.ts'
import { parseJson } from './base/json.ts'
import { forgetProject, recentProjects, rememberProject } from './base/recent-projects.ts'
import { replaceFile } from './base/write-file.ts'
import type { Cofre } from './cofre.ts'
import { requireOwnFolder } from './files/folder-picker.ts'
import { locateProject, placeAt } from './project.ts'

const NOT_MISSING = {
  en: 'That project’s folder is not missing, so its sessions stay with it.',
  pt: 'A pasta desse projeto não sumiu, então as sessões continuam com ela.',
}
const AT_WORK = {
  en: 'A session is at work in that folder. Stop it, and try again.',
  pt: 'Há uma sessão trabalhando nessa pasta. Interrompa-a e tente de novo.',
}

/** Gives the sessions, checkpoints and choices of a missing project to the folder where it is now. */
export async function relocateProject(cofre: Cofre, id: string, folder: string): Promise<string> {
  const { host } = cofre
  const place = locateProject(host, folder)
  requireOwnFolder(host, place.root)
  if (place.id === id) return place.root
  const missing = recentProjects(host).find((project) => project.id === id && project.missing)
  if (!missing) throw new CofreError(NOT_MISSING, { kind: 'conflict' })
  if (cofre.project(place.root).sessions.running().length) throw new CofreError(AT_WORK, { kind: 'conflict' })

  await Promise.all([cofre.closeProject(id), cofre.closeProject(place.id)])
  const old = placeAt(host, missing.path)
  await (await import('./mcp/hand-over.ts')).handOverServers(host, old, place)
  if (existsSync(old.dataDir)) moveInto(old.dataDir, place.dataDir)
  // Only now, so that a move which was cut short can be repeated.
  rememberProject(host, place.root)
  forgetProject(host, id)
  return place.root
}

/** The user may have worked in the new folder already. Both are kept, and where they disagree the newer wins. */
function moveInto(from: string, to: string): void {
  const [older, newer] = [statOf(from), statOf(to)]
  if (!newer) return renameSync(from, to)
  if (older?.isDirectory() && newer.isDirectory()) {
    for (const name of readdirSync(reopen(from))) moveInto(join(from, name), join(reopen(to), name))
  } else if (from.endsWith('.json') && older?.isFile() && newer.isFile()) {
    const [a, b] = [from, to].map((path) => parseJson(readFileSync(path, 'utf8')))
    // Only Cofre's own stores have a version. The rest are files in commands' caches.
    if (isRecord(a) && isRecord(b) && typeof a.version === 'number' && a.version === b.version)
      replaceFile(to, `${JSON.stringify(merge(a, b), null, 2)}\n`)
  }
  rmSync(from, { recursive: true, force: true })
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** A project has one loan, and one MCP server, of each name. */
const isSameItem = (a: unknown, b: unknown): boolean =>
  isRecord(a) && isRecord(b) && 'name' in a ? a.name === b.name : isDeepStrictEqual(a, b)

function merge(older: unknown, newer: unknown): unknown {
  if (Array.isArray(older) && Array.isArray(newer))
    return [...older.filter((item) => !newer.some((other) => isSameItem(item, other))), ...newer]
  if (!isRecord(older) || !isRecord(newer)) return newer
  const merged = Object.entries(newer).map(([key, value]) => [key, merge(older[key], value)])
  return { ...older, ...Object.fromEntries(merged) }
}
