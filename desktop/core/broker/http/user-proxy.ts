import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import type { Socket } from 'node:net'
import { unescape } from 'node:querystring'
import { type Address, formatAddress, isLoopback, parseAddress } from '../../base/address.ts'
import { proxyFor } from '../../base/proxy.ts'
import { dial, dialTrusted, ignoreErrors, startTls, withConnectTimeout } from '../dial.ts'
import { problems } from '../problems.ts'
import { trustedBy } from '../trust.ts'

const urlOf = (address: Address, secure: boolean) =>
  new URL(`http${secure ? 's' : ''}://${formatAddress(address)}`)

/** The user's `NO_PROXY`, without the entries that would take a client past the broker to a lent host. */
export function noProxyBut(lent: Address[], env: NodeJS.ProcessEnv): string {
  const covers = (entry: string, address: Address) =>
    isLoopback(address.host)
      ? entry === '*' || isLoopback(entry.replace(/^\.|(?:\/|(?<!:):)\d+$/g, ''))
      : !proxyFor(urlOf(address, true), { https_proxy: 'any', no_proxy: entry })
  const entries = (env.no_proxy || env.NO_PROXY)?.match(/[^\s,]+/g) ?? []
  return entries.filter((entry) => !lent.some((address) => covers(entry, address))).join(',')
}

/** The proxy that the user's environment has for an address, if any. */
export function userProxy(env: NodeJS.ProcessEnv, address: Address, secure: boolean) {
  const fallback = env.all_proxy || env.ALL_PROXY
  const url = proxyFor(urlOf(address, secure), { HTTPS_PROXY: fallback, HTTP_PROXY: fallback, ...env })
  const at = url && parseAddress(url.host, url.protocol === 'https:' ? 443 : 80)
  if (!at) return undefined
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
export async function connectTo(
  env: NodeJS.ProcessEnv,
  address: Address,
  purpose: 'loan' | 'other',
): Promise<Socket> {
  const isLoan = purpose === 'loan'
  const proxy = userProxy(env, address, true)
  if (!proxy) return isLoan ? dialTrusted(address) : dial(address)
  const login = isLoan && proxy.login
  // A proxy sees only TLS, so whoever it is can learn nothing but its own login.
  const socket = await proxy.open(login ? dialTrusted : dial)
  return withConnectTimeout(socket, async () => {
    const host = formatAddress(address)
    const headers = { host, ...(login && { 'proxy-authorization': `Basic ${login}` }) }
    const asking = ignoreErrors(
      request({ method: 'CONNECT', path: host, headers, createConnection: () => socket }),
    ).end()
    const [{ statusCode }, , head] = (await once(asking, 'connect')) as [IncomingMessage, Socket, Buffer]
    if (statusCode !== 200) throw problems.proxyRefused(proxy.address, address, statusCode)
    if (head.length) socket.unshift(head)
    return socket
  })
}
