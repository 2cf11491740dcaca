// A project's row exists before its tenant does. The row is unique, and its lease lets one caller at a time
// talk to Google.
import type { ProvisionRequest } from '../../shared-schema/platform.ts'
import { auditEntry } from '../audit.ts'
import { readQuota } from '../quotas.ts'
import { Refusal } from '../refusal.ts'
import type { Scope } from '../scope.ts'
import { displayName } from './display-name.ts'
import type { Row } from './rows.ts'

/** How long after a create the job keeps looking for tenants that it made late, or twice. */
const WATCH_MS = 60 * 60_000

const selectProject = ({ db, actor }: Scope, projectId: string) =>
  db
    .prepare('SELECT * FROM tenants WHERE owner_uid = ? AND project_id = ? AND holds_slot = 1')
    .bind(actor.uid, projectId.toLowerCase())

export const findProject = (scope: Scope, projectId: string): Promise<Row | null> =>
  selectProject(scope, projectId).first<Row>()

/** The project's row, new unless another caller came first. One statement checks both quotas and inserts. */
export async function reserve(scope: Scope, { projectId, projectName }: ProvisionRequest): Promise<Row> {
  const { db, config, actor } = scope
  const name = displayName(projectName)
  const [, , selected] = await db.batch<Row>([
    db
      .prepare(
        `INSERT INTO tenants (owner_uid, owner_email, project_id, project_name, display_name, created_at, state)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, 'pending'
         WHERE (SELECT count(*) FROM tenants WHERE owner_uid = ?1 AND holds_slot = 1)
               < coalesce((SELECT max_tenants FROM quotas WHERE uid = ?1), ?7)
           AND (SELECT tenants FROM platform) < ?8
         ON CONFLICT DO NOTHING`,
      )
      .bind(
        actor.uid,
        actor.email,
        projectId.toLowerCase(),
        projectName.normalize(),
        name,
        Date.now(),
        config.USER_TENANT_QUOTA,
        config.TOTAL_TENANT_QUOTA,
      ),
    auditEntry(scope, { action: 'tenant.reserve', displayName: name, detail: name }, [
      'EXISTS (SELECT 1 FROM tenants WHERE display_name = ?)',
      name,
    ]),
    selectProject(scope, projectId),
  ])
  const row = selected?.results[0]
  if (row) return row
  const { used, limit } = await readQuota(scope, actor.uid)
  throw used >= limit
    ? new Refusal('user-quota', { subject: `${used}/${limit}` })
    : new Refusal('platform-quota')
}

/** The row with its lease, if no lease runs at `now`. */
export function takeLease({ db, config }: Scope, row: Row, now = Date.now()): Promise<Row | null> {
  // An attempt is a search, a create and another search.
  const leaseUntil = Date.now() + 4 * config.GOOGLE_TIMEOUT_MS
  return db
    .prepare(
      `UPDATE tenants SET lease_until = ?, watch_until = ?, attempts = attempts + 1
       WHERE id = ? AND state = 'pending' AND lease_until <= ? RETURNING *`,
    )
    .bind(leaseUntil, leaseUntil + WATCH_MS, row.id, now)
    .first<Row>()
}

/** Ends the lease at `at`, unless it has run out and passed to someone else. */
export async function endLease({ db }: Scope, row: Row, at: number): Promise<void> {
  await db
    .prepare('UPDATE tenants SET lease_until = ? WHERE id = ? AND attempts = ?')
    .bind(at, row.id, row.attempts)
    .run()
}
