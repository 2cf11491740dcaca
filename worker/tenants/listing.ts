import type { OwnTenantQuery, Page, Tenant, TenantDetail, TenantQuery } from '../../shared-schema/tenants.ts'
import { errorFields, log } from '../log.ts'
import { equalTo, readPage } from '../paging.ts'
import type { Scope } from '../scope.ts'
import { wordsMatch } from '../search.ts'
import { type MadeRow, toTenant } from './rows.ts'

export function listTenants({ db }: Scope, query: TenantQuery): Promise<Page<Tenant>> {
  const { state } = query
  const search = query.search?.trim()
  if (search) {
    // A bound number arrives as a float, and FTS5 seeks only to an integer.
    const statement = db.prepare(
      `SELECT tenants.* FROM tenant_search CROSS JOIN tenants ON tenants.id = tenant_search.rowid
       WHERE tenant_search MATCH ?3 AND tenant_search.rowid < CAST(?1 AS INTEGER) AND tenants.state != 'abandoned'
       ORDER BY tenant_search.rowid DESC LIMIT ?2`,
    )
    return readPage(statement, query, [wordsMatch(search) + (state ? ` AND state : ${state}` : '')], toTenant)
  }
  const statement = db.prepare(
    `SELECT * FROM tenants WHERE id < ?1 AND state ${state ? '=' : '!='} ?3 ORDER BY id DESC LIMIT ?2`,
  )
  return readPage(statement, query, [state ?? 'abandoned'], toTenant)
}

export function listOwnTenants({ db, actor }: Scope, query: OwnTenantQuery): Promise<Page<Tenant>> {
  const [filter, ...values] = equalTo({ owner_uid: actor.uid, project_id: query.projectId?.toLowerCase() })
  const statement = db.prepare(
    `SELECT * FROM tenants WHERE id < ?1 ${filter} AND holds_slot = 1 ORDER BY id DESC LIMIT ?2`,
  )
  return readPage(statement, query, values, toTenant)
}

/** What D1 knows is worth showing even while Google does not answer. */
export async function describeTenant(scope: Scope, row: MadeRow): Promise<TenantDetail> {
  const tenant = { ...toTenant(row), signIn: null, blocked: null }
  if (row.state === 'purged') return tenant
  try {
    return { ...tenant, ...(await scope.google.tenants.settings(row.tenant_id)) }
  } catch (error) {
    log('warn', 'sign-in methods unknown', scope.requestId, {
      tenantId: row.tenant_id,
      ...errorFields(error),
    })
    return tenant
  }
}
