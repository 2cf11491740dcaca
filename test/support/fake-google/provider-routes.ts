// A tenant's Google and GitHub sign-in. As in production, every reply holds the client secret.
import { refuse, tenantOf, withoutFalse } from './replies.ts'

const FIELDS = ['enabled', 'clientId', 'clientSecret']
const PROVIDERS = ['google.com', 'github.com', 'facebook.com', 'microsoft.com']

/** `on` adds a route that only the service account may call. */
export function addProviderRoutes(google, on) {
  const all = '/v2/projects/:project/tenants/:tenant/defaultSupportedIdpConfigs'
  const providersIn = (c) => tenantOf(google, c.req.param('tenant')).providers
  const existing = (c) => providersIn(c).get(c.req.param('idp')) ?? refuse(404, 'CONFIGURATION_NOT_FOUND')
  const shown = (c, id) => ({
    name: `projects/123456789/tenants/${c.req.param('tenant')}/defaultSupportedIdpConfigs/${id}`,
    ...withoutFalse(providersIn(c).get(id)),
  })

  function save(c, id, config) {
    const unknown = Object.keys(config).find((field) => !FIELDS.includes(field))
    if (unknown) refuse(400, `Invalid JSON payload received. Unknown name "${unknown}"`)
    if (!config.clientId || !config.clientSecret) refuse(400, 'INVALID_CONFIG')
    google.clientSecrets.add(config.clientSecret)
    providersIn(c).set(id, config)
    return c.json(shown(c, id))
  }

  on('GET', all, 'providers:list', (c) => {
    const configs = [...providersIn(c).keys()].map((id) => shown(c, id))
    return c.json(configs.length ? { defaultSupportedIdpConfigs: configs } : {})
  })

  on('POST', all, 'providers:create', async (c) => {
    const id = c.req.query('idpId')
    if (!PROVIDERS.includes(id)) refuse(400, 'INVALID_PROVIDER_ID')
    if (providersIn(c).has(id)) refuse(409, 'CONFIGURATION_EXISTS')
    return save(c, id, await c.req.json())
  })

  on('PATCH', `${all}/:idp`, 'providers:update', async (c) => {
    const body = await c.req.json()
    const mask = c.req.query('updateMask')?.split(',') ?? []
    const masked = Object.fromEntries(mask.map((field) => [field, body[field]]))
    return save(c, c.req.param('idp'), { ...existing(c), ...masked })
  })

  on('DELETE', `${all}/:idp`, 'providers:delete', (c) => {
    existing(c)
    providersIn(c).delete(c.req.param('idp'))
    return c.json({})
  })
}
