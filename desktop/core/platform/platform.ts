import { once } from 'node:events'
import type * as z from 'zod'
import type { PlatformStatus } from '../../../shared-schema/account.ts'
import { CofreError, textOf } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import type { Account } from './account.ts'
import { platformAddress } from './address.ts'
import { LocalPlatform } from './local/local-platform.ts'
import type { RequestOptions, WorkerClient } from './worker-client.ts'

/** The worker that this process talks to, local or deployed, and the user's account there. */
export class Platform {
  readonly local: LocalPlatform
  readonly #host: Host
  #client: WorkerClient | undefined

  constructor(host: Host) {
    this.#host = host
    this.local = new LocalPlatform(host)
  }

  /** The deployed platform's address, as the user gave it. Undefined means the local platform. */
  get deployedUrl(): string | undefined {
    return this.#host.env.COFRE_PLATFORM_URL || this.#host.settings.read().platformUrl
  }

  /** Calls the worker as the user, and checks its reply. A refusal is a `CofreError` that says what to do. */
  async request<T>(path: string, reply: z.ZodType<T>, options: RequestOptions = {}): Promise<T> {
    return (await this.client(options.signal)).request(path, reply, options)
  }

  /** Starts the local platform, if that is the one in use. */
  async client(signal?: AbortSignal): Promise<WorkerClient> {
    signal?.throwIfAborted()
    if (this.deployedUrl) return this.#clientFor(this.deployedUrl)
    const aborted = signal ? [once(signal, 'abort').then(() => Promise.reject(signal.reason))] : []
    return this.#clientFor(await Promise.race([this.local.start(), ...aborted]))
  }

  async account(): Promise<Account> {
    if (this.deployedUrl) return (await this.client()).account
    throw new CofreError({
      en: 'Cofre is using the local platform, which needs no account. Connect a deployed platform first.',
      pt: 'O Cofre está usando a plataforma local, que não precisa de conta. Conecte antes uma plataforma publicada.',
    })
  }

  /** Never starts the local platform. */
  async status(): Promise<PlatformStatus> {
    const url = this.deployedUrl
    if (!url) return { kind: 'local', url: this.local.url }
    const status = { kind: 'deployed', url, fixed: !!this.#host.env.COFRE_PLATFORM_URL } as const
    let client: WorkerClient | undefined
    try {
      client = await this.client()
      const emulated = !!(await client.config()).emulatorUrl
      const account = client.account.signedIn ? await client.account.state() : undefined
      return { ...status, signedIn: !!account, emulated, account }
    } catch (error) {
      return { ...status, signedIn: !!client?.account.signedIn, problem: textOf(error) }
    }
  }

  /** Uses a deployed platform from now on, once it has answered as one. */
  async connect(address: string): Promise<void> {
    this.#refuseIfFixed()
    const client = await this.#clientFor(address)
    await client.config()
    this.#choose(client.url)
  }

  /** Signs out, and goes back to the local platform. */
  async disconnect(): Promise<void> {
    this.#refuseIfFixed()
    const account = await this.account().catch(() => undefined)
    await account?.signOut()
    this.#choose(undefined)
  }

  close(): Promise<void> {
    return this.local.close()
  }

  async #clientFor(address: string): Promise<WorkerClient> {
    const url = platformAddress(address)
    const { WorkerClient } = await import('./worker-client.ts')
    if (this.#client?.url !== url) this.#client = new WorkerClient(this.#host, url)
    return this.#client
  }

  #choose(platformUrl: string | undefined): void {
    this.#host.settings.update((settings) => ({ ...settings, platformUrl }))
    this.#host.events.emit({ type: 'changed', topic: 'platform' })
  }

  #refuseIfFixed(): void {
    if (!this.#host.env.COFRE_PLATFORM_URL) return
    throw new CofreError(
      {
        en: 'COFRE_PLATFORM_URL chooses the platform. Unset it to choose another here.',
        pt: 'A variável COFRE_PLATFORM_URL define a plataforma. Remova-a para escolher outra aqui.',
      },
      { kind: 'conflict' },
    )
  }
}
