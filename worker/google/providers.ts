import * as z from 'zod'
import { type OAuthClient, Provider, type Providers as Reply } from '../../shared-schema/sign-in.ts'
import type { Connection } from './connection.ts'

/** Google's replies hold `clientSecret`. It is not named here, so it is dropped as they are parsed. */
const Configs = z.object({
  defaultSupportedIdpConfigs: z
    .array(
      z.object({ name: z.string(), enabled: z.boolean().default(false), clientId: z.string().default('') }),
    )
    .default([]),
})
const Nothing = z.object({})

const collection = (tenantId: string) => `tenants/${tenantId}/defaultSupportedIdpConfigs`
const idpId = (provider: Provider) => `${provider}.com`

/** A tenant's Google and GitHub sign-in. firebase-admin has no method for these. */
export class Providers {
  readonly #google: Connection

  constructor(google: Connection) {
    this.#google = google
  }

  async enabled(tenantId: string): Promise<Reply['enabled']> {
    return (await this.#configured(tenantId)).filter(({ enabled }) => enabled)
  }

  async turnOn(tenantId: string, provider: Provider, client: OAuthClient): Promise<void> {
    const fields = { ...client, enabled: true }
    const path = collection(tenantId)
    if (await this.#has(tenantId, provider))
      await this.#google.rest(`${path}/${idpId(provider)}`, Nothing, { method: 'PATCH', fields })
    else await this.#google.rest(`${path}?idpId=${idpId(provider)}`, Nothing, { method: 'POST', fields })
  }

  /** Deletes the configuration, so that Google keeps no secret that is out of use. */
  async turnOff(tenantId: string, provider: Provider): Promise<void> {
    if (!(await this.#has(tenantId, provider))) return
    await this.#google.rest(`${collection(tenantId)}/${idpId(provider)}`, Nothing, { method: 'DELETE' })
  }

  /** Asked first, since Google's code for a missing provider is also its code for a missing project set-up. */
  async #has(tenantId: string, provider: Provider): Promise<boolean> {
    return (await this.#configured(tenantId)).some((config) => config.provider === provider)
  }

  /** Google supports about ten providers, so one page holds them all. */
  async #configured(tenantId: string) {
    const reply = await this.#google.rest(`${collection(tenantId)}?pageSize=100`, Configs)
    return Provider.options.flatMap((provider) =>
      reply.defaultSupportedIdpConfigs
        .filter(({ name }) => name.endsWith(`/${idpId(provider)}`))
        .map(({ enabled, clientId }) => ({ provider, enabled, clientId })),
    )
  }
}
