import { type App, type Credential, deleteApp, initializeApp } from 'firebase-admin/app'
import { type Auth, getAuth, type TenantAwareAuth } from 'firebase-admin/auth'
import type * as z from 'zod'
import type { Config } from '../config.ts'
import { Refusal } from '../refusal.ts'
import { newCredential } from './credential.ts'
import { fromError, fromReply } from './errors.ts'

interface Sdk {
  app: App
  auth: Auth
  credential: Credential
}

interface Write {
  method: 'POST' | 'PATCH' | 'DELETE'
  fields?: Record<string, boolean | string | string[]>
}

/** The one way to Google: every call has a deadline, and fails only with a `Refusal`. */
export class Connection {
  readonly #config: Config
  #sdk: Sdk | undefined

  constructor(config: Config) {
    this.#config = config
  }

  async call<Result>(work: (sdk: Sdk) => Promise<Result>): Promise<Result> {
    const sdk = (this.#sdk ??= this.#start())
    const deadline = Promise.withResolvers<never>()
    const timeOut = () => deadline.reject(new Refusal('google-unavailable', { reason: 'timeout' }))
    const timer = setTimeout(timeOut, this.#config.GOOGLE_TIMEOUT_MS)
    try {
      return await Promise.race([work(sdk), deadline.promise])
    } catch (error) {
      const refusal = fromError(error)
      if (spoilsSdk(refusal) && this.#sdk === sdk) {
        this.#sdk = undefined
        await deleteApp(sdk.app)
      }
      throw refusal
    } finally {
      clearTimeout(timer)
    }
  }

  inTenant<Result>(tenantId: string, work: (auth: TenantAwareAuth) => Promise<Result>): Promise<Result> {
    return this.call(({ auth }) => work(auth.tenantManager().authForTenant(tenantId)))
  }

  /** For what firebase-admin has no method for. `path` is relative to the project. */
  rest<Reply>(path: string, reply: z.ZodType<Reply>, write?: Write): Promise<Reply> {
    const emulator = this.#config.FIREBASE_AUTH_EMULATOR_HOST
    const origin = `${emulator ? `http://${emulator}/` : 'https://'}identitytoolkit.googleapis.com`
    const url = new URL(`${origin}/v2/projects/${this.#config.GCP_PROJECT_ID}/${path}`)
    // Without a mask, a PATCH replaces the whole resource.
    if (write?.method === 'PATCH')
      url.searchParams.set('updateMask', Object.keys(write.fields ?? {}).join(','))
    return this.call(async ({ credential }) => {
      const { access_token } = await credential.getAccessToken()
      const response = await fetch(url, {
        method: write?.method ?? 'GET',
        headers: { authorization: `Bearer ${access_token}`, 'content-type': 'application/json' },
        body: JSON.stringify(write?.fields),
      })
      const body: unknown = await response.json()
      if (!response.ok) throw fromReply(response.status, body)
      return reply.parse(body)
    })
  }

  /** A credential is always given: without one, firebase-admin would go looking for a metadata server. */
  #start(): Sdk {
    const credential = newCredential(this.#config)
    const app = initializeApp({ credential, projectId: this.#config.GCP_PROJECT_ID }, crypto.randomUUID())
    return { app, auth: getAuth(app), credential }
  }
}

/**
 * Requests share the SDK's access token and its pending exchange. Google may reject the first, and the second
 * never settles once the request that began it has ended. Either way the next call needs a new SDK.
 */
const spoilsSdk = ({ code, reason = '' }: Refusal): boolean =>
  reason === 'timeout' ||
  reason === 'app/invalid-credential' ||
  (code === 'google-key' && reason.startsWith('401'))
