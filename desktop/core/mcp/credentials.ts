import { join } from 'node:path'
import * as z from 'zod'
import type { RemoteServer } from '../../../shared-schema/mcp.ts'
import { CofreError } from '../base/errors.ts'
import type { Keys } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import type { McpParts } from './parts.ts'
import { KEY_PLACEHOLDER } from './path-key.ts'

const SECRETS = ['token', 'access token', 'refresh token', 'client secret', 'path key'] as const
type SecretName = (typeof SECRETS)[number]

/** What OAuth must remember of a server, less its secrets. */
const OAuthState = z.object({
  client: z.looseObject({ client_id: z.string() }).optional(),
  tokens: z.looseObject({ token_type: z.string() }).optional(),
  /** What the server last asked for, so that the next sign-in covers it. */
  scope: z.string().optional(),
  redirectUrl: z.string().optional(),
})
type OAuthState = z.infer<typeof OAuthState>

const Stored = z.object({ version: z.literal(1), servers: z.record(z.string(), OAuthState) })

/** One remote server's sign-in. Each secret is a key of its own, so that the scrubber learns it alone. */
export class Credentials {
  readonly #keys: Keys
  readonly #server: RemoteServer
  readonly #owner: string
  readonly #store: JsonStore<z.infer<typeof Stored>>

  constructor({ host, place }: Pick<McpParts, 'host' | 'place'>, server: RemoteServer) {
    this.#keys = host.keys
    this.#server = server
    this.#owner = `${server.name} at ${new URL(server.url).origin} in ${place.id}`
    this.#store = new JsonStore(join(place.dataDir, 'mcp-oauth.json'), Stored, { version: 1, servers: {} })
  }

  get facts(): OAuthState {
    return this.#store.read().servers[this.#owner] ?? {}
  }

  remember(facts: OAuthState): void {
    this.#store.update(({ servers }) => ({
      version: 1,
      servers: { ...servers, [this.#owner]: { ...servers[this.#owner], ...facts } },
    }))
  }

  get(secret: SecretName): Promise<string | undefined> {
    return this.#keys.get(this.#keyName(secret))
  }

  set(secret: SecretName, value: string | undefined): Promise<void> {
    return value ? this.#keys.set(this.#keyName(secret), value) : this.#keys.delete(this.#keyName(secret))
  }

  /** The server's real address: the stored one, with the key of its path put back. */
  async address(): Promise<string> {
    const { name, url } = this.#server
    if (!url.includes(KEY_PLACEHOLDER)) return url
    const key = await this.get('path key')
    if (key) return url.replace(KEY_PLACEHOLDER, () => key)
    throw new CofreError({
      en: `The key in the address of the MCP server ${name} is not in the key store. Remove the server, and add it again.`,
      pt: `A chave do endereço do servidor MCP ${name} não está no cofre de chaves. Remova o servidor e adicione-o de novo.`,
    })
  }

  /** Leaves alone a sign-in that the other has of its own. */
  async copyTo(other: Credentials): Promise<void> {
    if ((await other.get('token')) || (await other.get('access token'))) return
    other.remember(this.facts)
    // The token and access token go last: the check above must not take a half-made copy for a whole one.
    for (const secret of SECRETS.toReversed()) await other.set(secret, await this.get(secret))
  }

  async forget(): Promise<void> {
    for (const secret of SECRETS) await this.set(secret, undefined)
    this.#store.update((stored) => {
      const { [this.#owner]: _, ...servers } = stored.servers
      return { version: 1, servers }
    })
  }

  #keyName(secret: SecretName): string {
    return `MCP ${secret} for ${this.#owner}`
  }
}
