import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { DAY, startDeployedWorker } from '../support/deployed-worker.ts'

let worker, google
beforeAll(async () => {
  worker = await startDeployedWorker()
  google = worker.google
})
afterAll(() => worker.close())

const admin = async (method, path, body) =>
  (await worker.call(worker.admin, `${method} /v1/admin/${path}`, body)).body
const audit = (query) => admin('GET', `audit?${new URLSearchParams(query)}`)
const actions = async (query) => (await audit(query)).items.map(({ action }) => action)

test('entries name the project, its owner and the user concerned, and are found by any of them', async () => {
  const owner = google.addUser({ email: 'maria@padaria.example' })
  const tenantId = (await worker.provision(owner, randomUUID(), 'Loja do João')).body.GIP_TENANT_ID
  await worker.provision(google.addUser())
  const { localId } = google.addUser({ tenantId, email: 'cliente@example.com' })
  for (const _ of [1, 2]) await admin('DELETE', `tenants/${tenantId}/users/${localId}`)
  await admin('PUT', `quotas/${owner.localId}`, { limit: 3 })

  const project = { projectName: 'Loja do João', ownerEmail: owner.email }
  expect((await audit({ search: 'maria' })).items).toMatchObject([
    { action: 'quota.set', userEmail: owner.email, projectName: null },
    { action: 'user.remove', outcome: 'failed', ...project },
    { action: 'user.remove', userEmail: 'cliente@example.com', detail: localId, ...project },
    { action: 'tenant.create', ...project },
    { action: 'tenant.reserve', ...project },
  ])
  expect(await actions({ search: 'cliente@example.com' })).toEqual(['user.remove'])
  expect(await actions({ search: 'JOAO', action: 'tenant.create' })).toEqual(['tenant.create'])
  expect(await actions({ outcome: 'failed', tenantId })).toEqual(['user.remove'])
  for (const odd of ['"', '*', '\0', ') OR (']) expect(await actions({ search: odd }), odd).toEqual([])
  const { next } = await audit({ search: 'joao', limit: 3 })
  expect(await actions({ search: 'joao', cursor: next })).toEqual(['tenant.reserve'])
})

test('the job prunes entries older than a year, also from the search', async () => {
  const tenantId = (await worker.provision(google.addUser(), randomUUID(), 'antiga')).body.GIP_TENANT_ID
  await worker.rows("UPDATE audit SET at = at - ? WHERE project_name = 'antiga'", 300 * DAY)
  await admin('POST', `tenants/${tenantId}/disable`)
  await worker.runJob(64 * DAY)
  expect(await actions({ search: 'antiga' })).toHaveLength(3)
  await worker.runJob(66 * DAY)
  expect(await actions({ search: 'antiga' })).toEqual(['tenant.disable'])
  expect(await worker.rows("SELECT rowid FROM audit_search('antiga')")).toHaveLength(1)
})

test('a retention of 0 days keeps every entry', async () => {
  const keeping = await startDeployedWorker({ vars: { AUDIT_RETENTION_DAYS: '0' } })
  onTestFinished(keeping.close)
  await keeping.provision(keeping.admin)
  await keeping.runJob(9000 * DAY)
  expect(await keeping.rows('SELECT id FROM audit')).toHaveLength(2)
})
