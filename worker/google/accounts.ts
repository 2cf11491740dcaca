import { type DecodedIdToken, FirebaseAuthError, type TenantAwareAuth } from 'firebase-admin/auth'
import { decode } from 'hono/jwt'
import { isRefusal, Refusal } from '../refusal.ts'
import type { Connection } from './connection.ts'

/** firebase-admin gives a bad token and certificates that it could not fetch the same code. */
const NO_CERTIFICATES = /^Error (fetching public keys|while making request)/

function tokenRefusal(error: unknown): unknown {
  if (!(error instanceof FirebaseAuthError)) return error
  const about = { reason: error.code }
  switch (error.code) {
    case 'auth/id-token-expired':
      return new Refusal('token-expired', about)
    case 'auth/id-token-revoked':
    case 'auth/user-disabled':
    case 'auth/user-not-found':
      return new Refusal('token-revoked', about)
    case 'auth/argument-error':
    case 'auth/invalid-uid':
    case 'auth/mismatching-tenant-id':
      return NO_CERTIFICATES.test(error.message) ? error : new Refusal('unauthenticated', about)
    default:
      return error
  }
}

/** Read without any check, so it can refuse a token but never admit one. */
function claimedTenant(token: string): unknown {
  try {
    return (decode(token).payload as Partial<DecodedIdToken>).firebase?.tenant
  } catch {
    return undefined
  }
}

/** The platform's own users, as callers. */
export class Accounts {
  readonly #google: Connection
  readonly #platformTenant: string

  constructor(google: Connection, platformTenant: string) {
    this.#google = google
    this.#platformTenant = platformTenant
  }

  #inPlatform<Result>(work: (auth: TenantAwareAuth) => Promise<Result>): Promise<Result> {
    return this.#google.inTenant(this.#platformTenant, work)
  }

  /**
   * All tenants share the project's `aud` and `iss`, and anyone can sign up to a provisioned app. So the
   * check is made through the platform's tenant, which refuses any other `firebase.tenant`, and none.
   */
  async verify(token: string): Promise<DecodedIdToken> {
    // Only for the right message: on the emulator, the SDK would call another tenant's user revoked.
    if (claimedTenant(token) !== this.#platformTenant)
      throw new Refusal('unauthenticated', { reason: 'not a token of the platform tenant' })
    return this.#inPlatform((auth) =>
      auth.verifyIdToken(token).catch((error) => Promise.reject(tokenRefusal(error))),
    )
  }

  /** Asks Google whether the token was revoked. Returns the account's custom claims as they are now. */
  async confirm(token: DecodedIdToken): Promise<Record<string, unknown>> {
    const user = await this.#inPlatform((auth) => auth.getUser(token.uid)).catch((error) => {
      if (isRefusal(error, 'user-not-found')) throw new Refusal('token-revoked')
      if (!isRefusal(error, 'tenant-purged', 'tenant-disabled')) throw error
      throw new Refusal('misconfigured', { reason: `PLATFORM_TENANT_ID: ${error.reason}` })
    })
    const validSince = user.tokensValidAfterTime ? Date.parse(user.tokensValidAfterTime) : 0
    if (user.disabled || token.auth_time * 1000 < validSince) throw new Refusal('token-revoked')
    return user.customClaims ?? {}
  }
}
