// An owner asks for a domain and an admin decides, since Google's list serves every tenant.
import type { Domain, DomainDecision, DomainQuery, DomainState } from '../../shared-schema/sign-in.ts'
import type { Page } from '../../shared-schema/tenants.ts'
import { auditEntry, type Condition } from '../audit.ts'
import { equalTo, readPage } from '../paging.ts'
import { Refusal } from '../refusal.ts'
import type { Scope } from '../scope.ts'
import { confirmedByGoogle } from '../tenants/lifecycle.ts'
import { syncDomains } from './sync.ts'

const MAX_PER_TENANT = 20

type Row = Omit<Domain, 'synced' | 'requestedAt'> & { id: number; synced: 0 | 1; requested_at: number }

const SELECT = `SELECT domains.*, tenant_id AS tenantId, project_name AS projectName, owner_email AS ownerEmail
                FROM domains CROSS JOIN tenants USING (tenant_id) WHERE holds_slot = 1`
const ONE = 'tenant_id = ? AND domain = ?'

const toDomain = (row: Row): Domain => ({
  ...row,
  synced: row.synced === 1,
  requestedAt: new Date(row.requested_at).toISOString(),
})

export function listDomains({ db }: Scope, query: DomainQuery, tenantId?: string): Promise<Page<Domain>> {
  const [filter, ...values] = equalTo({ 'domains.state': query.state, 'domains.tenant_id': tenantId })
  const statement = db.prepare(`${SELECT} AND domains.id < ?1 ${filter} ORDER BY domains.id DESC LIMIT ?2`)
  return readPage(statement, query, values, toDomain)
}

async function findDomain({ db }: Scope, tenantId: string, domain: string): Promise<Domain | undefined> {
  const row = await db.prepare(`${SELECT} AND ${ONE}`).bind(tenantId, domain).first<Row>()
  return row ? toDomain(row) : undefined
}

/** Asking again changes nothing, whatever was decided. */
export async function requestDomain(scope: Scope, tenantId: string, domain: string): Promise<Domain> {
  const { db } = scope
  const [isNew, ...values]: Condition = [
    `NOT EXISTS (SELECT 1 FROM domains WHERE ${ONE}) AND (SELECT count(*) FROM domains WHERE tenant_id = ?) < ?`,
    tenantId,
    domain,
    tenantId,
    MAX_PER_TENANT,
  ]
  await db.batch([
    auditEntry(scope, { action: 'domain.request', tenantId, detail: domain }, [isNew, ...values]),
    db
      .prepare(
        `INSERT INTO domains (tenant_id, domain, requested_at, state) SELECT ?, ?, ?, 'pending' WHERE ${isNew}`,
      )
      .bind(tenantId, domain, Date.now(), ...values),
  ])
  const requested = await findDomain(scope, tenantId, domain)
  if (!requested) throw new Refusal('too-many-domains', { subject: `${MAX_PER_TENANT}/${MAX_PER_TENANT}` })
  return requested
}

/** Declining an approved domain takes it off Google's list, unless another tenant has it approved. */
export async function decideDomain(
  scope: Scope,
  tenantId: string,
  domain: string,
  decision: DomainDecision,
): Promise<Domain> {
  const { db } = scope
  const state: DomainState = decision === 'approve' ? 'approved' : 'declined'
  const [differs, ...values]: Condition = [`${ONE} AND state != ?`, tenantId, domain, state]
  await db.batch([
    auditEntry(scope, { action: `domain.${decision}`, tenantId, detail: domain }, [
      `EXISTS (SELECT 1 FROM domains WHERE ${differs})`,
      ...values,
    ]),
    db.prepare(`UPDATE domains SET state = ?, synced = 0 WHERE ${differs}`).bind(state, ...values),
  ])
  await confirmedByGoogle(scope, tenantId, syncDomains(scope))
  const decided = await findDomain(scope, tenantId, domain)
  if (!decided) throw new Refusal('domain-not-found', { subject: domain })
  return decided
}

export async function withdrawDomain(scope: Scope, tenantId: string, domain: string): Promise<void> {
  const { db } = scope
  await db.batch([
    auditEntry(scope, { action: 'domain.withdraw', tenantId, detail: domain }, [
      `EXISTS (SELECT 1 FROM domains WHERE ${ONE})`,
      tenantId,
      domain,
    ]),
    db.prepare(`DELETE FROM domains WHERE ${ONE}`).bind(tenantId, domain),
  ])
  await confirmedByGoogle(scope, tenantId, syncDomains(scope))
}
