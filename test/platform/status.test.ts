import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { acceptProjectId } from '../../desktop/core/platform/copies.ts'
import { provisionAuth } from '../../desktop/core/platform/provision.ts'
import { firebaseStatus } from '../../desktop/core/platform/status.ts'
import { startDeployedWorker } from '../support/deployed-worker.ts'
import { envOf } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'

let worker, google, space, cofre, project, tenant
beforeAll(async () => {
  worker = await startDeployedWorker()
  google = worker.google
})
afterAll(() => worker.close())

beforeEach(async () => {
  const real = fetch
  vi.stubGlobal('fetch', (url, init) => real(String(url).replace(/^https:\//, worker.googleUrl), init))
  onTestFinished(vi.unstubAllGlobals)
  space = workspace()
  ;({ cofre, project } = space.open())
  await cofre.platform.connect(worker.url)
  const { email, password } = google.addUser({ password: 'a password' })
  await (await cofre.platform.account()).signIn({ email, password })
  await provisionAuth(project, { mayReplace: () => false })
  tenant = google.tenants.get(envOf(space).GIP_TENANT_ID)
})

const editEnv = (pattern, text) => space.write('.env', space.read('.env').replace(pattern, text))
const admin = (method, path = '') =>
  worker.call(worker.admin, `${method} /v1/admin/tenants/${tenant.id}${path}`)

test.for([
  ['nothing', () => {}, 'ready'],
  ['the tenant is disabled', () => admin('POST', '/disable'), 'broken', 'disabled'],
  ['the tenant is deleted', () => admin('DELETE'), 'broken', 'deleted'],
  ['Google’s console blocks it', () => (tenant.settings.disableAuth = true), 'broken', 'disabled'],
  ['Google has lost it', () => google.tenants.delete(tenant.id), 'unchecked', 'did not confirm'],
  ['every method is off', () => (tenant.settings.allowPasswordSignup = false), 'broken', 'is off'],
  [
    'only GitHub is on',
    () => {
      tenant.settings.allowPasswordSignup = false
      tenant.providers.set('github.com', { enabled: true, clientId: 'id' })
    },
    'ready',
  ],
  ['a name is gone', () => editEnv(/^GCP_PROJECT_ID.*/m, ''), 'broken', 'lacks GCP_PROJECT_ID'],
  ['.env has another API key', () => editEnv(/API_KEY=.*/, 'API_KEY=other'), 'unchecked', 'another platform'],
  [
    '.env names an emulator',
    () => editEnv(/$/, 'VITE_FIREBASE_AUTH_EMULATOR_URL=http://127.0.0.1:1'),
    'unchecked',
    'another platform',
  ],
  [
    '.env names another tenant',
    () => editEnv(/GIP_TENANT_ID=.*/, 'GIP_TENANT_ID=x'),
    'unchecked',
    'someone else’s',
  ],
  [
    '.env.local wins over .env',
    () => space.write('.env.local', 'GIP_TENANT_ID=x'),
    'unchecked',
    '.env.local',
  ],
  ['Cofre is back on the local platform', () => cofre.platform.disconnect(), 'unchecked', 'another platform'],
  [
    'the user signs out',
    async () => (await cofre.platform.account()).signOut(),
    'unchecked',
    'not signed in',
  ],
  ['.env is gone', () => rmSync(join(space.project, '.env')), 'absent'],
])('after a set-up and then %s', async ([, change, state, cause]) => {
  await change()
  const status = await firebaseStatus(project)
  expect([status.state, status.problem?.en]).toEqual([state, cause && expect.stringContaining(cause)])
})

test('a copy names the folder that it shares with, until the user accepts that or the other is gone', async () => {
  const [one, two] = ['one', 'two'].map((name) => join(space.root, name))
  for (const copy of [one, two]) cpSync(space.project, copy, { recursive: true })
  const sharedWith = async (folder) => (await firebaseStatus(cofre.project(folder))).sharedWith
  expect([await sharedWith(one), await sharedWith(space.project)]).toEqual([[space.project], []])
  acceptProjectId(cofre.host, one)
  expect([await sharedWith(one), await sharedWith(two)]).toEqual([[], [space.project, one]])
  for (const folder of [space.project, one]) rmSync(folder, { recursive: true })
  expect(await sharedWith(two)).toEqual([])
})
