import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startDeployedWorker } from '../support/deployed-worker.ts'
import { keyPair, seconds } from '../support/fake-google/signing.ts'

/** Every route, with who may call it and a body that it accepts. */
const ROUTES = [
  ['GET /health', 'anyone'],
  ['GET /v1/platform', 'anyone'],
  ['GET /openapi.json', 'anyone'],
  ['GET /v1/me', 'user'],
  [
    'POST /v1/provision-auth',
    'user',
    () => ({ provider: 'gip', projectId: randomUUID(), projectName: 'shop' }),
  ],
  ['GET /v1/tenants', 'user'],
  ['GET /v1/tenants/{id}', 'owner'],
  ['DELETE /v1/tenants/{id}', 'owner'],
  ['POST /v1/tenants/{id}/restore', 'owner'],
  ['GET /v1/tenants/{id}/providers', 'owner'],
  [
    'PUT /v1/tenants/{id}/providers/{provider}',
    'owner',
    () => ({ clientId: 'id', clientSecret: randomUUID() }),
  ],
  ['DELETE /v1/tenants/{id}/providers/{provider}', 'owner'],
  ['GET /v1/tenants/{id}/domains', 'owner'],
  ['POST /v1/tenants/{id}/domains', 'owner', () => ({ domain: 'other.example.com' })],
  ['DELETE /v1/tenants/{id}/domains/{domain}', 'owner'],
  ['GET /v1/admin/domains', 'admin'],
  ['POST /v1/admin/tenants/{id}/domains/{domain}/approve', 'admin'],
  ['POST /v1/admin/tenants/{id}/domains/{domain}/decline', 'admin'],
  ['GET /v1/admin/account?user=admin@example.com', 'admin'],
  ['GET /v1/admin/tenants', 'admin'],
  ['GET /v1/admin/tenants/{id}', 'admin'],
  ['POST /v1/admin/tenants/{id}/disable', 'admin'],
  ['POST /v1/admin/tenants/{id}/enable', 'admin'],
  ['DELETE /v1/admin/tenants/{id}', 'admin'],
  ['POST /v1/admin/tenants/{id}/restore', 'admin'],
  ['PATCH /v1/admin/tenants/{id}/sign-in', 'admin', () => ({ anonymous: true })],
  ['GET /v1/admin/tenants/{id}/users', 'admin'],
  ['PATCH /v1/admin/tenants/{id}/users/{uid}', 'admin', () => ({ disabled: true })],
  ['DELETE /v1/admin/tenants/{id}/users/{uid}', 'admin'],
  ['GET /v1/admin/quotas/{uid}', 'admin'],
  ['PUT /v1/admin/quotas/{uid}', 'admin', () => ({ limit: 5 })],
  ['GET /v1/admin/audit', 'admin'],
  ['GET /v1/admin/readiness', 'admin'],
]

let worker, google, owner, callers
beforeAll(async () => {
  worker = await startDeployedWorker({ vars: { USER_TENANT_QUOTA: '100' } })
  google = worker.google
  const { admin } = worker
  owner = google.addUser()
  const appTenant = (await worker.provision(owner)).body.GIP_TENANT_ID
  const claimed = (rest) => google.addUser({ claims: { cofreAdmin: true }, ...rest })
  const twin = (user) => google.addUser({ ...user, tenantId: appTenant, claims: { cofreAdmin: true } })
  const [revoked, removed] = [claimed(), claimed()]
  google.platformTenant.users.delete(removed.localId)
  const elsewhere = { aud: 'other-project', iss: 'https://securetoken.google.com/other-project' }
  // Each of the refused would be an admin or the owner, if it were accepted.
  callers = {
    none: [undefined, 'unauthenticated'],
    'not a token': ['abc', 'unauthenticated'],
    expired: [google.idToken(admin, { exp: seconds() - 1 }), 'token-expired'],
    unsigned: [google.idToken(admin, {}, { algorithm: 'none' }), 'unauthenticated'],
    'signed by someone else': [google.idToken(admin, {}, { key: keyPair().privateKey }), 'unauthenticated'],
    'wrong project': [google.idToken(admin, elsewhere), 'unauthenticated'],
    'no tenant': [google.idToken(admin, { firebase: { sign_in_provider: 'password' } }), 'unauthenticated'],
    "another tenant, the admin's uid": [twin(admin), 'unauthenticated'],
    "another tenant, the owner's uid": [twin(owner), 'unauthenticated'],
    unverified: [google.idToken(admin, { email_verified: false }), 'email-unverified'],
    revoked: [google.idToken(revoked), 'token-revoked'],
    disabled: [claimed({ disabled: true }), 'token-revoked'],
    removed: [removed, 'token-revoked'],
    'non-owner': [google.addUser(), ['user']],
    "the admin's e-mail address": [google.addUser({ email: admin.email }), ['user']],
    'claim since removed': [google.idToken(google.addUser(), { cofreAdmin: true }), ['user']],
    'claim that is not true': [google.addUser({ claims: { cofreAdmin: 'false' } }), ['user']],
    owner: [owner, ['user', 'owner']],
    'admin by uid': [admin, ['user', 'admin']],
    'admin by claim': [claimed(), ['user', 'admin']],
  }
  google.revoke(revoked)
})
afterAll(() => worker.close())

