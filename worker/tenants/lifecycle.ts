// D1 says what state a tenant is in, and Google is brought in line afterwards. `synced` is 0 in between, so
// the job can finish what a failure cut short.
import type { TenantAction } from '../../shared-schema/tenants.ts'
import { errorFields, log } from '../log.ts'
import { isRefusal, isUnclear, Refusal } from '../refusal.ts'
import type { Scope } from '../scope.ts'
import { changeRow, findTenant, type MadeRow, type Row } from './rows.ts'

const RESTORABLE_MS = 7 * 24 * 60 * 60_000

const NOT_DELETED = { restore_to: null, deleted_by: null, purge_at: null }

/** What an action changes; nothing if it was done already. */
function plan(
  { actor }: Scope,
  row: MadeRow,
  action: TenantAction,
  asOwner: boolean,
): Partial<Row> | undefined {
  const { state, tenant_id: subject } = row
  if (state === 'deleted') {
    const own = row.deleted_by === actor.uid
    // An admin's delete replaces the owner's, so that the owner can no longer undo it.
    if (action === 'delete') return own || asOwner ? undefined : { deleted_by: actor.uid }
    if (asOwner && !own) throw new Refusal('admin-only', { subject })
    if (action === 'restore') return { ...NOT_DELETED, state: row.restore_to ?? 'active' }
    throw new Refusal('tenant-deleted', { subject })
  }
  if (state !== 'active' && state !== 'disabled') throw new Refusal('tenant-purged', { subject })
  if (action === 'restore') return undefined
  if (action === 'delete') {
    return {
      state: 'deleted',
      restore_to: state,
      deleted_by: actor.uid,
      purge_at: Date.now() + RESTORABLE_MS,
    }
  }
  const wanted = action === 'enable' ? 'active' : 'disabled'
  return wanted === state ? undefined : { state: wanted }
}

/**
 * Tells Google the row's state, and returns the row as it then is. With `alone` false, an earlier call may
 * still be on its way and land after this one, so the job sends the state once more.
 */
export async function sync(scope: Scope, row: MadeRow, alone = true): Promise<MadeRow> {
  const { tenants } = scope.google
  const mark = (synced: boolean) =>
    scope.db
      .prepare('UPDATE tenants SET synced = (? AND revision = ?) WHERE id = ? RETURNING *')
      .bind(Number(synced), row.revision, row.id)
      .first<MadeRow>()
  try {
    if (row.state === 'purged') await tenants.remove(row.tenant_id)
    else await tenants.setDisabled(row.tenant_id, row.state !== 'active')
  } catch (error) {
    // Someone deleted it in Google's console. Recording that lets the project get a new one.
    if (isRefusal(error, 'tenant-purged')) {
      await changeRow(
        scope,
        row,
        { ...NOT_DELETED, state: 'purged', synced: 1 },
        { action: 'tenant.missing' },
      )
    } else {
      await mark(false)
    }
    throw error
  }
  const current = (await mark(alone)) ?? row
  // The row has changed meanwhile, and this call may have overtaken the newer one.
  return current.revision === row.revision ? current : sync(scope, current)
}

/** Repeating an action is harmless. With `owner`, it acts with an owner's rights and not an admin's. */
export async function act(
  scope: Scope,
  tenantId: string,
  action: TenantAction,
  owner?: string,
): Promise<MadeRow> {
  const row = await findTenant(scope, tenantId, owner)
  const values = plan(scope, row, action, owner !== undefined)
  const changed = values
    ? await changeRow(scope, row, { ...values, synced: 0 }, { action: `tenant.${action}` })
    : row
  if (!changed) return act(scope, tenantId, action, owner)
  return confirmedByGoogle(scope, tenantId, sync(scope, changed, !values || row.synced === 1))
}

/** Waits for Google to take a change that D1 has. If its answer is lost, the caller is told that the job goes on. */
export async function confirmedByGoogle<Result>(
  scope: Scope,
  tenantId: string,
  syncing: Promise<Result>,
): Promise<Result> {
  try {
    return await syncing
  } catch (error) {
    if (!isUnclear(error)) throw error
    log('warn', 'sync failed', scope.requestId, { tenantId, ...errorFields(error) })
    throw new Refusal('change-pending', { subject: tenantId })
  }
}

/** The row changes before Google is asked, so a restore either comes first or is refused. */
export async function purge(scope: Scope, row: MadeRow): Promise<void> {
  const purged = await changeRow(
    scope,
    row,
    { ...NOT_DELETED, state: 'purged', synced: 0 },
    { action: 'tenant.purge' },
  )
  if (purged) await sync(scope, purged)
}

/** The id of a tenant that Google still has. The emulator would make a purged one anew on any access. */
export async function existingTenant(scope: Scope, tenantId: string, owner?: string): Promise<string> {
  const row = await findTenant(scope, tenantId, owner)
  if (row.state === 'purged') throw new Refusal('tenant-purged', { subject: tenantId })
  return row.tenant_id
}

/** The id of the owner's tenant, if it is neither disabled nor deleted. */
export async function activeTenant(scope: Scope, tenantId: string, owner: string): Promise<string> {
  const { state } = await findTenant(scope, tenantId, owner)
  if (state === 'active') return tenantId
  const code = state === 'disabled' || state === 'deleted' ? (`tenant-${state}` as const) : 'tenant-purged'
  throw new Refusal(code, { subject: tenantId })
}
