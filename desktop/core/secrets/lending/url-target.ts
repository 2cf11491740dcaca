import { unescape } from 'node:querystring'
import { type Address, formatAddress, parseAddress } from '../../base/address.ts'
import { urlCredentials } from '../values/url.ts'
import { problems } from './problems.ts'
import {
  type DatabaseTarget,
  DEFAULT_PORTS,
  type KeyTarget,
  protocolIn,
  type TlsMode,
  tlsModeIn,
  type Values,
} from './target.ts'

/** Parameters that say how to reach the real server, which is the broker's business. */
const CONNECTING =
  /^(?:ssl|tls|use_?ssl|require_?(?:ssl|auth)|channel_binding|gssencmode|(?:host|hostaddr|port|socket)$)/i

/** A URL's parts, as they are written. `URL` rejects passwords that drivers accept. */
function split(url: string) {
  const from = url.indexOf('://') + 3
  const password = urlCredentials(url).find(({ start }) => /^[^:/@]*:$/.test(url.slice(from, start)))
  const rest = password ? url.slice(password.start + password.value.length + 1) : url.slice(from)
  const [, user, host = '', path = '', query = ''] = /^(?:([^/?@]*)@)?([^/?#]*)([^?#]*)\??([^#]*)/.exec(rest)!
  return {
    scheme: url.slice(0, from - 3),
    user: password ? url.slice(from, password.start - 1) : user,
    password: password && unescape(password.value),
    host,
    path,
    query,
    parameters: new URLSearchParams(query),
  }
}

function tlsOf(scheme: string, parameters: URLSearchParams): TlsMode {
  const given = (name: RegExp) => [...parameters].find(([key]) => name.test(key))?.[1] ?? ''
  if (protocolIn(scheme) === 'redis') {
    if (!/^(?:redis|valkey)s$/i.test(scheme)) return 'disable'
    return /none/i.test(given(/^ssl_cert_reqs$/)) ? 'require' : 'verify-full'
  }
  const modes = [/^sslaccept$/, /^ssl[-_]?mode$/i, /^(?:ssl|tls)$/].map((name) => tlsModeIn(given(name)))
  return modes.find(Boolean) ?? 'prefer'
}

/** The database of the URL in `name`. `passwordName` is for a URL whose password is a variable of its own. */
export function databaseAtUrl(
  name: string,
  values: Values,
  typed?: string,
  passwordName?: string,
): DatabaseTarget {
  const url = split(values.get(name)!)
  const protocol = protocolIn(url.scheme)
  const secret = passwordName ? values.get(passwordName) : (url.password ?? url.parameters.get('password'))
  if (!protocol || !secret) throw problems.otherProtocol(passwordName ?? name)
  const redirected = ['host', 'hostaddr', 'port', 'socket'].some((key) => url.parameters.has(key))
  const address = parseAddress(typed ?? (redirected ? '' : url.host), DEFAULT_PORTS[protocol])
  if (!address) throw problems.badAddress(passwordName ?? name)
  return {
    kind: 'database',
    address,
    secret,
    namedBy: typed ? [] : [name],
    protocol,
    tls: tlsOf(url.scheme, url.parameters),
    caFile: [...url.parameters].find(([key]) => /^ssl(?:rootcert|[-_]?ca(?:_certs)?)$/.test(key))?.[1],
    assumesPort: false,
    account(from) {
      const { user, path, parameters } = split(from.get(name) ?? '')
      return {
        user: user ? unescape(user) : (parameters.get('user') ?? undefined),
        database: unescape(path.slice(1)),
      }
    },
    variables(broker, standIn, shown) {
      const { user, path, query } = split(shown.get(name) ?? '')
      const kept = query
        .split('&')
        .filter((pair) => pair && !CONNECTING.test(pair.split('=')[0]!))
        .map((pair) => (pair.startsWith('password=') ? `password=${standIn}` : pair))
      const login = url.password ? `${user ?? ''}:${standIn}@` : user ? `${user}@` : ''
      const scheme = protocol === 'redis' ? 'redis' : url.scheme
      return {
        [name]: `${scheme}://${login}${formatAddress(broker)}${path}${kept.length ? `?${kept.join('&')}` : ''}`,
        ...(passwordName && { [passwordName]: standIn }),
      }
    },
  }
}

/** An `https://user:password@host` URL, whose password clients send as Basic credentials. */
export function keyAtUrl(name: string, values: Values, typed?: Address): KeyTarget {
  const { scheme, password, host } = split(values.get(name)!)
  if (!password) throw problems.otherProtocol(name)
  if (scheme.toLowerCase() === 'http' && !typed) throw problems.needsHost(name)
  const address = typed ?? parseAddress(host, 443)
  if (!address) throw problems.badAddress(name)
  return {
    kind: 'key',
    address,
    secret: password,
    namedBy: typed ? [] : [name],
    variables(standIn, shown) {
      const { user = '', path, query } = split(shown.get(name) ?? '')
      return {
        [name]: `${scheme}://${user}:${standIn}@${formatAddress(address)}${path}${query && `?${query}`}`,
      }
    },
  }
}
