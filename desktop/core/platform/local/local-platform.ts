import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { CofreError } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import type { Link } from './link.ts'
import { EMULATOR_NAME, localFolder, SOCKET } from './protocol.ts'

const LOOK_EVERY_MS = 500
const START_MS = 180_000

/** This process's connection to the local platform, which all Cofre processes with one data folder share. */
export class LocalPlatform {
  readonly #host: Host
  readonly #folder: string
  readonly #closing = new AbortController()
  readonly #joinTimer: NodeJS.Timeout
  #link: Link | undefined
  #joining: Promise<string | undefined> | undefined
  #url: string | undefined

  constructor(host: Host) {
    this.#host = host
    this.#folder = localFolder(host.home)
    // The platform runs while any Cofre process does, even one that never asked for it.
    const socket = join(this.#folder, SOCKET)
    this.#joinTimer = setInterval(() => {
      if (!this.#joining && existsSync(socket)) this.#join(false).catch(() => {})
    }, LOOK_EVERY_MS).unref()
  }

  /** The worker's address, while the platform runs. */
  get url(): string | undefined {
    return this.#url
  }

  /** The worker's address, once the platform runs. */
  async start(): Promise<string> {
    // A try comes to nothing when it meets a supervisor that is just shutting down.
    for (let tries = 0; tries < 4; tries++) {
      const url = await (this.#joining ?? this.#join(true))
      if (url) return url
    }
    throw (await import('./launch.ts')).didNotStart(this.#folder)
  }

  /** Starts it for an app about to run, if the names in its `.env` say that it signs in here. */
  async startFor(names: string[]): Promise<void> {
    if (names.includes(EMULATOR_NAME) && existsSync(this.#folder)) await this.start()
  }

  /** Keeps this process alive until the platform ends. True if that was not this process's own doing. */
  async lost(): Promise<boolean> {
    this.#link?.socket.ref()
    await this.#link?.closed
    return !this.#closing.signal.aborted
  }

  async close(): Promise<void> {
    clearInterval(this.#joinTimer)
    this.#closing.abort()
    await this.#disconnect()
    await this.#joining?.catch(() => {})
  }

  #join(mayLaunch: boolean): Promise<string | undefined> {
    this.#joining = this.#connect(mayLaunch).finally(() => {
      if (!this.#url) this.#joining = undefined
      if (mayLaunch) this.#progress()
    })
    return this.#joining
  }

  async #connect(mayLaunch: boolean): Promise<string | undefined> {
    const { signal } = this.#closing
    const { openLink } = await import('./link.ts')
    let link = await openLink(this.#folder)
    if (!link && mayLaunch) {
      signal.throwIfAborted()
      const { launch } = await import('./launch.ts')
      link = await launch(this.#folder, { env: this.#host.env, signal, progress: this.#progress })
    }
    if (!link) return undefined

    this.#link = link
    const { socket, closed } = link
    socket.setTimeout(START_MS, () => socket.destroy())
    const outcome = signal.aborted ? undefined : await link.outcome
    if (!outcome || 'error' in outcome) {
      await this.#disconnect()
      signal.throwIfAborted()
      if (outcome) throw new CofreError(outcome.error)
      return undefined
    }
    socket.setTimeout(0).unref()
    this.#setUrl(outcome.url)
    void closed.then(() => {
      this.#link = this.#joining = undefined
      this.#setUrl(undefined)
    })
    return outcome.url
  }

  async #disconnect(): Promise<void> {
    const link = this.#link
    this.#link = undefined
    if (link) await (await import('./link.ts')).closeLink(link)
  }

  #setUrl(url: string | undefined): void {
    this.#url = url
    this.#host.events.emit({ type: 'changed', topic: 'platform' })
  }

  readonly #progress = (message?: Localized): void =>
    this.#host.events.emit({ type: 'progress', topic: 'platform', message })
}
