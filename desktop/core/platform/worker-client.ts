import type * as z from 'zod'
import { PlatformConfig } from '../../../shared-schema/platform.ts'
import { isLoopbackUrl } from '../base/address.ts'
import { hasCode } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import { Account, signedOut } from './account.ts'
import { badReply, type Call, exchange, expectReply, type Reply } from './http.ts'
import { Identity } from './identity.ts'
import { LOCAL_ADMIN } from './local/protocol.ts'
import { refusalOf } from './refusal.ts'

/** The worker waits for Google, and tries again, within one request. */
const WORK_SECONDS = 90

export interface RequestOptions extends Pick<Call, 'method' | 'body' | 'signal'> {
  query?: Record<string, string | number | undefined>
}

/** One worker, at an address that `platformAddress` has passed. */
export class WorkerClient {
  readonly url: string
  readonly account: Account
  #config: PlatformConfig | undefined
  #adminToken: string | undefined

  constructor(host: Host, url: string) {
    this.url = url
    this.account = new Account(host, url, async () => new Identity(await this.config()))
  }

  async request<T>(path: string, schema: z.ZodType<T>, { query = {}, ...call }: RequestOptions): Promise<T> {
    const url = new URL(this.url + path)
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value))
    }
    await this.config(call.signal)
    const send = async (renew: boolean) =>
      exchange(url.href, { ...call, token: await this.#token(renew), seconds: WORK_SECONDS })
    const reply = await send(false)
    return accept(reply.status === 401 ? await send(true) : reply, schema)
  }

  /** The worker's public values. Only a worker on this computer may send sign-in to an emulator instead of Google. */
  async config(signal?: AbortSignal): Promise<PlatformConfig> {
    if (this.#config) return this.#config
    const reply = await exchange(`${this.url}/v1/platform`, { signal })
    const { emulatorUrl, ...config } = accept(reply, PlatformConfig)
    if (emulatorUrl && !(isLoopbackUrl(this.url) && isLoopbackUrl(emulatorUrl))) {
      throw badReply(reply.origin, {
        en: 'wants sign-in to go to an emulator, which Cofre allows only when both are on this computer',
        pt: 'quer que o login vá para um emulador, o que o Cofre só permite quando ambos estão neste computador',
      })
    }
    this.#config = { ...config, emulatorUrl: emulatorUrl && new URL(emulatorUrl).origin }
    return this.#config
  }

  /** Throws what any request would, if the user is signed out. */
  async requireSignIn(): Promise<void> {
    await this.#token(false)
  }

  /** On a local platform, this process's or another's, whoever has not signed in acts as its admin. */
  async #token(renew: boolean): Promise<string> {
    const place = await this.config()
    if (this.account.signedIn || !place.emulatorUrl) return this.account.idToken(renew)
    if (renew || !this.#adminToken) {
      const { email, password } = LOCAL_ADMIN
      const tokens = await new Identity(place).signIn({ email, password }).catch((error: unknown) => {
        throw hasCode(error, 'wrong-credentials') ? signedOut(this.url) : error
      })
      this.#adminToken = tokens.idToken
    }
    return this.#adminToken
  }
}

function accept<T>(reply: Reply, schema: z.ZodType<T>): T {
  if (!reply.ok) throw refusalOf(reply)
  return expectReply(reply, schema)
}
