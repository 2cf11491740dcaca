// The path to a deployed platform and to Google, with `fetch` replaced: nothing here uses the network.
import { afterEach, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { ProvisionReply } from '../../../shared-schema/platform.ts'
import { envOf } from '../../../test/support/platform.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { platformAddress } from './address.ts'
import { provisionAuth } from './provision.ts'

const URL_A = 'https://a.example.test'
const USER = { email: 'ana@example.com', password: 'password-canary' }
const CONFIG = {
  mode: 'deployed',
  apiKey: 'api',
  authDomain: 'a.test',
  projectId: 'real',
  tenantId: 'platform-1',
}
const VALUES = Object.fromEntries(Object.keys(ProvisionReply.shape).map((name) => [name, 'real']))

afterEach(() => {
  vi.unstubAllGlobals()
  vi.useRealTimers()
})

function fakeNetwork(overrides = {}) {
  const calls = []
  const claims = Buffer.from(JSON.stringify({ email: USER.email, email_verified: true })).toString(
    'base64url',
  )
  const token = () => `h.${claims}.${calls.length}`
  const routes = {
    '/v1/platform': () => Response.json(CONFIG),
    '/v1/provision-auth': () => Response.json(VALUES),
    '/v1/me': () => Response.json({}),
    '/v1/accounts:signInWithPassword': () =>
      Response.json({ idToken: token(), refreshToken: 'refresh-canary', expiresIn: '3600' }),
    '/v1/token': () =>
      Response.json({ id_token: token(), refresh_token: 'refresh-canary', expires_in: '3600' }),
    ...overrides,
  }
  vi.stubGlobal('fetch', async (url, init) => {
    const { origin, pathname } = new URL(url)
    calls.push({ origin, pathname, body: String(init.body), token: init.headers.authorization })
    return routes[pathname](init)
  })
  const whoGot = (text) => [
    ...new Set(calls.filter(({ body }) => body.includes(text)).map(({ origin }) => origin)),
  ]
  return { calls, routes, whoGot, to: (path) => calls.filter(({ pathname }) => pathname === path) }
}

async function signedIn(space = workspace()) {
  const { cofre, project } = space.open({ COFRE_KEY_STORE: 'file' })
  await cofre.platform.connect(URL_A)
  await (await cofre.platform.account()).signIn(USER)
  return { platform: cofre.platform, project, me: () => cofre.platform.request('/v1/me', z.unknown()) }
}

test.for([
  [' https://Example.test/cofre/ ', 'https://example.test/cofre'],
  ['http://localhost:8787', 'http://localhost:8787'],
  ['http://[::1]:8787/', 'http://[::1]:8787'],
])('%s is an address', ([given, address]) => expect(platformAddress(given)).toBe(address))

test.for([
  ['http://example.test', 'HTTPS'],
  ['http://127.0.0.1.example.test', 'HTTPS'],
  ['http://localhost.example.test', 'HTTPS'],
  ['https://user:pass@example.test', 'must look like'],
  ['example.test', 'must look like'],
  ['file:///etc', 'must look like'],
])('%s is refused', ([given, cause]) => expect(() => platformAddress(given)).toThrow(cause))

test('the password and the refresh token go to Google only, and the token renews itself', async () => {
  const network = fakeNetwork()
  const { me } = await signedIn()
  await me()
  await me()
  expect(network.to('/v1/token')).toHaveLength(0)
  vi.setSystemTime(Date.now() + 58 * 60_000)
  await me()
  const [first, second, third] = network.to('/v1/me').map(({ token }) => token)
  expect(second).toBe(first)
  expect(third).not.toBe(first)
  expect(network.whoGot(USER.password)).toEqual(['https://identitytoolkit.googleapis.com'])
  expect(network.whoGot('refresh-canary')).toEqual(['https://securetoken.googleapis.com'])
  expect(JSON.parse(network.to('/v1/accounts:signInWithPassword')[0].body).tenantId).toBe(CONFIG.tenantId)
})

test('a sign-in belongs to one platform', async () => {
  const network = fakeNetwork()
  const { platform, me } = await signedIn()
  await platform.connect('https://b.example.test')
  await expect(me()).rejects.toMatchObject({ code: 'signed-out' })
  expect(network.to('/v1/me')).toEqual([])
})

test('a revoked sign-in is forgotten, but not one that could not be checked', async () => {
  const network = fakeNetwork({ '/v1/me': () => Response.json({}, { status: 401 }) })
  const { platform, me } = await signedIn()
  network.routes['/v1/token'] = () => Promise.reject(new Error('offline'))
  await expect(me()).rejects.toThrow('offline')
  expect(await platform.status()).toMatchObject({ signedIn: true })
  network.routes['/v1/token'] = () => Response.json({ error: { message: 'TOKEN_EXPIRED' } }, { status: 400 })
  await expect(me()).rejects.toThrow('Sign in again')
  expect(await platform.status()).toMatchObject({ signedIn: false })
})

test.for([
  [URL_A, 'http://127.0.0.1:9099'],
  ['http://127.0.0.1:8787', 'http://example.test'],
])('%s cannot send sign-in to an emulator at %s', async ([url, emulatorUrl]) => {
  const network = fakeNetwork({ '/v1/platform': () => Response.json({ ...CONFIG, emulatorUrl }) })
  const account = await workspace().open({ COFRE_PLATFORM_URL: url }).cofre.platform.account()
  await expect(account.signIn(USER)).rejects.toThrow('emulator')
  expect(network.whoGot(USER.password)).toEqual([])
})

test('an address that does not answer as a platform is not kept', async () => {
  fakeNetwork({ '/v1/platform': () => new Response('<html>') })
  const { platform } = workspace().open().cofre
  await expect(platform.connect(URL_A)).rejects.toThrow('not JSON')
  expect(await platform.status()).toMatchObject({ kind: 'local' })
})

test('moving to a deployed platform removes the emulator’s address', async () => {
  fakeNetwork()
  const space = workspace({
    '.env': 'GIP_TENANT_ID=old\nVITE_FIREBASE_AUTH_EMULATOR_URL=http://127.0.0.1:1\n',
  })
  const mayReplace = vi.fn(() => true)
  await provisionAuth((await signedIn(space)).project, { mayReplace })
  expect(mayReplace.mock.calls).toEqual([[['GIP_TENANT_ID']]])
  expect({ ...envOf(space) }).toEqual(VALUES)
})
