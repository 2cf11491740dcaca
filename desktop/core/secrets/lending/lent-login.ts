import { isStandIn } from './lent-key.ts'
import { inClear, mysqlEncrypted, mysqlScramble, postgresMd5, type Scram, scram } from './password-proofs.ts'
import type { DatabaseTarget, Values } from './target.ts'

type Account = ReturnType<DatabaseTarget['account']>

/** A database login on loan. It checks a command's stand-in, and proves the real password to the server. */
export class LentLogin {
  readonly #password: string
  readonly #standIn: string
  readonly #real: Account
  readonly #shown: Account

  constructor(target: DatabaseTarget, standIn: string, values: Values, shown: Values) {
    this.#password = target.secret
    this.#standIn = standIn
    this.#real = target.account(values)
    this.#shown = target.account(shown)
  }

  accepts(password: string): boolean {
    return isStandIn(password, this.#standIn)
  }

  acceptsScramble(plugin: string, nonce: Buffer, scramble: Buffer): boolean {
    const expected = mysqlScramble(this.#standIn, plugin, nonce)
    return expected !== undefined && isStandIn(scramble, expected)
  }

  /** Whom to sign in as, for the user that a command gave; undefined if that is not the lent one. */
  user(given: string): string | undefined {
    if (!this.#real.user) return given
    return given === this.#shown.user ? this.#real.user : undefined
  }

  /** Some Redis clients leave out a URL's user or send an empty one, and so mean the default one. */
  redisUser(given: string): string | undefined {
    return given === 'default' || !given ? (this.#real.user ?? 'default') : this.user(given)
  }

  /** A database's name may be a secret too, and so have a stand-in. */
  database(given: string): string {
    return (given === this.#shown.database && this.#real.database) || given
  }

  inClear(): Buffer {
    return inClear(this.#password)
  }

  postgresMd5(user: string, salt: Buffer): Buffer {
    return postgresMd5(this.#password, user, salt)
  }

  scram(): Scram {
    return scram(this.#password)
  }

  mysqlScramble(plugin: string, nonce: Buffer): Buffer | undefined {
    return mysqlScramble(this.#password, plugin, nonce)
  }

  mysqlEncrypted(nonce: Buffer, publicKey: Buffer): Buffer {
    return mysqlEncrypted(this.#password, nonce, publicKey)
  }

  /** The words of Redis's `AUTH` command. */
  redisAuth(user: string): string[] {
    return user === 'default' ? ['AUTH', this.#password] : ['AUTH', user, this.#password]
  }
}
