import { Quota } from '../../shared-schema/platform.ts'
import { Readiness } from '../../shared-schema/readiness.ts'
import {
  AccountQuery,
  AuditPage,
  AuditQuery,
  QuotaChange,
  QuotaParams,
  TenantUser,
} from '../../shared-schema/tenants.ts'
import { readAudit } from '../audit.ts'
import { Routes } from '../http/route.ts'
import { findAccount, quotaHolder, readQuota, setQuota } from '../quotas.ts'
import { checkReadiness } from '../readiness.ts'
import { Refusal } from '../refusal.ts'

export const adminPlatformRoutes = new Routes()
  .add('get', '/v1/admin/account', {
    summary: 'The platform account with a uid or an e-mail address',
    who: 'admin',
    query: AccountQuery,
    reply: TenantUser,
    async handle({ scope, query: { user } }) {
      const account = await findAccount(scope, user)
      if (!account) throw new Refusal('account-not-found', { subject: user })
      return account
    },
  })
  .add('get', '/v1/admin/quotas/{uid}', {
    summary: "A user's quota of tenants, by uid or e-mail address",
    who: 'admin',
    params: QuotaParams,
    reply: Quota,
    handle: async ({ scope, params }) => readQuota(scope, (await quotaHolder(scope, params.uid)).uid),
  })
  .add('put', '/v1/admin/quotas/{uid}', {
    summary: "Set a user's quota, by uid or e-mail address, or return it to the default",
    who: 'admin',
    params: QuotaParams,
    body: QuotaChange,
    reply: Quota,
    handle: async ({ scope, params, body }) =>
      setQuota(scope, await quotaHolder(scope, params.uid), body.limit),
  })
  .add('get', '/v1/admin/audit', {
    summary: 'Search and page through the changes, newest first',
    who: 'admin',
    query: AuditQuery,
    reply: AuditPage,
    handle: ({ scope, query }) => readAudit(scope, query),
  })
  .add('get', '/v1/admin/readiness', {
    summary: 'Check the key, the role, multi-tenancy and the authorised domains',
    who: 'operator',
    reply: Readiness,
    handle: ({ scope }) => checkReadiness(scope),
  })
