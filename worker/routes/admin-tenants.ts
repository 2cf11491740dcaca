import {
  SignInChange,
  SignInMethods,
  Tenant,
  TenantDetail,
  TenantPage,
  TenantParams,
  TenantQuery,
  TenantUser,
  UserChange,
  UserPage,
  UserParams,
  UserQuery,
} from '../../shared-schema/tenants.ts'
import { audited } from '../audit.ts'
import { Routes } from '../http/route.ts'
import type { Scope } from '../scope.ts'
import { act, existingTenant } from '../tenants/lifecycle.ts'
import { describeTenant, listTenants } from '../tenants/listing.ts'
import { findTenant, toTenant } from '../tenants/rows.ts'

/** Changes one of a tenant's users, and logs it with the address that they had. */
async function changeUser<Result>(
  scope: Scope,
  { id, uid }: { id: string; uid: string },
  action: string,
  work: (tenantId: string) => Promise<Result>,
): Promise<Result> {
  const tenantId = await existingTenant(scope, id)
  const user = await scope.google.users.find(tenantId, uid)
  return audited(scope, { action, tenantId, userEmail: user?.email, detail: uid }, () => work(tenantId))
}

export const adminTenantRoutes = new Routes()
  .add('get', '/v1/admin/tenants', {
    summary: 'Search and page through all tenants, newest first',
    who: 'admin',
    query: TenantQuery,
    reply: TenantPage,
    handle: ({ scope, query }) => listTenants(scope, query),
  })
  .add('get', '/v1/admin/tenants/{id}', {
    summary: 'A tenant and its sign-in methods',
    who: 'admin',
    params: TenantParams,
    reply: TenantDetail,
    handle: async ({ scope, params }) => describeTenant(scope, await findTenant(scope, params.id)),
  })
  .add('patch', '/v1/admin/tenants/{id}/sign-in', {
    summary: 'Switch sign-in methods; those not named stay as they are',
    who: 'admin',
    params: TenantParams,
    body: SignInChange,
    reply: SignInMethods,
    async handle({ scope, params, body }) {
      const tenantId = await existingTenant(scope, params.id)
      const detail = Object.entries(body)
        .map(([method, on]) => `${method}: ${on ? 'on' : 'off'}`)
        .join(', ')
      return audited(scope, { action: 'tenant.sign-in', tenantId, detail }, () =>
        scope.google.tenants.setSignInMethods(tenantId, body),
      )
    },
  })
  .add('get', '/v1/admin/tenants/{id}/users', {
    summary: "Search and page through a tenant's users",
    who: 'admin',
    params: TenantParams,
    query: UserQuery,
    reply: UserPage,
    handle: async ({ scope, params, query }) =>
      scope.google.users.list(await existingTenant(scope, params.id), query),
  })
  .add('patch', '/v1/admin/tenants/{id}/users/{uid}', {
    summary: "Disable or enable a tenant's user",
    who: 'admin',
    params: UserParams,
    body: UserChange,
    reply: TenantUser,
    handle: ({ scope, params, body: { disabled } }) =>
      changeUser(scope, params, disabled ? 'user.disable' : 'user.enable', (tenantId) =>
        scope.google.users.setDisabled(tenantId, params.uid, disabled),
      ),
  })
  .add('delete', '/v1/admin/tenants/{id}/users/{uid}', {
    summary: "Remove a tenant's user for good",
    who: 'admin',
    params: UserParams,
    handle: ({ scope, params }) =>
      changeUser(scope, params, 'user.remove', (tenantId) => scope.google.users.remove(tenantId, params.uid)),
  })

for (const [action, method, path, summary] of [
  ['disable', 'post', '/disable', 'Block sign-in to a tenant'],
  ['enable', 'post', '/enable', 'Allow sign-in to a disabled tenant again'],
  ['delete', 'delete', '', 'Disable a tenant now, and purge it after seven days'],
  ['restore', 'post', '/restore', 'Return a deleted tenant to the state that it had'],
] as const) {
  adminTenantRoutes.add(method, `/v1/admin/tenants/{id}${path}`, {
    summary,
    who: 'admin',
    params: TenantParams,
    reply: Tenant,
    handle: async ({ scope, params }) => toTenant(await act(scope, params.id, action)),
  })
}
