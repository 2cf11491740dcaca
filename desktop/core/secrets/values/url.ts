import type { Span } from '../spans.ts'
import { saysSecret } from './names.ts'
import { looksRandom } from './randomness.ts'

export const isUrl = (value: string): boolean => /^[a-z][a-z0-9+.:-]{0,30}:\/\/\S*$/i.test(value)

/**
 * A URL's password and the tokens in its user, path and query, in order. `URL` cannot say where they
 * are, and it rejects what drivers accept: several hosts, or a raw `/` or `#` in a password.
 */
export function urlCredentials(url: string): Span[] {
  const found: Span[] = []
  const from = url.indexOf('://') + 3
  const [login = '', user = '', password] =
    /^(?![^:/@]*:\d+[/?])([^:/?#]*):(.*)@(?=[^@]*$)|^[^:/?#@]+@/.exec(url.slice(from)) ?? []
  const name = password === undefined ? login.slice(0, -1) : user
  if (looksRandom(name)) found.push({ start: from, value: name })
  if (password) found.push({ start: from + user.length + 1, value: password })

  const host = from + login.length
  const path = host + url.slice(host).search(/[/?#;]|$/)
  for (const match of url.slice(path).matchAll(/[/?#;&](?:([\w.-]+)=([^&;#]*)|([^/?#;&]+))/g)) {
    const [whole, key, argument, segment] = match
    const value = argument ?? segment ?? ''
    if (value && ((key && saysSecret(key)) || (value.length >= 12 && looksRandom(value)))) {
      found.push({ start: path + match.index + whole.length - value.length, value })
    }
  }
  return found
}
