import type { ProvisionReply } from '../../../shared-schema/platform.ts'
import { TenantPage } from '../../../shared-schema/tenants.ts'
import { EMULATOR_NAME } from './local/protocol.ts'
import type { WorkerClient } from './worker-client.ts'

/** The id of the tenant that the user has for a project, if any. It never makes one. */
export async function findTenantId(
  client: WorkerClient,
  projectId: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  let cursor: string | undefined
  do {
    // An older worker ignores `projectId`, and sends all the user's tenants.
    const query = { projectId, cursor, limit: 200 }
    const { items, next } = await client.request('/v1/tenants', TenantPage, { query, signal })
    const found = items.find((tenant) => tenant.projectId === projectId.toLowerCase())
    if (found) return found.tenantId ?? undefined
    cursor = next !== cursor && items.length ? (next ?? undefined) : undefined
  } while (cursor)
  return undefined
}

/** The values of `.env` that are the same for every tenant of a platform. An empty one must not be set. */
export async function platformValues(client: WorkerClient): Promise<Record<string, string>> {
  const { apiKey, authDomain, projectId, emulatorUrl = '' } = await client.config()
  return {
    VITE_FIREBASE_API_KEY: apiKey,
    VITE_FIREBASE_AUTH_DOMAIN: authDomain,
    VITE_FIREBASE_PROJECT_ID: projectId,
    GCP_PROJECT_ID: projectId,
    [EMULATOR_NAME]: emulatorUrl,
  }
}

/** The values of `.env` that name the tenant. With no id they are empty, and so conflict with any that `.env` has. */
export const tenantValues = (tenantId = ''): Partial<ProvisionReply> => ({
  VITE_FIREBASE_TENANT_ID: tenantId,
  GIP_TENANT_ID: tenantId,
})
