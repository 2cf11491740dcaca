import { statSync } from 'node:fs'
import { join } from 'node:path'
import {
  Client,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
  InsufficientScopeError,
} from '@modelcontextprotocol/client'
import type { McpServer, RemoteServer, StdioServer } from '../../../shared-schema/mcp.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError, messageOf } from '../base/errors.ts'
import { version } from '../base/installation.ts'
import type { Ask, SandboxRequest } from '../sandbox/request.ts'
import { plainStream } from '../secrets/plain-stream.ts'
import { onNetworkOff } from '../workbench/dev-server/network-switch.ts'
import { checkServer } from './checks.ts'
import { Credentials } from './credentials.ts'
import { OAuthClient } from './oauth.ts'
import type { McpParts } from './parts.ts'
import { remoteTransport } from './remote-transport.ts'
import { SandboxTransport } from './sandbox-transport.ts'
import { serverCommand } from './server-command.ts'
import { serverFiles } from './server-files.ts'

const MAX_MEGABYTES = 8
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20
const MAX_MESSAGE_CHARS = 1000

const NETWORK_OFF = {
  en: 'cannot be used: the network was turned off in Settings → Sandbox.',
  pt: 'não pode ser usado: a rede foi desligada em Configurações → Sandbox.',
}
const SECRETS_CHANGED = {
  en: 'was stopped, since a secret file changed. The next call starts it again.',
  pt: 'foi parado, pois um arquivo secreto mudou. A próxima chamada o inicia de novo.',
}

/** One run of a server, or one session with a remote one, and why it failed if it did. */
export class Link {
  readonly client = new Client({ name: 'cofre', version }, { capabilities: { elicitation: { form: {} } } })
  closed = false
  /** Why the broker turned down a use of a loan, since the last call began. */
  readonly loanProblems = new Set<string>()
  readonly #parts: McpParts
  readonly #server: McpServer
  #stdio: SandboxTransport | undefined
  readonly #ask: Ask
  #startedWith: string | undefined
  #offline = false
  #unwatch = () => {}
  #received = 0
  /** The end of its standard error, scrubbed. */
  #stderr = ''
  #flushStderr = () => ''

  constructor(parts: McpParts, server: McpServer, ask: Ask) {
    this.#ask = ask
    this.#parts = parts
    this.#server = server
    this.client.onclose = () => {
      this.closed = true
      this.#unwatch()
    }
  }

