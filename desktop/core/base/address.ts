import { hostOf, isLoopbackHost } from '../../../shared-schema/loopback.ts'

export { hostOf, isLoopbackUrl } from '../../../shared-schema/loopback.ts'

/** `host` is in lower case, and an IPv6 address has no brackets. */
export interface Address {
  host: string
  port: number
}

/** Whether a connection to this host stays on this computer, as one to "any address" does too. */
export const isLoopback = (host: string): boolean =>
  isLoopbackHost(host) || host === '0.0.0.0' || host === '::'

/** Reads `HOST[:PORT]`; undefined for anything else. */
export function parseAddress(text: string, defaultPort: number): Address | undefined {
  const [, name, port] = /^([\p{L}\d_.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/iu.exec(text) ?? []
  const host = name && hostOf(`http://${name}`)
  const address = host && { host, port: port ? Number(port) : defaultPort }
  return address && address.port > 0 && address.port < 65_536 ? address : undefined
}

/** `HOST:PORT`, without a port that is `implied`. */
export const formatAddress = ({ host, port }: Address, implied?: number): string =>
  (host.includes(':') ? `[${host}]` : host) + (port === implied ? '' : `:${port}`)
