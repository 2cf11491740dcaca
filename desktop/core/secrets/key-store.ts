import { join } from 'node:path'
import type { AsyncEntry } from '@napi-rs/keyring'
import * as z from 'zod'
import { digest } from '../base/digest.ts'
import { CofreError, messageOf } from '../base/errors.ts'
import type { KeyPlace, Keys } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'

const Entry = z.discriminatedUnion('place', [
  z.object({ name: z.string(), place: z.literal('system') }),
  z.object({ name: z.string(), place: z.literal('file'), value: z.string() }),
])
type Entry = z.infer<typeof Entry>

/** `keys.json` lists every name, so that asking for one that was never stored costs no native call. */
const Index = z.object({ version: z.literal(1), entries: z.array(Entry) })

/** Keeps keys in the system's store, or in a file where there is none. */
export class KeyStore implements Keys {
  readonly #home: string
  readonly #env: NodeJS.ProcessEnv
  readonly #index: JsonStore<z.infer<typeof Index>>
  readonly #seen = new Map<string, string>()

  constructor(home: string, env: NodeJS.ProcessEnv) {
    this.#home = home
    this.#env = env
    this.#index = new JsonStore(join(home, 'keys.json'), Index, { version: 1, entries: [] })
  }

  get file(): string {
    return this.#index.path
  }

  async kind(): Promise<KeyPlace> {
    return this.#trySystem('probe', (entry) => entry.getPassword())
  }

  placeOf(name: string): KeyPlace | undefined {
    return this.#find(name)?.place
  }

  async get(name: string): Promise<string | undefined> {
    const entry = this.#find(name)
    if (!entry) return undefined
    const value =
      entry.place === 'file' ? entry.value : await this.#inSystem(name, (kept) => kept.getPassword())
    if (value === null) return undefined
    this.#seen.set(name, value)
    return value
  }

  async set(name: string, value: string): Promise<void> {
    this.#seen.set(name, value)
    const place = await this.#trySystem(name, (entry) => entry.setPassword(value))
    this.#record(name, place === 'system' ? { name, place } : { name, place, value })
  }

  async delete(name: string): Promise<void> {
    const place = this.placeOf(name)
    if (place === 'system') await this.#inSystem(name, (entry) => entry.deleteCredential())
    if (place) this.#record(name)
  }

  /** Every value that this process has read or stored, by name, for the scrubber. */
  seen(): ReadonlyMap<string, string> {
    return this.#seen
  }

  #find(name: string): Entry | undefined {
    return this.#index.read().entries.find((entry) => entry.name === name)
  }

  #record(name: string, ...replacement: Entry[]): void {
    this.#index.update(({ version, entries }) => ({
      version,
      entries: [...entries.filter((entry) => entry.name !== name), ...replacement],
    }))
  }

  /** Says `system` if that store took the work, and `file` if there is none that does. */
  async #trySystem(name: string, work: (entry: AsyncEntry) => Promise<unknown>): Promise<KeyPlace> {
    const { COFRE_KEY_STORE, DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR } = this.#env
    const noBus = process.platform === 'linux' && !DBUS_SESSION_BUS_ADDRESS && !XDG_RUNTIME_DIR
    if (COFRE_KEY_STORE === 'file' || noBus) return 'file'
    return this.#inSystem(name, work).then(
      () => 'system',
      () => 'file',
    )
  }

  async #inSystem<T>(name: string, work: (entry: AsyncEntry) => Promise<T>): Promise<T> {
    const folder = digest(this.#home, 16)
    try {
      const { AsyncEntry } = await import('@napi-rs/keyring')
      // Unless told which store, the library falls back to the kernel's keyring, which a reboot empties.
      return await work(
        new AsyncEntry('Cofre', `${name} (${folder})`, { linux: { store: 'secret-service' } }),
      )
    } catch (cause) {
      throw new CofreError(
        {
          en: `The system's key store could not be used (${messageOf(cause)}). Unlock it and try again.`,
          pt: `Não foi possível usar o chaveiro do sistema (${messageOf(cause)}). Desbloqueie-o e tente de novo.`,
        },
        { cause },
      )
    }
  }
}
