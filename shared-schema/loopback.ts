const LOOPBACK = /^(?:localhost|(?:::ffff:)?127(?:\.\d+){3}|::1)$/

/** In lower case, and an IPv6 address without its brackets. Empty for what is no URL. */
export const hostOf = (url: URL | string): string =>
  URL.parse(String(url))?.hostname.replace(/^\[|\]$/g, '') ?? ''

/** `0.0.0.0` and `::` do not count, since browsers do not take them for this computer. */
export const isLoopbackHost = (host: string): boolean => LOOPBACK.test(host)

export const isLoopbackUrl = (url: URL | string): boolean => isLoopbackHost(hostOf(url))
