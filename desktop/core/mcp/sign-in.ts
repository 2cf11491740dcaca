import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { auth, Client } from '@modelcontextprotocol/client'
import { isLoopbackUrl } from '../base/address.ts'
import { CofreError, messageOf } from '../base/errors.ts'
import { fetchFor } from '../base/fetch.ts'
import { version } from '../base/installation.ts'
import { OAuthClient } from './oauth.ts'
import type { McpParts } from './parts.ts'
import { remoteTransport } from './remote-transport.ts'
import type { McpServers } from './servers.ts'

const WAIT_MS = 10 * 60_000

const failed = (name: string, cause: string) =>
  new CofreError({
    en: `Signing in to ${name} failed: ${cause}`,
    pt: `Não foi possível entrar em ${name}: ${cause}`,
  })

/** A registered client is tied to its address, so the port of the last sign-in is tried first. */
async function listen(last: string | undefined): Promise<Server> {
  const server = createServer()
  const on = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening')
  await on(Number(URL.parse(last ?? '')?.port ?? 0)).catch(() => on(0))
  return server.unref()
}

/** The browser's return with this flow's `state`. Any program can reach the port, so others are ignored. */
const callbackOn = (server: Server, state: string) =>
  new Promise<URLSearchParams>((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('the browser did not come back in ten minutes')), WAIT_MS)
    server.once('close', () => clearTimeout(timer))
    server.on('request', (request, response) => {
      const query = URL.parse(request.url ?? '', 'http://127.0.0.1')?.searchParams
      if (query?.get('state') !== state) return void response.writeHead(404).end()
      response.writeHead(200, { 'content-type': 'text/plain', connection: 'close' })
      response.end('You can close this page, and go back to Cofre.')
      resolve(query)
    })
  })

/** Starts OAuth with a remote server. The user opens `url`; `done` settles once the tokens are stored. */
export async function signIn({ host, secrets }: McpParts, servers: McpServers, name: string) {
  const server = servers.remote(name)
  const credentials = await servers.credentials(server)
  const serverUrl = await credentials.address()
  const { redirectUrl: last, scope } = credentials.facts
  const listener = await listen(last)
  const redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`
  credentials.remember({ tokens: undefined, ...(redirectUrl !== last && { client: undefined }) })
  const oauth = new OAuthClient(server, credentials, redirectUrl)
  const transport = remoteTransport(host, { ...server, url: serverUrl }, { oauth })
  const explain = async (error: unknown): Promise<never> => {
    listener.close()
    await secrets.refresh()
    throw failed(name, secrets.scrubber.scrub(messageOf(error)).slice(0, 500))
  }

  async function authorizationUrl(): Promise<URL> {
    // The server's refusal says where to sign in. One that refuses only some calls is asked directly.
    const client = new Client({ name: 'cofre', version })
    await client.connect(transport).then(
      () => client.close(),
      (error: unknown) => oauth.authorizationUrl ?? Promise.reject(error),
    )
    if (!oauth.authorizationUrl || scope) await auth(oauth, { serverUrl, scope, fetchFn: fetchFor(host.env) })
    const url = oauth.authorizationUrl
    if (url && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopbackUrl(url)))) return url
    throw new Error('the server gave no https address to sign in at')
  }

  const url = await authorizationUrl().catch(explain)
  const done = callbackOn(listener, oauth.state())
    .then(async (query) => {
      await transport.finishAuth(query)
      await credentials.set('token', undefined)
      listener.close()
    })
    .catch(explain)
  return { url: url.href, done }
}