  async open(signal: AbortSignal): Promise<void> {
    const server = this.#server
    await checkServer(this.#parts, server)
    const transport = await ('url' in server ? this.#remote(server) : this.#sandboxed(server))
    const { host } = this.#parts
    this.#startedWith = this.#startConditions()
    const online = host.settings.read().network
    this.#offline = !online && 'url' in server
    if (this.#offline) throw new Error(NETWORK_OFF.en)
    await this.client.connect(transport, { signal })
    if (!online || this.closed) return
    this.#unwatch = onNetworkOff(host, () => {
      this.#offline = true
      void this.client.close()
    })
  }

  /** The files that the sandbox keeps from it. */
  get hidden(): string[] {
    return this.#stdio?.process?.hidden ?? []
  }

  async isUsable(): Promise<boolean> {
    if (this.#startedWith !== this.#startConditions()) return false
    return !(await this.#stdio?.process?.isOutdated()) && !this.closed && !this.#offline
  }

  /** What a running server cannot take up, so that a change means a restart: the network, loans and `.env`. */
  #startConditions(): string {
    const { broker, host, place } = this.#parts
    const { network } = host.settings.read()
    if ('url' in this.#server) return String(network)
    const dotenv = statSync(join(place.root, '.env'), { throwIfNoEntry: false })
    return JSON.stringify([network, broker.signature, dotenv?.mtimeMs, dotenv?.size])
  }

  /** The limit on bytes and the loan problems count for one call at a time. */
  beginCall(): void {
    this.#received = 0
    this.loanProblems.clear()
  }

  /** Ends the link unless the server merely answered with an error. Gives the failure in words, scrubbed. */
  async fail(error: unknown): Promise<CofreError> {
    const { name } = this.#server
    const refused = error instanceof SdkHttpError && [401, 403].includes(error.status)
    if (refused || error instanceof UnauthorizedError || error instanceof InsufficientScopeError) {
      await this.client.close()
      const text = {
        en: `The MCP server ${name} wants a sign-in or another token: \`cofre mcp login ${name}\`, or Settings → MCP servers.`,
        pt: `O servidor MCP ${name} pede login ou outro token: \`cofre mcp login ${name}\`, ou Configurações → Servidores MCP.`,
      }
      return new CofreError(text, { code: 'needs-sign-in' })
    }
    await this.#parts.secrets.refresh()
    const cause = this.#causeOf(error)
    if (error instanceof SdkError || error instanceof SdkHttpError) await this.client.close()
    const stderr = this.closed ? (this.#stderr + this.#flushStderr()).trim() : ''
    const words = (start: string) => [start, stderr].filter(Boolean).join('\n')
    return new CofreError({
      en: words(`The MCP server ${name} ${cause.en}`),
      pt: words(`O servidor MCP ${name} ${cause.pt}`),
    })
  }

  #causeOf(error: unknown) {
    if (this.#received > MAX_BYTES) {
      return {
        en: `sent more than ${MAX_MEGABYTES} MB, and was stopped.`,
        pt: `enviou mais de ${MAX_MEGABYTES} MB e foi parado.`,
      }
    }
    if (this.#offline) return NETWORK_OFF
    const exit = this.#stdio?.exit
    if (exit?.ended === 'secrets-changed') return SECRETS_CHANGED
    if (exit && !exit.ended)
      return { en: `ended with code ${exit.exitCode}.`, pt: `terminou com o código ${exit.exitCode}.` }
    if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
      return { en: 'did not answer in time, and was stopped.', pt: 'não respondeu a tempo e foi parado.' }
    }
    const cause = error instanceof TypeError && error.cause ? error.cause : error
    const message = this.#parts.secrets.scrubber.scrub(messageOf(cause)).slice(0, MAX_MESSAGE_CHARS)
    return { en: `failed: ${message}`, pt: `falhou: ${message}` }
  }

  readonly #countBytes = (bytes: number): void => {
    if ((this.#received += bytes) <= MAX_BYTES) return
    void this.client.close()
    throw new Error('too much output')
  }

  async #remote(server: RemoteServer) {
    const credentials = new Credentials(this.#parts, server)
    const token = await credentials.get('token')
    const { tokens, redirectUrl = 'http://127.0.0.1/callback' } = credentials.facts
    const oauth = !token && tokens ? new OAuthClient(server, credentials, redirectUrl) : undefined
    const url = await credentials.address()
    return remoteTransport(this.#parts.host, { ...server, url }, { token, oauth }, this.#countBytes)
  }

  async #sandboxed(server: StdioServer) {
    const { broker, permissions, sandbox, secrets } = this.#parts
    const stream = plainStream(secrets.scrubber)
    this.#flushStderr = () => stream.end()
    const request = {
      command: serverCommand(server),
      access: 'work' as const,
      lasting: true,
      dotenvAsVariables: true,
      readable: serverFiles(await permissions.paths(), server.command),
      onOutput: (text: string) =>
        (this.#stderr = (this.#stderr + stream.push(text)).slice(-MAX_MESSAGE_CHARS)),
    }
    const onProblem = (problem: Localized) => void this.loanProblems.add(problem.en)
    const borrower = { command: request.command, ask: this.#ask, onUse() {}, onProblem }
    const launch = (connect: SandboxRequest['connect']) =>
      broker.serve(borrower, (lent) =>
        sandbox.start({
          ...lent,
          ...request,
          readable: [...request.readable, ...(lent?.readable ?? [])],
          connect,
        }),
      )
    return (this.#stdio = new SandboxTransport(launch, this.#countBytes))
  }
}
