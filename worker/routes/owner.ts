import {
  OwnTenantQuery,
  Tenant,
  TenantDetail,
  TenantPage,
  TenantParams,
} from '../../shared-schema/tenants.ts'
import { Routes } from '../http/route.ts'
import { act } from '../tenants/lifecycle.ts'
import { describeTenant, listOwnTenants } from '../tenants/listing.ts'
import { findTenant, toTenant } from '../tenants/rows.ts'

export const ownerRoutes = new Routes()
  .add('get', '/v1/tenants', {
    summary: "The caller's tenants, newest first",
    who: 'user',
    query: OwnTenantQuery,
    reply: TenantPage,
    handle: ({ scope, query }) => listOwnTenants(scope, query),
  })
  .add('get', '/v1/tenants/{id}', {
    summary: "One of the caller's tenants",
    who: 'user',
    params: TenantParams,
    reply: TenantDetail,
    handle: async ({ scope, params, token }) =>
      describeTenant(scope, await findTenant(scope, params.id, token.uid)),
  })
  .add('delete', '/v1/tenants/{id}', {
    summary: "Disable one of the caller's tenants now, and purge it after seven days",
    who: 'user',
    params: TenantParams,
    reply: Tenant,
    handle: async ({ scope, params, token }) => toTenant(await act(scope, params.id, 'delete', token.uid)),
  })
  .add('post', '/v1/tenants/{id}/restore', {
    summary: "Undo the caller's own delete",
    who: 'user',
    params: TenantParams,
    reply: Tenant,
    handle: async ({ scope, params, token }) => toTenant(await act(scope, params.id, 'restore', token.uid)),
  })
