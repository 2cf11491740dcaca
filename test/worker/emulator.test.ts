import { randomUUID } from 'node:crypto'
import { fetch as forward } from 'miniflare'
import { Agent } from 'undici'
import { expect, onTestFinished, test } from 'vitest'
import { Identity } from '../../desktop/core/platform/identity.ts'
import { LOCAL_ADMIN } from '../../desktop/core/platform/local/protocol.ts'
import { DAY, startDeployedWorker } from '../support/deployed-worker.ts'
import { sharedPlatform } from '../support/platform.ts'

const platform = sharedPlatform()

/** No connection is kept: on a busy machine, the emulator closes an idle one just as a request takes it. */
const dispatcher = new Agent({ pipelining: 0 })

/** A second worker in local mode on the platform's emulator, since the platform's own job keeps real time. */
async function startLocalWorker({ emulatorUrl, projectId, tenantId }) {
  const worker = await startDeployedWorker({
    vars: {
      GCP_PROJECT_ID: projectId,
      PLATFORM_TENANT_ID: tenantId,
      FIREBASE_AUTH_EMULATOR_HOST: new URL(emulatorUrl).host,
      GOOGLE_SERVICE_ACCOUNT: undefined,
      // On a busy machine the emulator takes long over 200 requests at once.
      GOOGLE_TIMEOUT_MS: '60000',
    },
    options: {
      serviceBindings: { LOCAL_PLATFORM: () => new Response() },
      outboundService: (request) =>
        request.url.startsWith(`${emulatorUrl}/`)
          ? forward(request, { dispatcher })
          : new Response(null, { status: 502 }),
    },
  })
  onTestFinished(worker.close)
  return worker
}

test("on the emulator: one tenant for 200 requests, no entry for an app's user, and a purge that lasts", async () => {
  const { config } = platform
  const worker = await startLocalWorker(config)
  const { idToken } = await new Identity(config).signIn({
    email: LOCAL_ADMIN.email,
    password: LOCAL_ADMIN.password,
  })
  // Only a listing tells: the emulator makes a tenant anew on any other access.
  async function allTenants() {
    const url = `${config.emulatorUrl}/identitytoolkit.googleapis.com/v2/projects/${config.projectId}/tenants?pageSize=1000`
    const { tenants } = await (await fetch(url, { headers: { authorization: 'Bearer owner' } })).json()
    return tenants.map(({ tenantId }) => tenantId)
  }
  const earlier = await allTenants()

  const project = randomUUID()
  const replies = await Promise.all(Array.from({ length: 200 }, () => worker.provision(idToken, project)))
  const ids = [...new Set(replies.map(({ body }) => body.GIP_TENANT_ID ?? body.code))]
  expect((await allTenants()).toSorted()).toEqual([...earlier, ...ids].toSorted())
  expect(ids).toHaveLength(1)

  const [tenantId] = ids
  const appUser = await new Identity({ ...config, tenantId }).signUp({
    email: 'ana@example.com',
    password: 'a password',
  })
  for (const token of [appUser.idToken, 'not.a.token', undefined])
    expect((await worker.provision(token)).body).toMatchObject({ status: 401, code: 'unauthenticated' })

  const providers = `/v1/tenants/${tenantId}/providers`
  expect((await worker.call(idToken, `GET ${providers}`)).body).toMatchObject({ emulated: true })
  const refused = await worker.call(idToken, `PUT ${providers}/google`, { clientId: 'a', clientSecret: 'b' })
  expect(refused.body.code).toBe('deployed-only')

  await worker.call(idToken, `DELETE /v1/tenants/${tenantId}`)
  await worker.runJob(8 * DAY)
  expect((await worker.call(idToken, `GET /v1/tenants/${tenantId}`)).body).toMatchObject({
    state: 'purged',
    synced: true,
  })
  await worker.runJob(9 * DAY)
  expect(await allTenants()).toEqual(earlier)
})
