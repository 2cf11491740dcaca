import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import type { Socket } from 'node:net'
import { unescape } from 'node:querystring'
import { type Address, formatAddress, isLoopback, parseAddress } from '../../base/address.ts'
import { dial, dialTrusted, quiet, startTls, within } from '../dial.ts'
import { problems } from '../problems.ts'
import { trustedBy } from '../trust.ts'

const variable = (env: NodeJS.ProcessEnv, name: string) => env[name.toLowerCase()] || env[name]

export const noProxyEntries = (env: NodeJS.ProcessEnv): string[] =>
  variable(env, 'NO_PROXY')?.match(/[^\s,]+/g) ?? []

/** Whether an entry of `NO_PROXY` covers an address. All names for this computer count as one. */
export function bypasses(entry: string, { host, port }: Address): boolean {
  if (entry === '*' || (isLoopback(host) && isLoopback(entry.replace(/\/\d+$/, '')))) return true
  const named = parseAddress(entry.replace(/^\*?\./, ''), port)
  return named?.port === port && `.${host}`.endsWith(`.${named.host}`)
}

/** The proxy that the user's environment has for an address, if any. */
export function proxyFor(env: NodeJS.ProcessEnv, address: Address, secure: boolean) {
  const given = variable(env, secure ? 'HTTPS_PROXY' : 'HTTP_PROXY') || variable(env, 'ALL_PROXY')
  if (!given || isLoopback(address.host) || noProxyEntries(env).some((entry) => bypasses(entry, address)))
    return undefined
  const url = URL.parse(given.includes('://') ? given : `http://${given}`)
  const at =
    url && /^https?:$/.test(url.protocol) && parseAddress(url.host, url.protocol === 'https:' ? 443 : 80)
  if (!at) throw problems.proxyKind()
  return {
    address: at,
    login: url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64'),
    async open(connect = dial): Promise<Socket> {
      const socket = await connect(at)
      return url.protocol === 'https:' ? startTls(socket, at, trustedBy(env)) : socket
    },
  }
}

/**
 * A connection to `address`, through the user's proxy if they have one. Only one for a loan gets the
 * proxy's login, which commands do not have otherwise.
 */
export async function reach(
  env: NodeJS.ProcessEnv,
  address: Address,
  purpose: 'loan' | 'other',
): Promise<Socket> {
  const isLoan = purpose === 'loan'
  const proxy = proxyFor(env, address, true)
  if (!proxy) return isLoan ? dialTrusted(address) : dial(address)
  const login = isLoan && proxy.login
  // A proxy sees only TLS, so whoever it is can learn nothing but its own login.
  const socket = await proxy.open(login ? dialTrusted : dial)
  return within(socket, async () => {
    const host = formatAddress(address)
    const headers = { host, ...(login && { 'proxy-authorization': `Basic ${login}` }) }
    const asking = quiet(
      request({ method: 'CONNECT', path: host, headers, createConnection: () => socket }),
    ).end()
    const [{ statusCode }, , head] = (await once(asking, 'connect')) as [IncomingMessage, Socket, Buffer]
    if (statusCode !== 200) throw problems.proxyRefused(proxy.address, address, statusCode)
    if (head.length) socket.unshift(head)
    return socket
  })
}