function expected(needs, rights) {
  if (needs === 'anyone') return 'allowed'
  if (typeof rights === 'string') return rights
  if (rights.includes(needs)) return 'allowed'
  return needs === 'owner' ? 'tenant-not-found' : 'admin-only'
}

test.each(ROUTES.map(([route, needs, body]) => ({ route, needs, body })))(
  '$route is for: $needs',
  async ({ route, needs, body }) => {
    const tenantId = (await worker.provision(owner)).body.GIP_TENANT_ID
    await worker.call(owner, `POST /v1/tenants/${tenantId}/domains`, { domain: 'shop.example.com' })
    const changes = async () => (await worker.rows('SELECT count(*) AS count FROM audit'))[0].count
    const [got, wanted] = [{}, {}]
    let audited = await changes()
    for (const [name, [caller, rights]] of Object.entries(callers)) {
      const path = route
        .replace('{id}', tenantId)
        .replace('{uid}', google.addUser({ tenantId }).localId)
        .replace('{provider}', 'github')
        .replace('{domain}', 'shop.example.com')
      const reply = await worker.call(caller, path, body?.())
      got[name] = reply.status < 300 ? 'allowed' : reply.body.code
      wanted[name] = expected(needs, rights)
      if (route.startsWith('GET')) continue
      const before = audited
      audited = await changes()
      if (reply.status >= 300) expect(audited, name).toBe(before)
    }
    expect(got).toEqual(wanted)
  },
)

test('the table above holds every route that /openapi.json describes', async () => {
  const { paths } = (await worker.call(undefined, 'GET /openapi.json')).body
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { security }]) => [
      `${method.toUpperCase()} ${path}`,
      security.length > 0,
    ]),
  )
  expect(Object.fromEntries([...described, ['GET /openapi.json', false]])).toEqual(
    Object.fromEntries(ROUTES.map(([route, needs]) => [route.split('?')[0], needs !== 'anyone'])),
  )
  expect(paths['/v1/provision-auth'].post.requestBody.content['application/json'].schema.required).toEqual([
    'provider',
    'projectId',
    'projectName',
  ])
})

test('no reply or log line holds the key, an access token, the signer key, a password hash or an ID token', async () => {
  const tenantId = (await worker.provision(owner)).body.GIP_TENANT_ID
  google.addUser({ tenantId })
  const quoting = { status: 400, message: `Bad request: ${google.secrets().join(' ')}` }
  for (const fault of [undefined, quoting, { ...quoting, status: 500 }, { reset: true }]) {
    google.fault = (name) => (name === 'accounts:lookup' ? undefined : fault)
    for (const path of [`tenants/${tenantId}`, `tenants/${tenantId}/users`, 'readiness']) {
      await worker.call(worker.admin, `GET /v1/admin/${path}`)
    }
    await worker.call(worker.admin, `PATCH /v1/admin/tenants/${tenantId}/sign-in`, { password: true })
    await worker.runJob()
  }
  google.fault = () => undefined
  const { headers } = await worker.call(worker.admin, 'GET /v1/admin/audit')
  await expect.poll(() => worker.logs.join('\n')).toContain(headers.get('x-request-id'))

  const everything = [...worker.replies, ...worker.logs].join('\n')
  expect(everything).toContain('google-refused')
  expect(
    [...google.secrets(), 'signerKey', 'eyJhbGci'].filter((secret) => everything.includes(secret)),
  ).toEqual([])
  expect(google.calls.filter((name) => name.startsWith('unknown'))).toEqual([])
})
