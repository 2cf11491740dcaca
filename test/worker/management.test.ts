import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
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

const admin = async (method, path, body) =>
  (await worker.call(worker.admin, `${method} /v1/admin/${path}`, body)).body
const blocked = () => google.tenants.get(id).settings.disableAuth
const history = async () =>
  (await admin('GET', `audit?tenantId=${id}`)).items
    .map(({ action, outcome }) => `${action} ${outcome}`)
    .reverse()

test('disabling blocks sign-in, keeps the other settings, and is logged once however often it is repeated', async () => {
  const { settings } = google.tenants.get(id)
  await admin('POST', `tenants/${id}/disable`)
  expect(await admin('POST', `tenants/${id}/disable`)).toMatchObject({ state: 'disabled', synced: true })
  expect(google.tenants.get(id).settings).toEqual({ ...settings, disableAuth: true })
  expect(await admin('POST', `tenants/${id}/enable`)).toMatchObject({ state: 'active' })
  expect(blocked()).toBe(false)
  expect(await history()).toEqual(['tenant.create done', 'tenant.disable done', 'tenant.enable done'])
})

test('a delete disables at once, can be undone for seven days, and then is purged', async () => {
  expect(await admin('DELETE', `tenants/${id}`)).toMatchObject({ state: 'deleted' })
  expect(blocked()).toBe(true)
  expect((await admin('POST', `tenants/${id}/enable`)).code).toBe('tenant-deleted')
  await worker.runJob(6.9 * DAY)
  expect(await admin('POST', `tenants/${id}/restore`)).toMatchObject({ state: 'active', purgeAt: null })
  await worker.runJob(8 * DAY)
  expect(blocked()).toBe(false)

  await admin('DELETE', `tenants/${id}`)
  google.failNext('delete', { status: 500, after: true })
  await worker.runJob(7.1 * DAY)
  expect(await admin('GET', `tenants/${id}`)).toMatchObject({ state: 'purged', synced: false, signIn: null })
  await worker.runJob(7.2 * DAY)
  expect(await admin('GET', `tenants/${id}`)).toMatchObject({ state: 'purged', synced: true })
  expect(google.tenants.has(id)).toBe(false)
  expect((await admin('POST', `tenants/${id}/restore`)).code).toBe('tenant-purged')
  expect((await admin('GET', `tenants/${id}/users`)).code).toBe('tenant-purged')
})

test("an owner sees only their own tenants, and cannot undo an admin's decision", async () => {
  const own = async (method, path = '') => (await worker.call(owner, `${method} /v1/tenants${path}`)).body
  expect((await own('GET')).items).toMatchObject([{ tenantId: id, ownerEmail: owner.email }])
  await admin('POST', `tenants/${id}/disable`)
  await own('DELETE', `/${id}`)
  expect((await own('POST', `/${id}/restore`)).state).toBe('disabled')
  await own('DELETE', `/${id}`)
  await admin('DELETE', `tenants/${id}`)
  await own('DELETE', `/${id}`)
  expect((await own('POST', `/${id}/restore`)).code).toBe('admin-only')
  expect(blocked()).toBe(true)
})

test('a change that Google missed is reported, and finished by the job', async () => {
  google.failNext('update', { status: 500 })
  expect((await admin('POST', `tenants/${id}/disable`)).code).toBe('change-pending')
  expect(await admin('GET', `tenants/${id}`)).toMatchObject({ state: 'disabled', synced: false })
  await worker.runJob()
  expect([blocked(), (await admin('GET', `tenants/${id}`)).synced]).toEqual([true, true])
})

test('a slow disable that overtakes a later enable is put right at once', async () => {
  const [slow, updates] = [Promise.withResolvers(), google.count('update')]
  google.failNext('update', { stall: slow.promise })
  const disabling = admin('POST', `tenants/${id}/disable`)
  await expect.poll(() => google.count('update')).toBe(updates + 1)
  await admin('POST', `tenants/${id}/enable`)
  slow.resolve()
  expect(await disabling).toMatchObject({ state: 'active', synced: true })
  expect(blocked()).toBe(false)
})

