import { timingSafeEqual } from 'node:crypto'
import { unescape } from 'node:querystring'
import { anyOf } from '../../files/patterns.ts'
import { echoesOf, Redaction } from './redaction.ts'
import type { KeyTarget } from './target.ts'

/** Where APIs take a key. `Idempotency-Key` and the like are not here: a server stores and shows those. */
const ANY_HEADER = new RegExp(
  anyOf(
    /^(?:x-)?authorization$/,
    /^(?:[a-z\d]+-)*api-?(?:key|token|secret)$/,
    /^(?:[a-z\d]+-)*(?:access|auth|private|secret|server|subscription|license)-(?:key|token)$/,
    /^x-(?:auth|key|token)$/,
  ),
)
const ANY_PARAMETER = /^(?:(?:api|access|auth)[-_]?(?:key|token)|key|token|appid)$/i
const CREDENTIAL = /^((?:bearer|basic|bot|token|(?:[a-z]+-)*(?:api)?key) +(?:token=)?)?(\S+)$/i

/** The part of a request that a key may be put into. */
export interface RequestHead {
  path: string
  /** Names are in lower case. */
  headers: [name: string, value: string][]
}

export function isStandIn(given: string | Buffer, standIn: string | Buffer): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(standIn)]
  return a.length === b.length && timingSafeEqual(a, b)
}

/** The Basic logins that were sent, each with the one that the command gave. Their base64 depends on the user too. */
export const swappedLogins = (given: RequestHead, sent: RequestHead): [real: string, standIn: string][] =>
  sent.headers.flatMap(([, value], at): [string, string][] => {
    const before = given.headers[at]![1]
    return value !== before && /^basic /i.test(value) ? [[value.slice(6), before.slice(6)]] : []
  })

const base64 = (text: string) => Buffer.from(text).toString('base64')

/** An API key on loan. */
export class LentKey {
  readonly #real: string
  readonly #standIn: string
  readonly #isHeader: (name: string) => boolean
  readonly #isParameter: (name: string) => boolean

  /** A known service says where its key belongs. A host that the user chose may take it in any usual place. */
  constructor({ secret, service, address }: KeyTarget, standIn: string) {
    this.#real = secret
    this.#standIn = standIn
    const known = service?.host === address.host ? service : undefined
    this.#isHeader = (name) => (known ? known.headers.includes(name) : ANY_HEADER.test(name))
    this.#isParameter = (name) => (known ? Boolean(known.query?.includes(name)) : ANY_PARAMETER.test(name))
  }

  /** For the replies of the one host that these keys are lent to. */
  static redaction(keys: LentKey[]): Redaction {
    return new Redaction(keys.flatMap((key) => echoesOf(key.#real, key.#standIn)))
  }

  /** The head with the real key in it; undefined if the stand-in is nowhere that a key belongs. */
  swapInto({ path, headers }: RequestHead): RequestHead | undefined {
    const query = path.includes('?') ? path.slice(path.indexOf('?')) : ''
    const swapped: RequestHead = {
      path:
        path.slice(0, path.length - query.length) +
        query.replace(/(?<=^\?|&)([^&=]+)=([^&]*)/g, (pair, name: string, value: string) =>
          this.#isParameter(name) && isStandIn(unescape(value), this.#standIn)
            ? `${name}=${encodeURIComponent(this.#real)}`
            : pair,
        ),
      headers: headers.map(([name, value]) => [name, this.#isHeader(name) ? this.#inHeader(value) : value]),
    }
    const changed =
      swapped.path !== path || swapped.headers.some(([, value], at) => value !== headers[at]![1])
    return changed ? swapped : undefined
  }

  /** The stand-in counts only as the whole credential: alone, after a scheme, or as half of a Basic login. */
  #inHeader(value: string): string {
    const [, scheme = '', credential = ''] = CREDENTIAL.exec(value) ?? []
    if (isStandIn(credential, this.#standIn)) return scheme + this.#real
    if (!/^basic /i.test(scheme)) return value
    const login = /^([^:]*):(.*)$/.exec(Buffer.from(credential, 'base64').toString())?.slice(1) ?? []
    if (!login.some((half) => isStandIn(half, this.#standIn))) return value
    return scheme + base64(login.map((half) => (half === this.#standIn ? this.#real : half)).join(':'))
  }
}
