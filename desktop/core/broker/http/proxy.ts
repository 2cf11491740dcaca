import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, request as send, type ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { pipeline } from 'node:stream/promises'
import { type Address, parseAddress } from '../../base/address.ts'
import { isStandIn } from '../../secrets/lending/lent-key.ts'
import { dial, ignoreErrors, splice, startTls } from '../dial.ts'
import { asProblem } from '../problems.ts'
import { trustedBy } from '../trust.ts'
import type { HostRoute } from './host-route.ts'
import { endToEnd, framingOf, refuse } from './messages.ts'
import { userProxy, connectTo } from './user-proxy.ts'

const CHALLENGE = 'Basic realm="Cofre"'
const OPEN = 'HTTP/1.1 200 Connection established\r\n\r\n'

/** The proxy that a command's variables name. Lent hosts go to their routes, and all else its usual way. */
export function createProxy(routes: HostRoute[], env: NodeJS.ProcessEnv) {
  const login = `cofre:${randomBytes(16).toString('hex')}`
  const isAllowed = ({ headers }: IncomingMessage) =>
    isStandIn(Buffer.from(headers['proxy-authorization']?.split(' ')[1] ?? '', 'base64'), login)
  const routeTo = ({ host, port }: Address) =>
    routes.find(({ address }) => address.host === host && address.port === port)

  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    if (!isAllowed(request)) return void response.writeHead(407, { 'proxy-authenticate': CHALLENGE }).end()
    const [, s, host = '', path] = /^http(s?):\/\/(?:[^/@]*@)?([^/?]+)(.*)$/i.exec(request.url!) ?? []
    const target = { secure: Boolean(s), path: path?.startsWith('/') ? path : `/${path}` }
    const address = parseAddress(host, s ? 443 : 80)
    if (!address) return refuse(response, 400, 'Cofre: that is not a request for a proxy.')
    const route = routeTo(address)
    if (route) return route.forward(request, response, target.path, target.secure)
    relay(env, request, response, { ...target, address }).catch((error: unknown) =>
      refuse(response, 502, `Cofre: ${asProblem(address, error).message}`),
    )
  })

  server.on('connect', (request: IncomingMessage, client: Socket, head: Buffer) => {
    const close = (status: string) =>
      void client.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`)
    if (!isAllowed(request))
      return close(`407 Proxy Authentication Required\r\nProxy-Authenticate: ${CHALLENGE}`)
    const address = parseAddress(request.url!, 443)
    if (!address) return close('400 Bad Request')
    if (head.length) client.unshift(head)
    const route = routeTo(address)
    if (route) {
      client.write(OPEN)
      return route.accept(client)
    }
    connectTo(env, address, 'other').then(
      (upstream) => {
        client.write(OPEN)
        splice(client, upstream)
      },
      (error: unknown) => close(`502 ${asProblem(address, error).message}`),
    )
  })

  return { login, accept: (socket: Socket) => void server.emit('connection', socket) }
}

/** Passes on a request that came with its whole URL, as plain HTTP does, and HTTPS from axios. */
async function relay(
  env: NodeJS.ProcessEnv,
  request: IncomingMessage,
  response: ServerResponse,
  { address, secure, path }: { address: Address; secure: boolean; path: string },
): Promise<void> {
  const proxy = secure ? undefined : userProxy(env, address, false)
  const socket = secure
    ? await startTls(await connectTo(env, address, 'other'), address, trustedBy(env))
    : await (proxy?.open() ?? dial(address))
  if (response.destroyed) return void socket.destroy()
  response.once('close', () => socket.destroy())
  const upstream = send({
    createConnection: () => socket,
    method: request.method,
    path: proxy ? request.url : path,
    headers: [...endToEnd(request).flat(), ...framingOf(request)],
  })
  const [reply] = (await once(request.pipe(ignoreErrors(upstream)), 'response')) as [IncomingMessage]
  await pipeline(reply, response.writeHead(reply.statusCode!, reply.statusMessage, endToEnd(reply).flat()))
}
