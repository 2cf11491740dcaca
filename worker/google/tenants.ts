import * as z from 'zod'
import type { SignInChange, SignInMethods } from '../../shared-schema/tenants.ts'
import { isRefusal } from '../refusal.ts'
import type { Connection } from './connection.ts'

/** Google leaves false booleans out. What is not named here, `hashConfig.signerKey` above all, is dropped. */
const flag = z.boolean().default(false)
const Settings = z
  .object({
    allowPasswordSignup: flag,
    enableEmailLinkSignin: flag,
    enableAnonymousUser: flag,
    disableAuth: flag,
  })
  .transform((tenant) => ({
    signIn: {
      password: tenant.allowPasswordSignup,
      emailLink: tenant.enableEmailLinkSignin,
      anonymous: tenant.enableAnonymousUser,
    },
    blocked: tenant.disableAuth,
  }))

export interface Listing {
  /** Tenant ids by display name, for the names that were asked for. */
  found: Map<string, string[]>
  /**
   * False when it ended on an empty page. That is how Google answers a bad page token, and a first page
   * should hold at least the platform's own tenant.
   */
  complete: boolean
}

export class Tenants {
  readonly #google: Connection

  constructor(google: Connection) {
    this.#google = google
  }

  /** May make several tenants: firebase-admin repeats the request after a 503 or a reset. */
  async create(displayName: string): Promise<string> {
    const tenant = await this.#google.call(({ auth }) =>
      auth.tenantManager().createTenant({
        displayName,
        emailSignInConfig: { enabled: true, passwordRequired: true },
        emailPrivacyConfig: { enableImprovedEmailPrivacy: true },
      }),
    )
    return tenant.tenantId
  }

  /** Google has no filter, so this reads every tenant of the project. */
  async named(names: ReadonlySet<string>): Promise<Listing> {
    const found = new Map<string, string[]>()
    let token: string | undefined
    for (;;) {
      const page = await this.#google.call(({ auth }) => auth.tenantManager().listTenants(1000, token))
      for (const { displayName = '', tenantId } of page.tenants) {
        if (names.has(displayName)) found.set(displayName, [...(found.get(displayName) ?? []), tenantId])
      }
      if (!page.pageToken) return { found, complete: page.tenants.length > 0 }
      token = page.pageToken
    }
  }

  /** For good. A tenant that is already gone counts as removed. */
  async remove(id: string): Promise<void> {
    try {
      await this.#google.call(({ auth }) => auth.tenantManager().deleteTenant(id))
    } catch (error) {
      if (!isRefusal(error, 'tenant-purged')) throw error
    }
  }

  async setDisabled(id: string, disableAuth: boolean): Promise<void> {
    await this.#google.rest(`tenants/${id}`, Settings, { method: 'PATCH', fields: { disableAuth } })
  }

  settings(id: string): Promise<{ signIn: SignInMethods; blocked: boolean }> {
    return this.#google.rest(`tenants/${id}`, Settings)
  }

  async setSignInMethods(
    id: string,
    { password, emailLink, anonymous }: SignInChange,
  ): Promise<SignInMethods> {
    const fields = {
      ...(password !== undefined && { allowPasswordSignup: password }),
      ...(emailLink !== undefined && { enableEmailLinkSignin: emailLink }),
      ...(anonymous !== undefined && { enableAnonymousUser: anonymous }),
    }
    return (await this.#google.rest(`tenants/${id}`, Settings, { method: 'PATCH', fields })).signIn
  }
}
