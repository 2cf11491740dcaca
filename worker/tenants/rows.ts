import type { ProblemCode } from '../../shared-schema/problems.ts'
import type { Tenant, TenantState } from '../../shared-schema/tenants.ts'
import { auditEntry, type Change } from '../audit.ts'
import { Refusal } from '../refusal.ts'
import type { Scope } from '../scope.ts'

/** A row of `tenants`; docs/deploy.md describes the columns. */
export interface Row {
  id: number
  owner_uid: string
  owner_email: string
  project_id: string
  project_name: string
  display_name: string
  tenant_id: string | null
  state: TenantState | 'abandoned'
  created_at: number
  attempts: number
  lease_until: number
  watch_until: number | null
  failure: ProblemCode | null
  revision: number
  synced: 0 | 1
  restore_to: 'active' | 'disabled' | null
  deleted_by: string | null
  purge_at: number | null
}

/** A row whose tenant Google has made. */
export type MadeRow = Row & { tenant_id: string }

export function toTenant(row: Row): Tenant {
  return {
    tenantId: row.tenant_id,
    ownerUid: row.owner_uid,
    ownerEmail: row.owner_email,
    projectId: row.project_id,
    projectName: row.project_name,
    state: row.state === 'abandoned' ? 'purged' : row.state,
    synced: row.synced === 1,
    createdAt: new Date(row.created_at).toISOString(),
    purgeAt: row.purge_at === null ? null : new Date(row.purge_at).toISOString(),
  }
}

/**
 * Every route reaches a tenant through here, so one that this deployment did not make is out of reach.
 * With `owner`, another user's tenant looks like none at all.
 */
export async function findTenant({ db }: Scope, tenantId: string, owner?: string): Promise<MadeRow> {
  const row = await db.prepare('SELECT * FROM tenants WHERE tenant_id = ?').bind(tenantId).first<MadeRow>()
  if (row && (owner === undefined || row.owner_uid === owner)) return row
  throw new Refusal('tenant-not-found', { subject: tenantId })
}

/**
 * Changes a row and logs it, both or neither. Returns nothing when someone else has changed the row since
 * it was read: D1 has no interactive transactions, so `revision` stands in for a lock.
 */
export async function changeRow<Changed extends Row>(
  scope: Scope,
  row: Changed,
  values: Partial<Row>,
  change: Pick<Change, 'action' | 'detail'>,
): Promise<Changed | undefined> {
  const unchanged = 'id = ? AND revision = ?'
  const assignments = Object.keys(values).map((column) => `${column} = ?`)
  const [, updated] = await scope.db.batch<Changed>([
    auditEntry(
      scope,
      { ...change, tenantId: values.tenant_id ?? row.tenant_id, displayName: row.display_name },
      [`EXISTS (SELECT 1 FROM tenants WHERE ${unchanged})`, row.id, row.revision],
    ),
    scope.db
      .prepare(
        `UPDATE tenants SET ${assignments.join(', ')}, revision = revision + 1 WHERE ${unchanged} RETURNING *`,
      )
      .bind(...Object.values(values), row.id, row.revision),
  ])
  return updated?.results[0]
}
