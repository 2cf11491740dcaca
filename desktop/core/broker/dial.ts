import { once } from 'node:events'
import { type AddressInfo, connect, createServer, isIP, type Server, type Socket } from 'node:net'
import * as tls from 'node:tls'
import type { Address } from '../base/address.ts'
import { isOnThisComputer, isOutsideSandbox } from './peer.ts'
import { asProblem, problems } from './problems.ts'

const CONNECT_MS = 15_000

export const timedOut = (): Error => Object.assign(new Error('timed out'), { code: 'ETIMEDOUT' })

/** Ends a socket if `step` takes too long, or fails. */
export async function withConnectTimeout<T>(socket: Socket, step: () => Promise<T>): Promise<T> {
  const timer = setTimeout(() => socket.destroy(timedOut()), CONNECT_MS)
  try {
    return await step()
  } catch (error) {
    socket.destroy()
    throw error
  } finally {
    clearTimeout(timer)
  }
}

/** An `error` event with no listener would end Cofre. The failure still shows where the socket is next read. */
export const ignoreErrors = <S extends NodeJS.EventEmitter>(socket: S): S => socket.on('error', () => {})

/** A connection that will carry no secret. */
export async function dial(address: Address): Promise<Socket> {
  const socket = ignoreErrors(connect({ ...address, noDelay: true }))
  await withConnectTimeout(socket, () => once(socket, 'connect')).catch((error: unknown) => {
    throw problems.unreachable(address, error)
  })
  return socket
}

/** A connection whose other end is no command of the agent's. */
export async function dialTrusted(address: Address): Promise<Socket> {
  const socket = await dial(address)
  await withConnectTimeout(socket, async () => {
    if (!isOnThisComputer(socket)) return
    if (process.platform !== 'linux') throw problems.unknownPeer(address)
    if (!(await isOutsideSandbox(socket))) throw problems.sandboxedPeer(address)
  })
  return socket
}

/** Speaks TLS on an open connection. With no `trusted` authorities the certificate is not checked. */
export async function startTls(
  socket: Socket,
  address: Address,
  trusted: tls.SecureContext | undefined,
  checkName = true,
): Promise<Socket> {
  const secure = ignoreErrors(
    tls.connect({
      socket,
      host: address.host,
      servername: isIP(address.host) ? undefined : address.host,
      secureContext: trusted,
      rejectUnauthorized: Boolean(trusted),
      ...(!checkName && { checkServerIdentity: () => undefined }),
    }),
  )
  await withConnectTimeout(secure, () => once(secure, 'secureConnect')).catch((error: unknown) => {
    throw secure.authorizationError ? problems.certificate(address, error) : asProblem(address, error)
  })
  return secure
}

/** Passes bytes both ways, as fast as each side takes them, until either has gone. */
export function splice(client: Socket, server: Socket): void {
  client.pipe(server).pipe(client)
  endTogether(client, server)
}

export function endTogether(client: Socket, server: Socket): void {
  const follow = (first: Socket, second: Socket) => {
    if (first.destroyed) second.destroySoon()
    else first.once('close', () => second.destroySoon())
  }
  follow(client, server)
  follow(server, client)
}

/** Listens on this computer alone, by default at a free port. */
export async function listen(
  onConnection: (socket: Socket) => void,
  { host, port }: Address = { host: '127.0.0.1', port: 0 },
): Promise<{ server: Server; address: Address }> {
  const server = createServer({ noDelay: true }, (socket) => onConnection(ignoreErrors(socket)))
  await once(server.listen(port, host), 'listening')
  return { server: ignoreErrors(server), address: { host, port: (server.address() as AddressInfo).port } }
}
