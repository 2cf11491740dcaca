import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { parseEnv } from 'node:util'
import { beforeAll, onTestFinished, test } from 'vitest'
import { Cofre } from '../../desktop/core/cofre.ts'

/** A real local platform, run from `dist`. A Cofre given its `env` acts as its admin until it signs in as someone else. */
async function startPlatform() {
  const cofre = new Cofre({ PATH: process.env.PATH, COFRE_HOME: mkdtempSync(join(tmpdir(), 'cofre-test-')) })
  const url = await cofre.platform.local.start()
  const config = await (await fetch(`${url}/v1/platform`)).json()
  return {
    url,
    env: { COFRE_PLATFORM_URL: url },
    config,
    /** Follows the link in the latest e-mail that the emulator would have sent to a platform user. */
    async followLink(email) {
      const { emulatorUrl, projectId, tenantId } = config
      const list = await fetch(
        `${emulatorUrl}/emulator/v1/projects/${projectId}/tenants/${tenantId}/oobCodes`,
      )
      const reply = await fetch((await list.json()).oobCodes.findLast((code) => code.email === email).oobLink)
      if (!reply.ok) throw new Error(await reply.text())
    },
    async close() {
      await cofre.close()
      rmSync(cofre.host.home, { recursive: true, force: true })
    },
  }
}

/** A platform that starts with no tenants, for the enclosing file or suite. It is filled in before the first test. */
export function emptyPlatform() {
  const platform = {}
  beforeAll(async () => Object.assign(platform, await startPlatform()).close)
  return platform
}

// oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
const withPlatform = test.extend('started', { scope: 'worker' }, async ({}, { onCleanup }) => {
  const started = await startPlatform()
  onCleanup(started.close)
  return started
})

/** The same, but one serves all the files of a Vitest worker in turn, so it may hold their tenants and users. */
export function sharedPlatform() {
  const platform = {}
  withPlatform.beforeAll(({ started }) => void Object.assign(platform, started))
  return platform
}

/** A server on loopback that ends with the test. `requests` holds what it was sent. */
export async function startServer(handle) {
  const requests = []
  const server = createServer(async (request, response) => {
    const seen = {
      url: request.url,
      method: request.method,
      headers: request.headers,
      body: await text(request),
    }
    requests.push(seen)
    await handle(seen, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

export const envOf = (space) => parseEnv(space.read('.env'))

/** The real Firebase web SDK, set up from a project's `.env` and nothing else. */
export async function webAuth(space) {
  const { deleteApp, initializeApp } = await import('firebase/app')
  const sdk = await import('firebase/auth')
  const env = envOf(space)
  if (!env.VITE_FIREBASE_AUTH_EMULATOR_URL) throw new Error('Tests never call Google itself.')
  const config = {
    apiKey: env.VITE_FIREBASE_API_KEY,
    authDomain: env.VITE_FIREBASE_AUTH_DOMAIN,
    projectId: env.VITE_FIREBASE_PROJECT_ID,
  }
  const app = initializeApp(config, randomUUID())
  onTestFinished(() => deleteApp(app))
  const auth = sdk.getAuth(app)
  auth.tenantId = env.VITE_FIREBASE_TENANT_ID
  sdk.connectAuthEmulator(auth, env.VITE_FIREBASE_AUTH_EMULATOR_URL, { disableWarnings: true })
  return {
    signUp: async (email, password) => (await sdk.createUserWithEmailAndPassword(auth, email, password)).user,
    /** The emulator takes a provider's claims as plain JSON. */
    async signInAs(providerId, claims) {
      const credential = new sdk.OAuthProvider(providerId).credential({ idToken: JSON.stringify(claims) })
      return (await sdk.signInWithCredential(auth, credential)).user
    },
    signIn: async (email, password) => (await sdk.signInWithEmailAndPassword(auth, email, password)).user,
  }
}
