import { join } from 'node:path'
import * as z from 'zod'
import { McpServer, type McpStatus, type RemoteServer } from '../../../shared-schema/mcp.ts'
import { CofreError } from '../base/errors.ts'
import { JsonStore } from '../base/json-store.ts'
import type { Connection } from './connection.ts'
import { grantPrefix, targetOf } from './names.ts'
import type { McpParts } from './parts.ts'

const Stored = z.object({ version: z.literal(1), servers: z.array(McpServer) })

export const serverStore = (dataDir: string): JsonStore<z.infer<typeof Stored>> =>
  new JsonStore(join(dataDir, 'mcp.json'), Stored, { version: 1, servers: [] })

const noSuchServer = (name: string) =>
  new CofreError(
    {
      en: `This project has no MCP server called ${name}.`,
      pt: `Este projeto não tem um servidor MCP chamado ${name}.`,
    },
    { kind: 'not-found' },
  )

const nameTaken = (name: string) =>
  new CofreError(
    {
      en: `This project already has an MCP server called ${name}. Remove it first.`,
      pt: `Este projeto já tem um servidor MCP chamado ${name}. Remova-o primeiro.`,
    },
    { kind: 'conflict' },
  )

/** The MCP servers that the user added to a project. The SDK is loaded only once one is started. */
export class McpServers {
  readonly #parts: McpParts
  readonly #store: JsonStore<z.infer<typeof Stored>>
  /** By the server's settings, so that one that another process changed is started afresh. */
  readonly #connections = new Map<string, Connection>()

  constructor(parts: McpParts) {
    this.#parts = parts
    this.#store = serverStore(parts.place.dataDir)
  }

  get all(): McpServer[] {
    return this.#store.read().servers
  }

  async statuses(): Promise<McpStatus[]> {
    await this.#parts.secrets.refresh()
    return this.all.map((server) => ({
      name: server.name,
      target: this.#parts.secrets.scrubber.scrub(targetOf(server)),
      remote: 'url' in server,
      ...(this.#connections.get(JSON.stringify(server))?.status ?? { state: 'idle', tools: [] }),
    }))
  }

  async add(server: McpServer, token?: string): Promise<void> {
    await (await import('./checks.ts')).checkServer(this.#parts, server)
    if ('url' in server) await this.#addRemote(server)
    else this.#insert(server)
    if (token) await this.setToken(server.name, token)
    this.#emitChange()
  }

  /** Its credentials and grants go too, so that another server of the same name inherits none. */
  async remove(name: string): Promise<void> {
    const server = this.#find(name)
    const { permissions } = this.#parts
    if ('url' in server) await (await this.credentials(server)).forget()
    for (const grant of permissions.grants())
      if (grant.startsWith(grantPrefix(name))) permissions.revoke(grant)
    this.#store.update(({ servers }) => ({
      version: 1,
      servers: servers.filter((other) => other.name !== name),
    }))
    await this.#stop(server)
  }

  async setToken(name: string, token: string): Promise<void> {
    const server = this.remote(name)
    await (await this.credentials(server)).set('token', token)
    await this.#stop(server)
  }

  remote(name: string): RemoteServer {
    const server = this.#find(name)
    if ('url' in server) return server
    throw new CofreError({
      en: `${name} runs on this computer. It reads its keys from .env, and gets those that you lend.`,
      pt: `${name} roda neste computador. Ele lê as chaves do .env e recebe as que você emprestar.`,
    })
  }

  async credentials(server: RemoteServer) {
    return new (await import('./credentials.ts')).Credentials(this.#parts, server)
  }

  /** Starts it afresh, whatever became of it before. */
  async restart(name: string): Promise<Connection> {
    const server = this.#find(name)
    await this.#stop(server)
    return this.#connect(server)
  }

  /** Starts those that have not been tried, and stops those that were removed. Never throws for a server. */
  async connectAll(): Promise<Connection[]> {
    const connections = await Promise.all(this.all.map((server) => this.#connect(server)))
    for (const connection of this.#connections.values()) {
      if (!connections.includes(connection)) await this.#stop(connection.server)
    }
    return connections
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections.values()].map(({ server }) => this.#stop(server)))
  }

  /** A key in the address goes to the key store, and not into `mcp.json`. */
  async #addRemote(server: RemoteServer): Promise<void> {
    const { secrets } = this.#parts
    await secrets.refresh()
    const { url, key } = (await import('./path-key.ts')).splitPathKey(secrets.scrubber, server.url)
    this.#insert({ ...server, url })
    if (key) await (await this.credentials(server)).set('path key', key)
  }

  #insert(server: McpServer): void {
    this.#store.update(({ servers }) => {
      if (servers.some(({ name }) => name === server.name)) throw nameTaken(server.name)
      return { version: 1, servers: [...servers, server] }
    })
  }

  async #connect(server: McpServer): Promise<Connection> {
    const { Connection } = await import('./connection.ts')
    const key = JSON.stringify(server)
    const connection =
      this.#connections.get(key) ?? new Connection(this.#parts, server, () => this.#emitChange())
    this.#connections.set(key, connection)
    await connection.ready()
    return connection
  }

  async #stop(server: McpServer): Promise<void> {
    const key = JSON.stringify(server)
    const connection = this.#connections.get(key)
    this.#connections.delete(key)
    await connection?.close()
    this.#emitChange()
  }

  #find(name: string): McpServer {
    const server = this.all.find((candidate) => candidate.name === name)
    if (!server) throw noSuchServer(name)
    return server
  }

  #emitChange(): void {
    this.#parts.host.events.emit({ type: 'changed', topic: 'mcp', projectId: this.#parts.place.id })
  }
}
