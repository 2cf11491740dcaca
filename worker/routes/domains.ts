import { Domain, DomainPage, DomainParams, DomainQuery, DomainRequest } from '../../shared-schema/sign-in.ts'
import { TenantParams } from '../../shared-schema/tenants.ts'
import { decideDomain, listDomains, requestDomain, withdrawDomain } from '../domains/requests.ts'
import { Routes } from '../http/route.ts'
import { requireDeployed } from '../scope.ts'
import { activeTenant, existingTenant } from '../tenants/lifecycle.ts'

export const domainRoutes = new Routes()
  .add('get', '/v1/tenants/{id}/domains', {
    summary: "The domains asked for one of the caller's tenants, newest first",
    who: 'user',
    params: TenantParams,
    query: DomainQuery,
    reply: DomainPage,
    handle: async ({ scope, params, query, token }) =>
      listDomains(scope, query, await existingTenant(scope, params.id, token.uid)),
  })
  .add('post', '/v1/tenants/{id}/domains', {
    summary: 'Ask an admin to authorise a domain for sign-in pop-ups, redirects and e-mail links',
    who: 'user',
    params: TenantParams,
    body: DomainRequest,
    reply: Domain,
    async handle({ scope, params, body, token }) {
      const tenantId = await activeTenant(scope, params.id, token.uid)
      requireDeployed(scope)
      return requestDomain(scope, tenantId, body.domain)
    },
  })
  .add('delete', '/v1/tenants/{id}/domains/{domain}', {
    summary: 'Withdraw a domain, whatever was decided',
    who: 'user',
    params: DomainParams,
    handle: async ({ scope, params, token }) =>
      withdrawDomain(scope, await existingTenant(scope, params.id, token.uid), params.domain),
  })
  .add('get', '/v1/admin/domains', {
    summary: 'The domains that owners have asked for, newest first',
    who: 'admin',
    query: DomainQuery,
    reply: DomainPage,
    handle: ({ scope, query }) => listDomains(scope, query),
  })

for (const [decision, summary] of [
  ['approve', "Add a requested domain to Google's list, which all tenants share"],
  ['decline', 'Refuse a requested domain, or take an approval back'],
] as const) {
  domainRoutes.add('post', `/v1/admin/tenants/{id}/domains/{domain}/${decision}`, {
    summary,
    who: 'admin',
    params: DomainParams,
    reply: Domain,
    handle: async ({ scope, params }) =>
      decideDomain(scope, await existingTenant(scope, params.id), params.domain, decision),
  })
}