test('an enable that the worker gave up on cannot quietly undo a later disable', async () => {
  await admin('POST', `tenants/${id}/disable`)
  google.failNext('update', { reset: true })
  expect((await admin('POST', `tenants/${id}/enable`)).code).toBe('change-pending')
  await admin('POST', `tenants/${id}/disable`)
  // The enable reaches Google after all.
  google.tenants.get(id).settings.disableAuth = false
  await worker.runJob()
  expect([blocked(), (await admin('GET', `tenants/${id}`)).synced]).toEqual([true, true])
})

test("a tenant deleted in Google's console is recorded as purged on the next action", async () => {
  google.tenants.delete(id)
  expect((await admin('POST', `tenants/${id}/disable`)).code).toBe('tenant-purged')
  const { state, projectId } = await admin('GET', `tenants/${id}`)
  expect(state).toBe('purged')
  expect(google.tenants.has((await worker.provision(owner, projectId)).body.GIP_TENANT_ID)).toBe(true)
})

test("not even an admin reaches a tenant that we did not make, the platform's own included", async () => {
  const { id: foreign, settings } = google.platformTenant
  for (const [method, path] of [
    ['DELETE', ''],
    ['POST', '/disable'],
    ['GET', '/users'],
    ['DELETE', `/users/${owner.localId}`],
  ]) {
    expect((await admin(method, `tenants/${foreign}${path}`)).code).toBe('tenant-not-found')
  }
  expect(google.platformTenant.settings).toBe(settings)
})

test('switches the sign-in methods that are named, and logs a lost reply as unknown', async () => {
  const change = (methods) => admin('PATCH', `tenants/${id}/sign-in`, methods)
  expect(await change({ anonymous: true })).toEqual({ password: true, emailLink: false, anonymous: true })
  google.failNext('update', { reset: true, after: true })
  expect((await change({ password: false })).code).toBe('google-unavailable')
  expect((await admin('GET', `tenants/${id}`)).signIn).toEqual({
    password: false,
    emailLink: false,
    anonymous: true,
  })
  expect([(await change({})).code, (await change({ disableAuth: true })).code]).toEqual([
    'invalid-request',
    'invalid-request',
  ])
  expect(await history()).toEqual(['tenant.create done', 'tenant.sign-in done', 'tenant.sign-in unknown'])
})

test("pages through, disables and removes a tenant's users", async () => {
  const [ana, bia] = ['ana', 'b/i a?', 'caio'].map((localId) => google.addUser({ localId, tenantId: id }))
  const first = await admin('GET', `tenants/${id}/users?limit=2`)
  const second = await admin('GET', `tenants/${id}/users?limit=2&cursor=${encodeURIComponent(first.next)}`)
  expect([...first.items, ...second.items].map(({ uid }) => uid)).toEqual(['ana', 'b/i a?', 'caio'])
  expect(second.next).toBeNull()

  expect(await admin('PATCH', `tenants/${id}/users/ana`, { disabled: true })).toMatchObject({
    email: ana.email,
    disabled: true,
  })
  const remove = () => admin('DELETE', `tenants/${id}/users/${encodeURIComponent(bia.localId)}`)
  await remove()
  expect([...google.tenants.get(id).users.keys()]).toEqual(['ana', 'caio'])
  expect((await remove()).code).toBe('user-not-found')
  expect(await history()).toEqual([
    'tenant.create done',
    'user.disable done',
    'user.remove done',
    'user.remove failed',
  ])
  await admin('POST', `tenants/${id}/disable`)
  expect((await admin('GET', `tenants/${id}/users`)).code).toBe('tenant-disabled')
})

