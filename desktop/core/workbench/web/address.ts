import { lookup } from 'node:dns/promises'
import ipaddr from 'ipaddr.js'

export function parseAddress(given: string, base?: URL): URL {
  const url = URL.parse(given.trim(), base?.href)
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new Error('Give a full http:// or https:// address.')
  if (url.username || url.password)
    throw new Error('The address holds a login, and this tool sends no credential.')
  url.hash = ''
  return url
}

const bareHost = (url: URL) => url.hostname.replace(/^\[|\]$|\.$/g, '')

export const isPrivateIp = (address: string): boolean => ipaddr.process(address).range() !== 'unicast'

/** By its spelling alone. A name is looked up only after consent, since a lookup already tells its owner. */
export function looksPrivate(url: URL): boolean {
  const host = bareHost(url)
  if (ipaddr.isValid(host)) return isPrivateIp(host)
  return !host.includes('.') || /\.(localhost|local|internal|intranet|lan|home|corp|home\.arpa)$/.test(host)
}

export type Resolve = (url: URL) => Promise<{ address: string; family: number }[]>

export const resolveHost: Resolve = (url) => lookup(bareHost(url), { all: true })
