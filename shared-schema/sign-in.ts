// Google and GitHub sign-in, and the domains that may use it, on the wire.
import * as z from 'zod'
import { PublicValue, TenantId } from './platform.ts'
import { pageOf, PageQuery } from './tenants.ts'

export const Provider = z.enum(['google', 'github'])
export type Provider = z.infer<typeof Provider>

export const ProviderParams = z.object({ id: TenantId, provider: Provider })

const Token = z
  .string()
  .trim()
  .regex(/^[\w.~+/=-]{1,512}$/, 'paste the value alone, with no name, quotes or spaces')

/** Google's and GitHub's client secrets. One given as the id would be shown, and sent to every browser. */
const SECRET_SHAPE = /^GOCSPX-|^[0-9a-f]{40}$/

export const OAuthClient = z.strictObject({
  clientId: Token.refine((id) => !SECRET_SHAPE.test(id), 'this is a client secret, not a client id'),
  clientSecret: Token,
})
export type OAuthClient = z.infer<typeof OAuthClient>

export const Providers = z.object({
  /** Those that are on. No secret is ever sent back. */
  enabled: z.array(z.object({ provider: Provider, clientId: z.string() })),
  /** What the OAuth client must list as its redirect or callback URL. */
  redirectUri: z.url(),
  /** The local platform signs in with made-up accounts of either provider, and takes no OAuth client. */
  emulated: z.boolean(),
})
export type Providers = z.infer<typeof Providers>

const HOST_NAME = /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]$/

function hostOf(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed : `https://${typed}`)
  return url && !url.username ? url.hostname.replace(/\.$/, '') : ''
}

/** A site's host name, in lower case and ASCII, from that name or from any address on the site. */
export const DomainName = z
  .string()
  .trim()
  .max(2000)
  .overwrite(hostOf)
  .regex(HOST_NAME, 'not a domain such as shop.example.com')

export const DomainRequest = z.strictObject({ domain: DomainName })
export const DomainParams = z.object({ id: TenantId, domain: DomainName })

export const DomainState = z.enum(['pending', 'approved', 'declined'])
export type DomainState = z.infer<typeof DomainState>

export const DomainDecision = z.enum(['approve', 'decline'])
export type DomainDecision = z.infer<typeof DomainDecision>

export const Domain = z.object({
  domain: PublicValue,
  state: DomainState,
  /** Whether Google has confirmed the decision. */
  synced: z.boolean(),
  requestedAt: z.iso.datetime(),
  tenantId: TenantId,
  projectName: z.string(),
  ownerEmail: z.string(),
})
export type Domain = z.infer<typeof Domain>

export const DomainQuery = PageQuery.extend({ state: DomainState.optional() })
export type DomainQuery = z.infer<typeof DomainQuery>

export const DomainPage = pageOf(Domain)
