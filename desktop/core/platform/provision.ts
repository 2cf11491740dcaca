import { basename } from 'node:path'
import { ProvisionReply } from '../../../shared-schema/platform.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Host, Place } from '../base/host.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { sharedWith, sharingWarning } from './copies.ts'
import { EMULATOR_NAME } from './local/protocol.ts'
import type { Platform } from './platform.ts'
import { readProjectId, withProjectId } from './project-identity.ts'
import { findTenantId, platformValues, tenantValues } from './project-tenant.ts'

export type Provisioned =
  | { saved: true; names: string[]; local: boolean; warnings: Localized[] }
  | { saved: false; conflicts: string[] }

export interface ProvisionParts {
  host: Host
  place: Place
  secrets: ProjectSecrets
  platform: Platform
}

interface ProvisionOptions {
  /** Asked before values that `.env` already has are replaced. */
  mayReplace(names: string[]): Promise<boolean> | boolean
  /** Gives the folder a new project id, and so a new tenant. The old tenant stays as it is. */
  ownTenant?: boolean
  signal?: AbortSignal
}

/** Gets the project its tenant, and writes the tenant's public values to `.env`. */
export async function provisionAuth(parts: ProvisionParts, options: ProvisionOptions): Promise<Provisioned> {
  const { host, place, secrets } = parts
  const allowed = new Set<string>()
  /** The names that the user does not let these values replace. `.env` can change while they think. */
  async function refused(values: Record<string, string>): Promise<string[] | undefined> {
    for (;;) {
      const conflicts = await secrets.conflicts(values)
      if (conflicts.every((name) => allowed.has(name))) return undefined
      if (!(await options.mayReplace(conflicts))) return conflicts
      for (const name of conflicts) allowed.add(name)
    }
  }

  // Asked before a tenant is made, so that a no leaves none behind.
  const early = await refused(await valuesOfNewTenant(parts, options))
  if (early) return { saved: false, conflicts: early }
  const { values, local } = await fetchValues(parts, options)
  const conflicts = await refused(values)
  if (conflicts) return { saved: false, conflicts }

  options.signal?.throwIfAborted()
  const others = sharedWith(host, place.root)
  const { warnings } = await secrets.savePublic(local ? values : { ...values, [EMULATOR_NAME]: null })
  const sharing = others.length ? [sharingWarning(others)] : []
  return { saved: true, names: Object.keys(values), local, warnings: [...warnings, ...sharing] }
}

/** What a new tenant would put over the values in `.env`. Nothing if the project has its tenant, or `.env` no value. */
async function valuesOfNewTenant(
  { place, platform, secrets }: ProvisionParts,
  { ownTenant, signal }: ProvisionOptions,
): Promise<Record<string, string>> {
  const names = await secrets.names()
  if (!names.some((name) => name === EMULATOR_NAME || Object.hasOwn(ProvisionReply.shape, name))) return {}
  const projectId = readProjectId(place.root)
  const client = await platform.client(signal)
  // Listing needs Google, as creating does. If it fails, a repeat may still work, and anything else reports the cause.
  const isNew =
    !projectId ||
    ownTenant ||
    (await findTenantId(client, projectId, signal).then(
      (id) => !id,
      () => false,
    ))
  if (!isNew) return {}
  await client.requireSignIn()
  const { [EMULATOR_NAME]: emulator, ...values } = await platformValues(client)
  return { ...values, ...tenantValues(), ...(emulator && { [EMULATOR_NAME]: emulator }) }
}

function fetchValues({ place, platform }: ProvisionParts, { ownTenant = false, signal }: ProvisionOptions) {
  const projectName = basename(place.root) || 'project'
  return withProjectId(place, ownTenant, async (projectId) => {
    const client = await platform.client(signal)
    const body = { provider: 'gip', projectId, projectName }
    // The schema keeps six names and drops the rest, so a worker cannot plant NODE_OPTIONS.
    const values = await client.request('/v1/provision-auth', ProvisionReply, { body, signal })
    const { emulatorUrl } = await client.config()
    return {
      values: emulatorUrl ? { ...values, [EMULATOR_NAME]: emulatorUrl } : values,
      local: !!emulatorUrl,
    }
  })
}
