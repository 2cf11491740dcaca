/** `host` is in lower case, and an IPv6 address has no brackets. */
export interface Address {
  host: string
  port: number
}

const LOOPBACK = /^(?:localhost|(?:::ffff:)?127(?:\.\d+){3}|::1)$/

export const hostOf = (url: URL | string): string =>
  URL.parse(String(url))?.hostname.replace(/^\[|\]$/g, '') ?? ''

/** Whether a connection to this host stays on this computer, as one to "any address" does too. */
export const isLoopback = (host: string): boolean =>
  LOOPBACK.test(host) || host === '0.0.0.0' || host === '::'

/** Without "any address", which browsers do not take for this computer. */
export const isLoopbackUrl = (url: URL | string): boolean => LOOPBACK.test(hostOf(url))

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
