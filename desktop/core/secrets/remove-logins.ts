/** Drops the `user:password@` of every URL in a text. */
export const withoutLogins = (text: string): string =>
  text.replace(/\b(?!ssh:)([a-z][a-z0-9+.-]{0,30}:\/\/)[^\s/]*@/gi, '$1')

/** A proxy may be given with no scheme. */
export const proxyWithoutLogin = (proxy: string): string => withoutLogins(proxy.replace(/^[^/]*@/, ''))

/** A repository's settings without logins in URLs, headers, credential helpers or tokens. */
export function gitConfigWithoutLogins(config: string): string {
  const secret =
    /^([ \t]*(?:\[.*\][ \t]*)?)(?:extraheader|helper|[\w-]*(?:token|pass|password|secret|apikey))[ \t]*=(?:.*\\\r?\n)*.*/gim
  return withoutLogins(config).replace(secret, '$1')
}
