import type { Quota } from '../shared-schema/platform.ts'
import type { TenantUser } from '../shared-schema/tenants.ts'
import { auditEntry } from './audit.ts'
import { Refusal } from './refusal.ts'
import type { Scope } from './scope.ts'

type Holder = Pick<TenantUser, 'uid' | 'email'>

/** The platform account with this uid or e-mail address. */
export const findAccount = ({ google, config }: Scope, key: string): Promise<TenantUser | undefined> =>
  google.users.find(config.PLATFORM_TENANT_ID, key)

/** An address must have an account. A uid need not: tenants outlive their owner's account. */
export async function quotaHolder(scope: Scope, key: string): Promise<Holder> {
  const account = await findAccount(scope, key.trim())
  if (!account && key.includes('@')) throw new Refusal('account-not-found', { subject: key })
  return account ?? { uid: key, email: null }
}

export async function readQuota({ db, config }: Scope, uid: string): Promise<Quota> {
  const row = await db
    .prepare(
      `SELECT count(*) AS used, (SELECT max_tenants FROM quotas WHERE uid = ?1) AS custom
       FROM tenants WHERE owner_uid = ?1 AND holds_slot = 1`,
    )
    .bind(uid)
    .first<{ used: number; custom: number | null }>()
  const custom = row?.custom ?? null
  return { used: row?.used ?? 0, limit: custom ?? config.USER_TENANT_QUOTA, custom: custom !== null }
}

/** A limit below what the user holds takes nothing away; it only stops new tenants. */
export async function setQuota(scope: Scope, { uid, email }: Holder, limit: number | null): Promise<Quota> {
  const { db } = scope
  await db.batch([
    limit === null
      ? db.prepare('DELETE FROM quotas WHERE uid = ?').bind(uid)
      : db.prepare('INSERT OR REPLACE INTO quotas (uid, max_tenants) VALUES (?, ?)').bind(uid, limit),
    auditEntry(scope, { action: 'quota.set', userEmail: email, detail: `${uid}: ${limit ?? 'default'}` }),
  ])
  return readQuota(scope, uid)
}
