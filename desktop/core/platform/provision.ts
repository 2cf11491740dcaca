import { basename } from 'node:path'
import { ProvisionReply } from '../../../shared-schema/platform.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Place } from '../base/host.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { EMULATOR_NAME } from './local/protocol.ts'
import type { Platform } from './platform.ts'
import { withProjectId } from './project-identity.ts'

export type Provisioned =
  | { saved: true; names: string[]; local: boolean; warnings: Localized[] }
  | { saved: false; conflicts: string[] }

interface ProvisionParts {
  place: Place
  secrets: ProjectSecrets
  platform: Platform
}

interface ProvisionOptions {
  /** Asked before values that `.env` already has are replaced. */
  mayReplace(names: string[]): Promise<boolean> | boolean
  signal?: AbortSignal
}

/** Gets the project its tenant, and writes the tenant's public values to `.env`. */
export async function provisionAuth(parts: ProvisionParts, options: ProvisionOptions): Promise<Provisioned> {
  const { values, local } = await fetchValues(parts, options.signal)
  // `.env` can change while the user thinks, so look again after each yes.
  const allowed = new Set<string>()
  for (;;) {
    const conflicts = await parts.secrets.conflicts(values)
    if (conflicts.every((name) => allowed.has(name))) break
    if (!(await options.mayReplace(conflicts))) return { saved: false, conflicts }
    for (const name of conflicts) allowed.add(name)
  }
  options.signal?.throwIfAborted()
  const { warnings } = await parts.secrets.savePublic(local ? values : { ...values, [EMULATOR_NAME]: null })
  return { saved: true, names: Object.keys(values), local, warnings }
}

function fetchValues({ place, platform }: ProvisionParts, signal: AbortSignal | undefined) {
  const projectName = basename(place.root) || 'project'
  return withProjectId(place, async (projectId) => {
    const client = await platform.client(signal)
    const body = { provider: 'gip', projectId, projectName }
    // The schema keeps six names and drops the rest, so a worker cannot plant NODE_OPTIONS.
    const values = await client.request('/v1/provision-auth', ProvisionReply, { body, signal })
    const { emulatorUrl } = await client.signInPlace()
    return {
      values: emulatorUrl ? { ...values, [EMULATOR_NAME]: emulatorUrl } : values,
      local: !!emulatorUrl,
    }
  })
}
