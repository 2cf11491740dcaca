import { randomUUID } from 'node:crypto'
import { lstatSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod'
import { CofreError, messageOf } from '../base/errors.ts'
import type { Place } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import { lock } from '../base/lock.ts'
import { replaceFile } from '../base/write-file.ts'

/** How long another process's provisioning is waited for. */
const WAIT_MS = 120_000

const Identity = z.object({ version: z.literal(1).default(1), projectId: z.uuid() })
const MAX_BYTES = 64 * 1024

const identityFile = (root: string): string => join(root, '.cofre', 'project.json')
const storeAt = (path: string) => new JsonStore(path, Identity, { version: 1, projectId: randomUUID() })

/** The id in `.cofre/project.json`, which ties a project to its tenant wherever the folder moves. */
export function readProjectId(root: string): string | undefined {
  const path = identityFile(root)
  const folder = lstatSync(dirname(path), { throwIfNoEntry: false })
  if (!folder) return undefined
  if (!folder.isDirectory()) throw notPlain(dirname(path))
  const file = lstatSync(path, { throwIfNoEntry: false })
  if (!file) return undefined
  if (!file.isFile() || file.size > MAX_BYTES) throw notPlain(path)
  return storeAt(path).read().projectId
}

/**
 * Runs `provision` with the project's id or, with `renew`, with one that replaces it. A new id enters the project only
 * once it has a tenant. Until then it waits in the data folder, so that a try after a lost reply asks for the same one.
 */
export async function withProjectId<T>(
  place: Place,
  renew: boolean,
  provision: (id: string) => Promise<T>,
): Promise<T> {
  const known = readProjectId(place.root)
  if (known && !renew) return provision(known)
  const madeMeanwhile = (id = readProjectId(place.root)) => (id === known ? undefined : id)

  const pending = storeAt(join(place.dataDir, 'pending-project.json'))
  mkdirSync(place.dataDir, { recursive: true, mode: 0o700 })
  const release = await lock(`${pending.path}.lock`, WAIT_MS)
  try {
    // After a crash the pending id may be the one that the project already has, which is no new one.
    if (pending.read().projectId === known) rmSync(pending.path)
    const id = madeMeanwhile() ?? pending.update((identity) => identity).projectId
    const result = await provision(id)
    // A Cofre with another data folder does not share the lock, and may have been first.
    const kept = madeMeanwhile() ?? keep(place, id)
    rmSync(pending.path, { force: true })
    return kept === id ? result : await provision(kept)
  } finally {
    release()
  }
}

function keep(place: Place, projectId: string): string {
  const path = identityFile(place.root)
  try {
    mkdirSync(dirname(path), { recursive: true })
    replaceFile(path, `${JSON.stringify({ version: 1, projectId }, null, 2)}\n`)
    return projectId
  } catch (cause) {
    throw new CofreError({
      en: `${path} could not be written (${messageOf(cause)}).`,
      pt: `Não foi possível gravar ${path} (${messageOf(cause)}).`,
    })
  }
}

const notPlain = (path: string): CofreError =>
  new CofreError({
    en: `${path} is a link, or something else that Cofre did not make. Move it away and try again.`,
    pt: `${path} é um link ou outra coisa que o Cofre não criou. Tire-o de lá e tente de novo.`,
  })
