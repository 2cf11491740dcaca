import type { AuditEntry, AuditQuery, Page } from '../shared-schema/tenants.ts'
import { equalTo, readPage } from './paging.ts'
import { isUnclear } from './refusal.ts'
import type { Scope } from './scope.ts'
import { wordsMatch } from './search.ts'

const DAY_MS = 24 * 60 * 60_000

/** Entries pruned in one run, which keeps the statement well within D1's time limit. */
const PRUNED_AT_ONCE = 5000

export interface Change {
  action: string
  tenantId?: string | null
  /** Finds the project to name while it has no tenant id. */
  displayName?: string
  /** Whose account or quota changes. */
  userEmail?: string | null | undefined
  detail?: string
}

/** A condition in SQL, with a value for each `?`. */
export type Condition = [sql: string, ...values: unknown[]]

/** The statement that logs a change, to run in one batch with the change itself. */
export function auditEntry(
  { db, actor, requestId }: Scope,
  { action, tenantId = null, displayName, userEmail, detail }: Change,
  [condition, ...values]: Condition = ['1'],
  outcome: AuditEntry['outcome'] = 'done',
): D1PreparedStatement {
  return db
    .prepare(
      `INSERT INTO audit
         (at, actor, actor_email, action, tenant_id, user_email, detail, outcome, request_id, project_name, owner_email)
       SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, project_name, owner_email
       FROM (SELECT 1) LEFT JOIN tenants ON ${displayName ? 'display_name' : 'tenant_id'} = ?
       WHERE ${condition} RETURNING id`,
    )
    .bind(
      Date.now(),
      actor.uid,
      actor.email,
      action,
      tenantId,
      userEmail ?? null,
      detail ?? null,
      outcome,
      requestId,
      displayName ?? tenantId,
      ...values,
    )
}

/** Makes a change at Google. It is logged first, so that a lost reply cannot hide it. */
export async function audited<Result>(
  scope: Scope,
  change: Change,
  work: () => Promise<Result>,
): Promise<Result> {
  const id = await auditEntry(scope, change, ['1'], 'unknown').first<number>('id')
  const close = (outcome: AuditEntry['outcome']) =>
    scope.db.prepare('UPDATE audit SET outcome = ? WHERE id = ?').bind(outcome, id).run()
  try {
    const result = await work()
    await close('done')
    return result
  } catch (error) {
    if (!isUnclear(error)) await close('failed')
    throw error
  }
}

export function readAudit({ db }: Scope, query: AuditQuery): Promise<Page<AuditEntry>> {
  const { tenantId, action, outcome, search } = query
  const match = search && wordsMatch(search)
  const [filter, ...values] = equalTo({ tenant_id: tenantId, action, outcome, audit_search: match })
  // In FTS5, `table = ?` is a MATCH. A bound number arrives as a float, and it seeks only to an integer.
  const [source, id] = match
    ? ['audit_search CROSS JOIN audit ON audit.id = audit_search.rowid', 'audit_search.rowid']
    : ['audit', 'id']
  const statement = db.prepare(
    `SELECT id, at, actor, actor_email AS actorEmail, action, tenant_id AS tenantId, project_name AS projectName,
            owner_email AS ownerEmail, user_email AS userEmail, detail, outcome, request_id AS requestId
     FROM ${source} WHERE ${id} < CAST(?1 AS INTEGER) ${filter} ORDER BY ${id} DESC LIMIT ?2`,
  )
  const toEntry = (row: Omit<AuditEntry, 'at'> & { at: number }) => ({
    ...row,
    at: new Date(row.at).toISOString(),
  })
  return readPage(statement, query, values, toEntry)
}

/** Deletes the oldest entries that are past their time, and counts them. */
export async function pruneAudit({ db, config }: Scope, now: number): Promise<number> {
  if (config.AUDIT_RETENTION_DAYS === 0) return 0
  const { results } = await db
    .prepare(
      'DELETE FROM audit WHERE id IN (SELECT id FROM audit WHERE at < ? ORDER BY at LIMIT ?) RETURNING id',
    )
    .bind(now - config.AUDIT_RETENTION_DAYS * DAY_MS, PRUNED_AT_ONCE)
    .all()
  return results.length
}
