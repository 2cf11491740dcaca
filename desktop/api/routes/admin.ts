import { Hono } from 'hono'
import * as z from 'zod'
import {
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
