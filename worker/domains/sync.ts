// D1 says which domains are approved, and Google's list is brought in line. Google can only replace the list
// whole, with no check against another writer, so each writer reads it again until nothing differs.
import { Refusal } from '../refusal.ts'
import type { Scope } from '../scope.ts'

const MAX_ROUNDS = 5

const APPROVED = `SELECT DISTINCT domain FROM domains JOIN tenants USING (tenant_id)
                  WHERE domains.state = 'approved' AND holds_slot = 1`

async function readWanted({ db }: Scope) {
  const [approved, added, unsynced] = await db.batch<{ domain: string; decision: string }>([
    db.prepare(APPROVED),
    db.prepare('SELECT domain FROM added_domains'),
    db.prepare('SELECT id || state AS decision FROM domains WHERE synced = 0'),
  ])
  return {
    approved: new Set(approved?.results.map(({ domain }) => domain)),
    added: new Set(added?.results.map(({ domain }) => domain)),
    unsynced: unsynced?.results.map(({ decision }) => decision) ?? [],
  }
}

/** Returns the domains that this deployment once added, and that are now gone from Google's list. */
export async function syncDomains(scope: Scope): Promise<string[]> {
  const { db, google } = scope
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { approved, added, unsynced } = await readWanted(scope)
    if (!approved.size && !added.size && !unsynced.length) return []
    const listed = await google.domains.read()
    const missing = [...approved.difference(new Set(listed))]
    const withdrawn = added.difference(approved)
    const kept = listed.filter((domain) => !withdrawn.has(domain))
    if (!missing.length && kept.length === listed.length) {
      await db
        .prepare('UPDATE domains SET synced = 1 WHERE id || state IN (SELECT value FROM json_each(?))')
        .bind(JSON.stringify(unsynced))
        .run()
      return [...withdrawn]
    }
    // Recorded first: a write whose reply is lost has still added them.
    await db
      .prepare('INSERT OR IGNORE INTO added_domains SELECT value FROM json_each(?)')
      .bind(JSON.stringify(missing))
      .run()
    await google.domains.replace([...kept, ...missing])
  }
  throw new Refusal('google-unavailable', { reason: 'the authorised domains keep changing' })
}

/**
 * The job's part. Only here is a removed domain forgotten: a request that did so could be overtaken by another's
 * older list, and the domain would then stay for good.
 */
export async function reconcileDomains(scope: Scope): Promise<void> {
  const gone = await syncDomains(scope)
  if (!gone.length) return
  await scope.db
    .prepare(
      `DELETE FROM added_domains WHERE domain IN (SELECT value FROM json_each(?)) AND domain NOT IN (${APPROVED})`,
    )
    .bind(JSON.stringify(gone))
    .run()
}
