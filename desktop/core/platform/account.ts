import * as z from 'zod'
import type { AccountState, Credentials } from '../../../shared-schema/account.ts'
import { CofreError, hasCode } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import type { Identity, Tokens } from './identity.ts'

const REFRESH_EARLY_MS = 5 * 60_000

const Claims = z.object({ email: z.string().default(''), email_verified: z.boolean().default(false) })

/** Only for showing: the worker is what verifies a token. */
const claimsOf = (idToken: string) =>
  Claims.parse(JSON.parse(Buffer.from(idToken.split('.')[1] ?? '', 'base64url').toString()))

export const signedOut = (url: string): CofreError =>
  new CofreError(
    {
      en: `You are not signed in to ${url}. Sign in, in Settings or with \`cofre login\`.`,
      pt: `Você não entrou em ${url}. Entre em Configurações ou com \`cofre login\`.`,
    },
    { code: 'signed-out' },
  )

/** The user's account on one platform. Its refresh token is stored under that address, and goes to no other. */
export class Account {
  readonly #host: Host
  readonly #url: string
  readonly #name: string
  readonly #identity: () => Promise<Identity>
  #fresh: (Tokens & { until: number }) | undefined

  constructor(host: Host, url: string, identity: () => Promise<Identity>) {
    this.#host = host
    this.#url = url
    this.#name = `platform:${url}`
    this.#identity = identity
  }

  get signedIn(): boolean {
    return this.#host.keys.placeOf(this.#name) !== undefined
  }

  /** Makes the account, signs in to it, and sends the e-mail that verifies its address. */
  async signUp(credentials: Credentials): Promise<void> {
    await this.#keep(await (await this.#identity()).signUp(credentials))
    await this.sendVerification()
  }

  async signIn(credentials: Credentials): Promise<void> {
    await this.#keep(await (await this.#identity()).signIn(credentials))
  }

  async signOut(): Promise<void> {
    this.#fresh = undefined
    await this.#host.keys.delete(this.#name)
    this.#changed()
  }

  async sendVerification(): Promise<void> {
    await (await this.#identity()).sendVerification(await this.idToken())
  }

  /** Does not say whether the address has an account. */
  async sendPasswordReset(email: string): Promise<void> {
    await (await this.#identity()).sendPasswordReset(email).catch((error: unknown) => {
      if (!hasCode(error, 'wrong-credentials')) throw error
    })
  }

  async state(): Promise<AccountState> {
    const { email, email_verified: verified } = claimsOf(await this.idToken())
    const { keys } = this.#host
    const inSystem = keys.placeOf(this.#name) === 'system'
    return { email, verified, keptIn: inSystem ? { place: 'system' } : { place: 'file', file: keys.file } }
  }

  /** A token that is good now. With `renew`, one made just now. */
  async idToken(renew = false): Promise<string> {
    // Read each time, since another process may have signed out, or in as someone else.
    const stored = await this.#host.keys.get(this.#name)
    if (!stored) throw signedOut(this.#url)
    const fresh = this.#fresh
    if (!renew && fresh?.refreshToken === stored && Date.now() < fresh.until) return fresh.idToken

    const identity = await this.#identity()
    const [outcome] = await Promise.allSettled([identity.refresh(stored)])
    // A late answer must not undo a sign-out, or a newer sign-in.
    if ((await this.#host.keys.get(this.#name)) !== stored) return this.idToken()
    if (outcome.status === 'rejected') {
      if (hasCode(outcome.reason, 'signed-out')) await this.signOut()
      throw outcome.reason
    }
    const tokens = outcome.value
    if (tokens.refreshToken !== stored) await this.#host.keys.set(this.#name, tokens.refreshToken)
    this.#remember(tokens)
    return tokens.idToken
  }

  async #keep(tokens: Tokens): Promise<void> {
    await this.#host.keys.set(this.#name, tokens.refreshToken)
    this.#remember(tokens)
    this.#changed()
  }

  /** An unverified token is never used twice, so following the e-mail's link takes effect at once. */
  #remember(tokens: Tokens): void {
    const until = Date.now() + tokens.expiresIn * 1000 - REFRESH_EARLY_MS
    this.#fresh = claimsOf(tokens.idToken).email_verified ? { ...tokens, until } : undefined
  }

  #changed(): void {
    this.#host.events.emit({ type: 'changed', topic: 'platform' })
  }
}
