import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { DAY, startDeployedWorker } from '../support/deployed-worker.ts'

let worker, google, owner, id
beforeAll(async () => {
  worker = await startDeployedWorker()
  google = worker.google
})
afterAll(() => worker.close())
beforeEach(async () => {
  owner = google.addUser()
  id = (await worker.provision(owner)).body.GIP_TENANT_ID
})

const own = async (method, path, body) =>
  (await worker.call(owner, `${method} /v1/tenants/${id}${path}`, body)).body
const admin = async (method, path) => (await worker.call(worker.admin, `${method} /v1/admin/${path}`)).body

describe('Google and GitHub sign-in', () => {
  const atGoogle = () => Object.fromEntries(google.tenants.get(id).providers)

  test('is turned on, given another client, and turned off, for one tenant and one provider', async () => {
    await own('PUT', '/providers/google', {
      clientId: ' one.apps.example\n',
      clientSecret: 'first-secret\r\n',
    })
    await own('PUT', '/providers/github', { clientId: 'two', clientSecret: 'second-secret' })
    await own('PUT', '/providers/github', { clientId: 'three', clientSecret: 'third-secret' })
    expect(atGoogle()).toEqual({
      'google.com': { enabled: true, clientId: 'one.apps.example', clientSecret: 'first-secret' },
      'github.com': { enabled: true, clientId: 'three', clientSecret: 'third-secret' },
    })
    expect([await own('DELETE', '/providers/google'), await own('DELETE', '/providers/google')]).toEqual([
      undefined,
      undefined,
    ])
    expect(Object.keys(atGoogle())).toEqual(['github.com'])
    expect(await own('GET', '/providers')).toEqual({
      enabled: [{ provider: 'github', clientId: 'three' }],
      redirectUri: `https://${google.projectId}.firebaseapp.com/__/auth/handler`,
      emulated: false,
    })
    expect(google.platformTenant.providers.size).toBe(0)
  })

  test("counts as off when switched off in Google's console, and cannot be turned on for a disabled tenant", async () => {
    const client = { clientId: 'one', clientSecret: 'a-secret' }
    google.tenants.get(id).providers.set('google.com', { ...client, enabled: false })
    expect((await own('GET', '/providers')).enabled).toEqual([])
    await admin('POST', `tenants/${id}/disable`)
    expect((await own('PUT', '/providers/google', client)).code).toBe('tenant-disabled')
  })

  test('its secret is in no reply, log line or table, however the request ends', async () => {
    const canary = randomUUID()
    const clientSecret = `GOCSPX-${canary}`
    const put = async (body) => (await own('PUT', '/providers/google', body))?.code
    const client = { clientId: 'one', clientSecret }
    google.failNext(
      'providers:create',
      { status: 400, message: `Bad secret ${clientSecret}` },
      { reset: true, after: true },
    )
    expect([
      await put(client),
      await put(client),
      await put(client),
      await put({ clientId: clientSecret, clientSecret: 'one' }),
      await put({ clientId: 'one', clientSecret: `SECRET="${clientSecret}"` }),
      await put(`{"clientSecret": ${clientSecret}}`),
    ]).toEqual([
      'google-refused',
      'google-unavailable',
      undefined,
      'invalid-request',
      'invalid-request',
      'invalid-request',
    ])
    expect(atGoogle()['google.com'].clientSecret).toBe(clientSecret)
    await own('GET', '/providers')
    const { headers, body } = await worker.call(
      worker.admin,
      `GET /v1/admin/audit?tenantId=${id}&action=provider.enable`,
    )
    expect(body.items.map(({ outcome }) => outcome)).toEqual(['done', 'unknown', 'failed'])
    await expect.poll(() => worker.logs.join('\n')).toContain(headers.get('x-request-id'))

    const tables = await worker.rows(
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '_cf_%'",
    )
    const rows = await Promise.all(tables.map(({ name }) => worker.rows(`SELECT * FROM ${name}`)))
    expect(JSON.stringify([worker.replies, worker.logs, rows])).not.toContain(canary)
  })
})

