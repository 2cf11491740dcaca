import { OAuthClient, ProviderParams, Providers } from '../../shared-schema/sign-in.ts'
import { TenantParams } from '../../shared-schema/tenants.ts'
import { audited } from '../audit.ts'
import { authDomain } from '../config.ts'
import { Routes } from '../http/route.ts'
import { requireDeployed } from '../scope.ts'
import { activeTenant, existingTenant } from '../tenants/lifecycle.ts'

export const providerRoutes = new Routes()
  .add('get', '/v1/tenants/{id}/providers', {
    summary: "Whether Google and GitHub sign-in are on for one of the caller's tenants",
    who: 'user',
    params: TenantParams,
    reply: Providers,
    async handle({ scope, params, token }) {
      const tenantId = await existingTenant(scope, params.id, token.uid)
      const emulated = scope.config.mode === 'local'
      return {
        enabled: emulated ? [] : await scope.google.providers.enabled(tenantId),
        redirectUri: `https://${authDomain(scope.config)}/__/auth/handler`,
        emulated,
      }
    },
  })
  .add('put', '/v1/tenants/{id}/providers/{provider}', {
    summary:
      'Turn a provider on, or replace its OAuth client. The secret goes to Google and is kept nowhere else',
    who: 'user',
    params: ProviderParams,
    body: OAuthClient,
    async handle({ scope, params: { id, provider }, body, token }) {
      const tenantId = await activeTenant(scope, id, token.uid)
      requireDeployed(scope)
      await audited(scope, { action: 'provider.enable', tenantId, detail: provider }, () =>
        scope.google.providers.turnOn(tenantId, provider, body),
      )
    },
  })
  .add('delete', '/v1/tenants/{id}/providers/{provider}', {
    summary: 'Turn a provider off, and have Google forget its OAuth client',
    who: 'user',
    params: ProviderParams,
    async handle({ scope, params: { id, provider }, token }) {
      const tenantId = await existingTenant(scope, id, token.uid)
      requireDeployed(scope)
      await audited(scope, { action: 'provider.disable', tenantId, detail: provider }, () =>
        scope.google.providers.turnOff(tenantId, provider),
      )
    },
  })
