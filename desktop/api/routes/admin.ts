import { Hono } from 'hono'
import * as z from 'zod'
import {
  DomainDecision,
  DomainParams,
  DomainQuery,
  DomainRequest,
  OAuthClient,
  ProviderParams,
} from '../../../shared-schema/sign-in.ts'
import {
  AccountQuery,
  AuditQuery,
  QuotaChange,
  QuotaParams,
  SignInChange,
  TenantAction,
  TenantParams,
  TenantQuery,
  Uid,
  UserChange,
  UserQuery,
  View,
} from '../../../shared-schema/tenants.ts'
import { type AdminClient, adminClient } from '../../core/platform/admin-client.ts'
import { type AppEnv, valid } from '../context.ts'

const tenant = valid('param', TenantParams)
const provider = valid('param', ProviderParams)
const domain = valid('param', DomainParams)

/** A uid is any text, so it travels in a query or a body and not in the path. */
export const adminRoutes = new Hono<AppEnv & { Variables: { admin: AdminClient } }>()
  .use(async (c, next) => {
    c.set('admin', adminClient(c.var.cofre.platform))
    await next()
    // After a failure too: the worker may have recorded the change, or logged the attempt.
    if (c.req.method !== 'GET') c.var.cofre.host.events.emit({ type: 'changed', topic: 'platform' })
  })
  .get('/me', async (c) => c.json(await c.var.admin.me()))
  .get('/tenants', valid('query', TenantQuery.extend({ view: View })), async (c) => {
    const { view, ...query } = c.req.valid('query')
    return c.json(await c.var.admin.list(view, query))
  })
  .get('/tenants/:id', tenant, valid('query', z.object({ view: View })), async (c) =>
    c.json(await c.var.admin.show(c.req.valid('query').view, c.req.valid('param').id)),
  )
  .post('/tenants/:id', tenant, valid('json', z.object({ view: View, action: TenantAction })), async (c) => {
    const { view, action } = c.req.valid('json')
    return c.json(await c.var.admin.act(view, c.req.valid('param').id, action))
  })
  .patch('/tenants/:id/sign-in', tenant, valid('json', SignInChange), async (c) =>
    c.json(await c.var.admin.setSignIn(c.req.valid('param').id, c.req.valid('json'))),
  )
  .get('/tenants/:id/providers', tenant, async (c) =>
    c.json(await c.var.admin.providers(c.req.valid('param').id)),
  )
  .put('/tenants/:id/providers/:provider', provider, valid('json', OAuthClient), async (c) => {
    const param = c.req.valid('param')
    await c.var.admin.turnOnProvider(param.id, param.provider, c.req.valid('json'))
    return c.json({})
  })
  .delete('/tenants/:id/providers/:provider', provider, async (c) => {
    const param = c.req.valid('param')
    await c.var.admin.turnOffProvider(param.id, param.provider)
    return c.json({})
  })
  .get('/tenants/:id/domains', tenant, async (c) =>
    c.json(await c.var.admin.ownDomains(c.req.valid('param').id)),
  )
  .post('/tenants/:id/domains', tenant, valid('json', DomainRequest), async (c) =>
    c.json(await c.var.admin.requestDomain(c.req.valid('param').id, c.req.valid('json').domain)),
  )
  .post(
    '/tenants/:id/domains/:domain',
    domain,
    valid('json', z.object({ decision: DomainDecision })),
    async (c) => {
      const param = c.req.valid('param')
      return c.json(await c.var.admin.decideDomain(param.id, param.domain, c.req.valid('json').decision))
    },
  )
  .delete('/tenants/:id/domains/:domain', domain, async (c) => {
    const param = c.req.valid('param')
    await c.var.admin.withdrawDomain(param.id, param.domain)
    return c.json({})
  })
  .get('/domains', valid('query', DomainQuery), async (c) =>
    c.json(await c.var.admin.domains(c.req.valid('query'))),
  )
  .get('/tenants/:id/users', tenant, valid('query', UserQuery), async (c) =>
    c.json(await c.var.admin.users(c.req.valid('param').id, c.req.valid('query'))),
  )
  .patch('/tenants/:id/users', tenant, valid('json', UserChange.extend({ uid: Uid })), async (c) => {
    const { uid, disabled } = c.req.valid('json')
    return c.json(await c.var.admin.setUserDisabled(c.req.valid('param').id, uid, disabled))
  })
  .delete('/tenants/:id/users', tenant, valid('json', z.object({ uid: Uid })), async (c) => {
    await c.var.admin.removeUser(c.req.valid('param').id, c.req.valid('json').uid)
    return c.json({})
  })
  .get('/account', valid('query', AccountQuery), async (c) =>
    c.json(await c.var.admin.account(c.req.valid('query').user)),
  )
  .get('/quota', valid('query', QuotaParams), async (c) =>
    c.json(await c.var.admin.quota(c.req.valid('query').uid)),
  )
  .put('/quota', valid('json', QuotaChange.extend({ uid: Uid })), async (c) => {
    const { uid, limit } = c.req.valid('json')
    return c.json(await c.var.admin.setQuota(uid, limit))
  })
  .get('/audit', valid('query', AuditQuery), async (c) =>
    c.json(await c.var.admin.audit(c.req.valid('query'))),
  )
  .get('/readiness', async (c) => c.json(await c.var.admin.readiness()))