describe('a domain', () => {
  const ask = (domain) => own('POST', '/domains', { domain })
  const decide = (domain, decision, tenant = id) =>
    admin('POST', `tenants/${tenant}/domains/${domain}/${decision}`)
  const listed = (domain) => google.authorizedDomains.includes(domain)

  test("reaches Google's list only once an admin approves, and leaves the rest of the list alone", async () => {
    const before = [...google.authorizedDomains]
    expect(await ask(' https://Loja.Example.com/login?x=1 ')).toMatchObject({
      domain: 'loja.example.com',
      state: 'pending',
    })
    await ask('loja.example.com')
    await worker.runJob()
    expect(google.authorizedDomains).toEqual(before)
    expect((await admin('GET', 'domains?state=pending')).items).toMatchObject([
      { domain: 'loja.example.com', tenantId: id, projectName: 'shop', ownerEmail: owner.email },
    ])

    expect(await decide('loja.example.com', 'approve')).toMatchObject({ state: 'approved', synced: true })
    expect(google.authorizedDomains).toEqual([...before, 'loja.example.com'])
    await decide('loja.example.com', 'decline')
    expect(google.authorizedDomains).toEqual(before)
    expect((await ask('loja.example.com')).state).toBe('declined')
    expect((await decide('never.example.com', 'approve')).code).toBe('domain-not-found')
    expect(
      (await admin('GET', `audit?tenantId=${id}&search=loja`)).items.map(({ action }) => action),
    ).toEqual(['domain.decline', 'domain.approve', 'domain.request'])
  })

  test('must be a host name, and a tenant has twenty at most', async () => {
    for (const typed of [
      '',
      'com',
      'localhost',
      '*.example.com',
      '10.0.0.1',
      'a b.com',
      'ana@example.com',
      'a.com,b.com',
    ])
      expect((await ask(typed)).code, typed).toBe('invalid-request')
    expect((await ask('padaria-joão.com.br.')).domain).toBe('xn--padaria-joo-i8a.com.br')
    const replies = await Promise.all(Array.from({ length: 20 }, (_, n) => ask(`site${n}.example.com`)))
    expect(replies.flatMap(({ code }) => code ?? [])).toEqual(['too-many-domains'])
  })

  test('stays while another tenant has it, and for good if the operator put it there', async () => {
    google.authorizedDomains.push('operator.example.com')
    const other = google.addUser()
    const otherId = (await worker.provision(other)).body.GIP_TENANT_ID
    await worker.call(other, `POST /v1/tenants/${otherId}/domains`, { domain: 'both.example.com' })
    await decide('both.example.com', 'approve', otherId)
    for (const domain of ['both.example.com', 'operator.example.com']) {
      await ask(domain)
      await decide(domain, 'approve')
      await own('DELETE', `/domains/${domain}`)
      expect(listed(domain), domain).toBe(true)
    }
    await admin('DELETE', `tenants/${otherId}`)
    await worker.runJob(8 * DAY)
    expect([listed('both.example.com'), listed('operator.example.com')]).toEqual([false, true])

    google.authorizedDomains.push('both.example.com')
    await worker.runJob()
    expect(listed('both.example.com')).toBe(true)
  })

  test("is not lost to another admin's slower write", async () => {
    await Promise.all([ask('slow.example.com'), ask('quick.example.com')])
    const [slow, writes] = [Promise.withResolvers(), google.count('config:update')]
    google.failNext('config:update', { stall: slow.promise })
    const approving = decide('slow.example.com', 'approve')
    await expect.poll(() => google.count('config:update')).toBe(writes + 1)
    await decide('quick.example.com', 'approve')
    slow.resolve()
    await approving
    expect([listed('slow.example.com'), listed('quick.example.com')]).toEqual([true, true])
  })

  test('shows as unconfirmed when Google missed the approval, until the job has sent it again', async () => {
    await ask('late.example.com')
    google.failNext('config:update', { status: 500 })
    expect((await decide('late.example.com', 'approve')).code).toBe('change-pending')
    expect((await own('GET', '/domains')).items).toMatchObject([{ state: 'approved', synced: false }])
    await worker.runJob()
    expect([listed('late.example.com'), (await own('GET', '/domains')).items[0].synced]).toEqual([true, true])
  })
})
