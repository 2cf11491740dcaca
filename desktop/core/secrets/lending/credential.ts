import { createHmac, randomBytes } from 'node:crypto'
import type { Destination } from '../../../../shared-schema/loans.ts'
import type { Address } from '../../base/address.ts'
import { STAND_IN_TAG } from '../scrub/key-shapes.ts'
import { fakeToken } from '../stand-ins/fake-token.ts'
import { describeTarget } from './destination.ts'
import { LentKey } from './lent-key.ts'
import { LentLogin } from './lent-login.ts'
import type { DatabaseTarget, Target, Values } from './target.ts'

/** A lent stand-in is the broker's own password, so it must not follow from a name. */
const SALT = randomBytes(32)

/** A secret that can be lent, and where to. It gives the broker what to send, and never the value alone. */
export class Credential {
  readonly name: string
  readonly file: string
  readonly destination: Destination
  readonly address: Address
  /** Missing for an API key. */
  readonly database?: Pick<DatabaseTarget, 'protocol' | 'tls' | 'caFile' | 'assumesPort'>
  readonly standIn: string
  readonly #target: Target
  readonly #values: Values
  readonly #shown: Values

  constructor(
    source: { root: string; file: string; values: Values; shown: Values },
    name: string,
    target: Target,
  ) {
    this.name = name
    this.file = source.file
    this.destination = describeTarget(target)
    this.address = target.address
    this.#target = target
    this.#values = source.values
    this.#shown = source.shown
    const seed = createHmac('sha256', SALT).update([source.root, source.file, name].join('\0')).digest('hex')
    if (target.kind === 'key') {
      this.standIn = fakeToken(seed, target.secret)
    } else {
      const { protocol, tls, caFile, assumesPort } = target
      this.database = { protocol, tls, caFile, assumesPort }
      this.standIn = STAND_IN_TAG + seed.slice(0, 25)
    }
  }

  key(): LentKey | undefined {
    return this.#target.kind === 'key' ? new LentKey(this.#target, this.standIn) : undefined
  }

  login(): LentLogin | undefined {
    const target = this.#target
    return target.kind === 'database'
      ? new LentLogin(target, this.standIn, this.#values, this.#shown)
      : undefined
  }

  /** What changes in a command's dotenv file. A database is reached at `broker`. */
  variables(broker = this.address): Record<string, string> {
    const target = this.#target
    if (target.kind === 'key') return target.variables(this.standIn, this.#shown)
    return target.variables(broker, this.standIn, this.#shown)
  }
}
