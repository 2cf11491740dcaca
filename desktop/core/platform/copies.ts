// A copied folder has the original's project id, and so its tenant and users.
import { join } from 'node:path'
import * as z from 'zod'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Host } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import { readProjectId } from './project-identity.ts'

/** The project id of each folder that had it first, or that the user lets share it. */
const Holders = z.object({ version: z.literal(1), folders: z.record(z.string(), z.string()) })

const holders = (host: Host) =>
  new JsonStore<z.infer<typeof Holders>>(join(host.home, 'project-ids.json'), Holders, {
    version: 1,
    folders: {},
  })

function hasId(root: string, projectId: string): boolean {
  try {
    return readProjectId(root) === projectId
  } catch {
    // A fault in another project's file is reported when that project is used.
    return false
  }
}

/** Records that a folder may use the id that it has. */
export function acceptProjectId(host: Host, root: string): void {
  const projectId = readProjectId(root)
  if (!projectId) return
  holders(host).update((stored) => ({ ...stored, folders: { ...stored.folders, [root]: projectId } }))
}

/** The other folders that have this one's id. A folder that is found alone with it is the original from then on. */
export function sharedWith(host: Host, root: string): string[] {
  const projectId = readProjectId(root)
  const { folders } = holders(host).read()
  if (!projectId || folders[root] === projectId) return []
  const known = new Set([...Object.keys(folders), ...host.settings.read().projects])
  const others = [...known].filter((other) => other !== root && hasId(other, projectId))
  if (!others.length) acceptProjectId(host, root)
  return others
}

export const sharingWarning = (others: string[]): Localized => ({
  en: `This folder shares its tenant, and so its users, with ${others.join(', ')}. For a tenant of its own, use the Credentials panel or \`cofre auth setup --own-tenant\`.`,
  pt: `Esta pasta compartilha o tenant, e portanto os usuários, com ${others.join(', ')}. Para ter um tenant próprio, use o painel Credenciais ou \`cofre auth setup --own-tenant\`.`,
})
