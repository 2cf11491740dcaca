import * as z from 'zod'
import { Me, Quota } from '../../../shared-schema/platform.ts'
import { Readiness } from '../../../shared-schema/readiness.ts'
import {
  Domain,
  type DomainDecision,
  DomainPage,
  type DomainQuery,
  type OAuthClient,
  type Provider,
  Providers,
} from '../../../shared-schema/sign-in.ts'
import {
  AuditPage,
  type AuditQuery,
  type SignInChange,
  SignInMethods,
  Tenant,
  type TenantAction,
  TenantDetail,
  TenantPage,
  type TenantQuery,
  TenantUser,
  UserPage,
  type UserQuery,
  type View,
} from '../../../shared-schema/tenants.ts'
import type { Platform } from './platform.ts'

const tenants = (view: View) => (view === 'mine' ? '/v1/tenants' : '/v1/admin/tenants')
const tenant = (view: View, id: string) => `${tenants(view)}/${encodeURIComponent(id)}`
const user = (id: string, uid: string) => `${tenant('all', id)}/users/${encodeURIComponent(uid)}`
const provider = (id: string, name: Provider) => `${tenant('mine', id)}/providers/${name}`
const domain = (view: View, id: string, name: string) =>
  `${tenant(view, id)}/domains/${encodeURIComponent(name)}`
const quota = (uid: string) => `/v1/admin/quotas/${encodeURIComponent(uid)}`

/** The worker's tenant management, for the app and the command line. The worker decides who may do what. */
export const adminClient = (platform: Platform) => ({
  me: () => platform.request('/v1/me', Me),

  list: (view: View, query: TenantQuery) => platform.request(tenants(view), TenantPage, { query }),
  show: (view: View, id: string) => platform.request(tenant(view, id), TenantDetail),
  act: (view: View, id: string, action: TenantAction) =>
    action === 'delete'
      ? platform.request(tenant(view, id), Tenant, { method: 'DELETE' })
      : platform.request(`${tenant(view, id)}/${action}`, Tenant, { method: 'POST' }),
  setSignIn: (id: string, body: SignInChange) =>
    platform.request(`${tenant('all', id)}/sign-in`, SignInMethods, { method: 'PATCH', body }),

  providers: (id: string) => platform.request(`${tenant('mine', id)}/providers`, Providers),
  turnOnProvider: (id: string, name: Provider, body: OAuthClient) =>
    platform.request(provider(id, name), z.unknown(), { method: 'PUT', body }),
  turnOffProvider: (id: string, name: Provider) =>
    platform.request(provider(id, name), z.unknown(), { method: 'DELETE' }),

  ownDomains: (id: string) => platform.request(`${tenant('mine', id)}/domains`, DomainPage),
  requestDomain: (id: string, name: string) =>
    platform.request(`${tenant('mine', id)}/domains`, Domain, { body: { domain: name } }),
  withdrawDomain: (id: string, name: string) =>
    platform.request(domain('mine', id, name), z.unknown(), { method: 'DELETE' }),
  domains: (query: DomainQuery) => platform.request('/v1/admin/domains', DomainPage, { query }),
  decideDomain: (id: string, name: string, decision: DomainDecision) =>
    platform.request(`${domain('all', id, name)}/${decision}`, Domain, { method: 'POST' }),

  users: (id: string, query: UserQuery) =>
    platform.request(`${tenant('all', id)}/users`, UserPage, { query }),
  setUserDisabled: (id: string, uid: string, disabled: boolean) =>
    platform.request(user(id, uid), TenantUser, { method: 'PATCH', body: { disabled } }),
  removeUser: (id: string, uid: string) => platform.request(user(id, uid), z.unknown(), { method: 'DELETE' }),

  account: (key: string) => platform.request('/v1/admin/account', TenantUser, { query: { user: key } }),
  quota: (uid: string) => platform.request(quota(uid), Quota),
  setQuota: (uid: string, limit: number | null) =>
    platform.request(quota(uid), Quota, { method: 'PUT', body: { limit } }),

  audit: (query: AuditQuery) => platform.request('/v1/admin/audit', AuditPage, { query }),
  readiness: () => platform.request('/v1/admin/readiness', Readiness),
})

export type AdminClient = ReturnType<typeof adminClient>
