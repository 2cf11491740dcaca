import { pruneAudit } from '../audit.ts'
import { reconcileDomains } from '../domains/sync.ts'
import { log } from '../log.ts'
import type { Scope } from '../scope.ts'
import { purge, sync } from '../tenants/lifecycle.ts'
import type { MadeRow } from '../tenants/rows.ts'
import { reconcile } from './reconcile.ts'
import { BATCH, eachOf } from './steps.ts'

/** What runs every five minutes. Two runs at once, or one cut short, do no harm. */
export async function runJob(scope: Scope, now: number): Promise<void> {
  const { db, requestId } = scope
  const rows = async (condition: string, ...values: unknown[]) => {
    const statement = db.prepare(`SELECT * FROM tenants WHERE ${condition} LIMIT ${BATCH}`)
    return (await statement.bind(...values).all<MadeRow>()).results
  }
  const synced = await eachOf(scope, await rows('synced = 0'), (row) => sync(scope, row))
  const purged = await eachOf(scope, await rows('purge_at <= ?', now), (row) => purge(scope, row))
  const pruned = await pruneAudit(scope, now)
  await eachOf(scope, [scope], reconcileDomains)
  log('info', 'job', requestId, { synced, purged, pruned, ...(await reconcile(scope, now)) })
  await db.prepare('UPDATE platform SET job_ran_at = ?').bind(Date.now()).run()
}
