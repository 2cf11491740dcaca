import { OpenAPIHono } from '@hono/zod-openapi'
import { bodyLimit } from 'hono/body-limit'
import { createMiddleware } from 'hono/factory'
import { isLoopback } from './config.ts'
import type { WorkerEnv } from './http/context.ts'
import { problemReply, toRefusal } from './http/problem.ts'
import { errorFields, log } from './log.ts'
import { Refusal } from './refusal.ts'
import { adminPlatformRoutes } from './routes/admin-platform.ts'
import { adminTenantRoutes } from './routes/admin-tenants.ts'
import { domainRoutes } from './routes/domains.ts'
import { ownerRoutes } from './routes/owner.ts'
import { platformRoutes } from './routes/platform.ts'
import { providerRoutes } from './routes/providers.ts'
import { openScope } from './scope.ts'

/** One log line a request. The id is always ours: a caller's could pose as another request in the audit log. */
const logged = createMiddleware<WorkerEnv>(async (c, next) => {
  const [requestId, started] = [crypto.randomUUID(), Date.now()]
  c.set('requestId', requestId)
  c.header('x-request-id', requestId)
  c.header('cache-control', 'no-store')
  c.header('x-content-type-options', 'nosniff')
  await next()
  const { status } = c.res
  log(status >= 500 ? 'error' : 'info', 'request', requestId, {
    method: c.req.method,
    path: c.req.path.slice(0, 300),
    status,
    ms: Date.now() - started,
    uid: c.var.token?.uid,
    ...(c.error && errorFields(toRefusal(c.error) ?? c.error)),
  })
})

/** Nothing is served with a bad configuration, and local mode serves only this machine. */
const admitted = createMiddleware<WorkerEnv>(async (c, next) => {
  const scope = openScope(c.env, c.var.requestId)
  const { config } = scope
  if (config.mode === 'deployed') {
    const key = c.req.header('cf-connecting-ip') ?? 'unknown'
    if (!(await config.ADDRESS_LIMITER.limit({ key })).success) throw new Refusal('rate-limited')
  } else if (!isLoopback(new URL(c.req.url).host)) {
    throw new Refusal('misconfigured', { reason: 'LOCAL_PLATFORM: local mode serves only loopback' })
  }
  c.set('scope', scope)
  await next()
})

export const app = new OpenAPIHono<WorkerEnv>()

app.use(
  logged,
  admitted,
  bodyLimit({
    maxSize: 16 * 1024,
    onError() {
      throw new Refusal('body-too-large')
    },
  }),
)
for (const routes of [
  platformRoutes,
  ownerRoutes,
  providerRoutes,
  domainRoutes,
  adminTenantRoutes,
  adminPlatformRoutes,
])
  app.route('/', routes.app)

app.openAPIRegistry.registerComponent('securitySchemes', 'idToken', {
  type: 'http',
  scheme: 'bearer',
  description: "A Firebase ID token of the platform's own tenant, with a verified e-mail address.",
})
let description: object | undefined
app.get('/openapi.json', (c) => {
  description ??= app.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'Cofre platform', version: '1' },
  })
  return c.json(description)
})

app.notFound((c) => problemReply(new Refusal('not-found'), c))
app.onError(problemReply)
