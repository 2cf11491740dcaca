import type { Destination } from '../../../../shared-schema/loans.ts'
import { formatAddress, isLoopback, parseAddress } from '../../base/address.ts'
import { CofreError } from '../../base/errors.ts'
import { isUrl } from '../values/url.ts'
import { problems } from './problems.ts'
import { serviceOf } from './services.ts'
import { databaseBeside, siblingsOf } from './sibling-target.ts'
import type { Target, Values } from './target.ts'
import { databaseAtUrl, keyAtUrl } from './url-target.ts'

/** A host as users type or paste it, `https://api.example.com/` included, as `HOST[:PORT]`. */
export function typedHost(text: string): string {
  const [, scheme, host = ''] = /^(?:(https?):\/\/)?([^/]*)(?:\/\S*)?$/i.exec(text.trim()) ?? []
  const isPlain = scheme?.toLowerCase() === 'http'
  const address = parseAddress(host, isPlain ? 80 : 443)
  if (!address) throw problems.badHost()
  if (isPlain && !isLoopback(address.host)) throw problems.plainHttp()
  return isPlain ? formatAddress(address) : host
}

/** Where `name` may be sent, from its own file alone or from a host that the user typed. Throws why nowhere. */
export function targetOf(name: string, values: Values, typed?: string): Target {
  const value = values.get(name)
  if (!value) throw problems.unknown(name)
  const given = typed ? parseAddress(typed, 443) : undefined
  if (isUrl(value))
    return /^https?:/i.test(value) ? keyAtUrl(name, values, given) : databaseAtUrl(name, values, typed)
  const database = databaseBeside(name, values, typed)
  if (database) return database
  const password = [...values.keys()].find((other) => Object.values(siblingsOf(other, values)).includes(name))
  if (password) throw problems.partOfLogin(name, password)
  // No header can carry a private key or a line of text.
  if (/[^!-~]/.test(value)) throw problems.otherProtocol(name)
  const service = serviceOf(name, value)
  const address = given ?? (service && { host: service.host, port: 443 })
  if (!address) throw value.startsWith('whsec_') ? problems.signingSecret(name) : problems.needsHost(name)
  return {
    kind: 'key',
    address,
    secret: value,
    namedBy: [],
    service,
    variables: (standIn) => ({ [name]: standIn }),
  }
}

export const describeTarget = (target: Target): Destination => ({
  host: formatAddress(target.address, 443),
  live: target.kind === 'key' && Boolean(target.service?.live?.test(target.secret)),
  remote: target.kind === 'database' && !isLoopback(target.address.host),
})

/** Where a value would be lent to, for a form that has not been saved yet. */
export function destinationOf(name: string, values: Values): Destination | undefined {
  try {
    return describeTarget(targetOf(name, values))
  } catch (error) {
    if (error instanceof CofreError) return undefined
    throw error
  }
}