test('searches by the start of any word, without regard to accents, and pages without gaps', async () => {
  const maria = google.addUser({ email: 'maria.souza@padaria.example' })
  const [names, project] = [['Loja do João', 'Padaria 🎉', '100% "quoted" AND odd*', 'Lojinha'], randomUUID()]
  const ids = []
  for (const name of names)
    ids.push((await worker.provision(maria, ids.length ? randomUUID() : project, name)).body.GIP_TENANT_ID)
  await admin('POST', `tenants/${ids[3]}/disable`)
  const page = (query) => admin('GET', `tenants?${new URLSearchParams(query)}`)
  const found = async (search, more) =>
    (await page({ search, ...more })).items.map(({ projectName }) => names.indexOf(projectName))

  expect(await found('JOAO')).toEqual([0])
  expect(await found('loj')).toEqual([3, 0])
  expect(await found('loj', { state: 'disabled' })).toEqual([3])
  expect(await found('souza joã')).toEqual([0])
  expect(await found('🎉')).toEqual([1])
  expect(await found('"quoted" AND odd*')).toEqual([2])
  expect([await found(ids[1]), await found(project)]).toEqual([[1], [0]])
  expect([await found(maria.email), await found(maria.localId)]).toEqual([
    [3, 2, 1, 0],
    [3, 2, 1, 0],
  ])
  for (const odd of ['"', '%', '*', '\0', 'state:active', 'disabled', ') OR ('])
    expect(await found(odd), odd).toEqual([])

  const first = await page({ search: 'maria', limit: 3 })
  await worker.provision(maria)
  expect(await page({ search: 'maria', limit: 3, cursor: first.next })).toMatchObject({
    items: [{ tenantId: ids[0] }],
    next: null,
  })
  const newest = await page({ limit: 2 })
  expect((await page({ limit: 1, cursor: newest.next })).items).toMatchObject([{ tenantId: ids[2] }])
  expect((await page({ cursor: 'x' })).code).toBe('invalid-request')
})

test('a name is found whether its letters are composed or, as macOS may give them, decomposed', async () => {
  await worker.provision(owner, randomUUID(), '가게'.normalize('NFD'))
  for (const form of ['NFC', 'NFD']) {
    const query = new URLSearchParams({ search: '가게'.normalize(form) })
    expect((await admin('GET', `tenants?${query}`)).items, form).toHaveLength(1)
  }
})

test("a quota set against an e-mail address binds that address's account, or is refused", async () => {
  const typed = encodeURIComponent(owner.email.toUpperCase())
  expect(await admin('PUT', `quotas/${typed}`, { limit: 1 })).toEqual({ used: 1, limit: 1, custom: true })
  expect((await worker.provision(owner)).body.code).toBe('user-quota')
  expect(await admin('GET', `quotas/${typed}`)).toMatchObject({ used: 1, limit: 1 })
  expect(await admin('GET', `account?user=${typed}`)).toMatchObject({ uid: owner.localId })

  const ofAnApp = google.addUser({ tenantId: id })
  for (const unknown of [ofAnApp.email, 'ana@', 'a@b@c'])
    expect((await admin('PUT', `quotas/${unknown}`, { limit: 1 })).code, unknown).toBe('account-not-found')
  expect((await admin('GET', `account?user=${ofAnApp.localId}`)).code).toBe('account-not-found')
  expect(await worker.rows("SELECT * FROM quotas WHERE uid LIKE '%@%'")).toEqual([])
})

test("searches a tenant's users by any part of an address or uid, 5,000 users a request", async () => {
  for (let n = 0; n < 5100; n++) {
    const email = [3, 4, 1500, 5050].includes(n) ? `ana.souza${n}@example.com` : `${n}@example.com`
    google.addUser({ tenantId: id, localId: `u${String(n).padStart(4, '0')}`, email })
  }
  async function pages(search, limit, cursor) {
    const query = new URLSearchParams({ search, limit, ...(cursor && { cursor }) })
    const { items, next } = await admin('GET', `tenants/${id}/users?${query}`)
    return [items.map(({ uid }) => uid), ...(next ? await pages(search, limit, next) : [])]
  }
  expect(await pages('SOUZA', 1)).toEqual([['u0003'], ['u0004'], ['u1500'], ['u5050']])
  expect((await pages('u505', 20)).map((page) => page.length)).toEqual([0, 10])
  expect(await pages(' Ana.Souza5050@example.com ', 20)).toEqual([['u5050']])
  expect((await admin('GET', `tenants/${id}/users?search=a&cursor=x`)).code).toBe('invalid-request')
})

test("an owner finds a project's tenant without making one, and sees a block set in Google's console", async () => {
  const own = async (path) => (await worker.call(owner, `GET /v1/tenants${path}`)).body
  const { projectId, blocked: before } = await own(`/${id}`)
  await worker.provision(owner)
  expect((await own(`?projectId=${projectId.toUpperCase()}`)).items).toMatchObject([{ tenantId: id }])
  expect((await own(`?projectId=${randomUUID()}`)).items).toEqual([])
  google.tenants.get(id).settings.disableAuth = true
  expect([before, (await own(`/${id}`)).blocked]).toEqual([false, true])
})
