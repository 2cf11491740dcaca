import { join } from 'node:path'
import * as z from 'zod'
import { JsonStore } from '../../base/json-store.ts'

const User = z.looseObject({ localId: z.string() })
const Tenant = z.looseObject({ tenantId: z.string() })
type User = z.infer<typeof User>
type Tenant = z.infer<typeof Tenant>

const Snapshot = z.object({
  version: z.literal(1),
  users: z.array(User),
  tenants: z.array(z.object({ settings: Tenant, users: z.array(User) })),
})
type Snapshot = z.infer<typeof Snapshot>

interface Accounts {
  queryUsers(filter: object, options: object): User[]
  overwriteUserWithLocalId(localId: string, user: User): unknown
}

/** What Cofre uses of `AgentProjectState` in firebase-tools, whose version is pinned. */
export interface ProjectState extends Accounts {
  listTenants(): Tenant[]
  getTenantProject(tenantId: string): Accounts
  createTenantWithTenantId(tenantId: string, settings: Tenant): unknown
  getBlockingFunctionUri(): string | undefined
}

/**
 * Fills the emulator from disk, and returns the way to save it again. Its own export runs only when
 * asked, and leaves out tenants' settings: a disabled tenant would come back enabled.
 */
export function persist(state: ProjectState, folder: string): () => void {
  const path = join(folder, 'accounts.json')
  const store = new JsonStore<Snapshot>(path, Snapshot, { version: 1, users: [], tenants: [] })
  const kept = store.read()
  restoreUsers(state, kept.users)
  for (const { settings, users } of kept.tenants) {
    state.createTenantWithTenantId(settings.tenantId, settings)
    restoreUsers(state.getTenantProject(settings.tenantId), users)
  }

  let saved = ''
  return () => {
    const snapshot: Snapshot = {
      version: 1,
      users: state.queryUsers({}, {}),
      tenants: state.listTenants().map((settings) => ({
        settings,
        users: state.getTenantProject(settings.tenantId).queryUsers({}, {}),
      })),
    }
    const text = JSON.stringify(snapshot)
    if (text !== saved) store.update(() => snapshot)
    saved = text
  }
}

function restoreUsers(accounts: Accounts, users: User[]): void {
  for (const user of users) accounts.overwriteUserWithLocalId(user.localId, user)
}
