// The endpoints that a service account calls.
import { Hono } from 'hono'
import jwt from 'jsonwebtoken'
import { addProviderRoutes } from './provider-routes.ts'
import { refuse, tenantOf, withoutFalse } from './replies.ts'
import { random } from './signing.ts'

const FIELDS = [
  'displayName',
  'allowPasswordSignup',
  'enableEmailLinkSignin',
  'enableAnonymousUser',
  'disableAuth',
  'emailPrivacyConfig',
]

function checkSettings(settings) {
  const unknown = Object.keys(settings).find((field) => !FIELDS.includes(field))
  if (unknown) refuse(400, `Invalid JSON payload received. Unknown name "${unknown}"`)
  if (!/^[A-Za-z][A-Za-z0-9-]{3,19}$/.test(settings.displayName ?? '')) refuse(400, 'INVALID_DISPLAY_NAME')
  return settings
}

export function adminRoutes(google) {
  const { named } = google
  const app = new Hono()
  const shown = ({ id, settings }) => ({
    name: `projects/123456789/tenants/${id}`,
    ...withoutFalse(settings),
  })
  const inFull = (tenant) => ({
    ...shown(tenant),
    hashConfig: { algorithm: 'SCRYPT', signerKey: google.signerKey },
  })

  app.post('/oauth2.googleapis.com/token', named('token'), async (c) => {
    const { grant_type, assertion } = await c.req.parseBody()
    try {
      const expected = {
        algorithms: ['RS256'],
        audience: 'https://oauth2.googleapis.com/token',
        issuer: google.serviceAccount.client_email,
      }
      const { scope } = jwt.verify(assertion, google.accountKey, expected)
      if (grant_type !== 'urn:ietf:params:oauth:grant-type:jwt-bearer' || !scope.includes('identitytoolkit'))
        throw new Error('wrong grant')
    } catch {
      return c.json({ error: 'invalid_grant', error_description: 'Invalid JWT Signature.' }, 400)
    }
    const access_token = `ya29.${random(60)}`
    google.accessTokens.add(access_token)
    return c.json({ access_token, expires_in: 3599, token_type: 'Bearer' })
  })

  app.get(
    '/www.googleapis.com/robot/v1/metadata/x509/securetoken@system.gserviceaccount.com',
    named('certificates'),
    (c) =>
      c.json({ [google.signing.id]: google.signing.certificate }, 200, {
        'cache-control': 'public, max-age=19000',
      }),
  )

  const authorised = async (c, next) => {
    if (!google.accessTokens.has(c.req.header('authorization')?.slice('Bearer '.length)))
      refuse(401, 'Request had invalid credentials.')
    const writes = c.req.method !== 'GET' && !c.req.path.endsWith(':lookup')
    if (!google.hasRole || (google.readOnly && writes) || c.req.param('project') !== google.projectId)
      refuse(403, 'The caller does not have permission')
    await next()
  }
  const on = (method, path, name, handler) =>
    app.on(method, `/identitytoolkit.googleapis.com${path}`, named(name), authorised, handler)
  const tenants = '/v2/projects/:project/tenants'
  const tenantIn = (c) => tenantOf(google, c.req.param('tenant'))

  const config = () => ({
    authorizedDomains: google.authorizedDomains,
    signIn: { hashConfig: { signerKey: google.signerKey } },
  })
  on('GET', '/v2/projects/:project/config', 'config', (c) => c.json(config()))

  on('PATCH', '/v2/projects/:project/config', 'config:update', async (c) => {
    const { authorizedDomains = [] } = await c.req.json()
    // Google ignores what the mask does not name.
    if (!c.req.query('updateMask')?.split(',').includes('authorizedDomains')) return c.json(config())
    if (!authorizedDomains.every((domain) => /^[a-z0-9.-]+$/.test(domain)))
      refuse(400, 'INVALID_AUTHORIZED_DOMAIN')
    google.authorizedDomains = authorizedDomains
    return c.json(config())
  })

  addProviderRoutes(google, on)

  on('POST', tenants, 'create', async (c) => {
    if (!google.multiTenancy) refuse(400, 'INVALID_PROJECT_ID')
    if (!google.billing && google.tenants.size >= 2) refuse(400, 'BILLING_NOT_ENABLED')
    return c.json(shown(google.addTenant(checkSettings(await c.req.json()), google.listingLag)))
  })

  const pageTokens = new Map()
  on('GET', tenants, 'list', (c) => {
    if (!google.multiTenancy) refuse(400, 'INVALID_PROJECT_ID')
    const { pageSize = '20', pageToken } = c.req.query()
    if (pageToken && !pageTokens.has(pageToken)) return c.json({})
    const size = Math.min(Number(pageSize), 1000)
    const after = pageTokens.get(pageToken) ?? ''
    const listings = google.count('list')
    const rest = [...google.tenants.values()]
      .filter(({ id, listedAfter }) => id > after && listings > listedAfter)
      .sort((a, b) => (a.id < b.id ? -1 : 1))
    const nextPageToken = rest.length > size ? random(24) : undefined
    if (nextPageToken && !google.forgetsPageTokens) pageTokens.set(nextPageToken, rest[size - 1].id)
    return c.json(rest.length ? { tenants: rest.slice(0, size).map(shown), nextPageToken } : {})
  })

  on('GET', `${tenants}/:tenant`, 'get', (c) => c.json(inFull(tenantIn(c))))

  on('PATCH', `${tenants}/:tenant`, 'update', async (c) => {
    const tenant = tenantIn(c)
    const body = await c.req.json()
    const mask = c.req.query('updateMask')?.split(',')
    const masked = mask && {
      ...tenant.settings,
      ...Object.fromEntries(mask.map((field) => [field, body[field]])),
    }
    tenant.settings = masked ? checkSettings(masked) : body
    return c.json(inFull(tenant))
  })

  on('DELETE', `${tenants}/:tenant`, 'delete', (c) => {
    google.tenants.delete(tenantIn(c).id)
    return c.json({})
  })

  const accounts = (method, verb, handler) =>
    on(method, `/v1/projects/:project/tenants/:tenant/:call{accounts:${verb}}`, `accounts:${verb}`, (c) => {
      const { settings, users } = tenantIn(c)
      return settings.disableAuth ? refuse(400, 'TENANT_DISABLED') : handler(c, users)
    })
  const record = (user) =>
    withoutFalse({
      ...user,
      password: undefined,
      passwordHash: google.passwordHash,
      salt: google.passwordHash,
    })

  accounts('POST', 'lookup', async (c, users) => {
    const { localId = [], email = [] } = await c.req.json()
    const found = [...users.values()].filter(
      (user) => localId.includes(user.localId) || email.includes(user.email),
    )
    return c.json(found.length ? { users: found.map(record) } : {})
  })
  accounts('GET', 'batchGet', (c, users) => {
    const { maxResults, nextPageToken = '' } = c.req.query()
    if (Number(maxResults) > 1000) refuse(400, 'INVALID_PAGE_SELECTION')
    const rest = [...users.keys()].filter((uid) => uid > nextPageToken).sort()
    const page = rest.slice(0, Number(maxResults))
    return c.json({
      users: page.map((uid) => record(users.get(uid))),
      nextPageToken: rest.length > page.length ? page.at(-1) : undefined,
    })
  })
  accounts('POST', 'update', async (c, users) => {
    const { localId, disableUser } = await c.req.json()
    const user = users.get(localId) ?? refuse(400, 'USER_NOT_FOUND')
    user.disabled = disableUser ?? user.disabled
    return c.json({ localId })
  })
  accounts('POST', 'delete', async (c, users) =>
    users.delete((await c.req.json()).localId) ? c.json({}) : refuse(400, 'USER_NOT_FOUND'),
  )
  return app
}
