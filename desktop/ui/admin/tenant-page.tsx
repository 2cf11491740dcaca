import { ArrowLeft } from 'lucide'
import { For, onSettled, Show } from 'solid-js'
import type { SignInMethods, TenantDetail, View } from '../../../shared-schema/tenants.ts'
import {
  Button,
  Callout,
  CopyButton,
  ErrorCallout,
  Loaded,
  Section,
  toastError,
  Toggle,
} from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { formatDate, t } from '../lib/language.ts'
import { OwnerSignIn } from '../platform/providers.tsx'
import { AuditTable } from './audit-log.tsx'
import { StateBadge } from './labels.tsx'
import { createAdminQuery } from './query.ts'
import { OwnerQuota } from './quota.tsx'
import { METHODS, strings } from './strings.ts'
import { TenantActions } from './tenant-actions.tsx'
import { TenantUsers } from './tenant-users.tsx'

/** `uid` is the user's own. */
export function TenantPage(props: { id: string; view: View; uid: string | undefined; onBack(): void }) {
  const detail = createAdminQuery(() =>
    call(api.admin.tenants[':id'].$get({ param: { id: props.id }, query: { view: props.view } })),
  )
  let back: HTMLButtonElement | undefined
  onSettled(() => back?.focus())
  return (
    <div class="stack">
      <Button
        ref={(button) => (back = button)}
        class="admin-back"
        variant="ghost"
        size="sm"
        icon={ArrowLeft}
        onClick={() => props.onBack()}
      >
        {t(strings.back)}
      </Button>
      <Loaded query={detail}>
        {(tenant) => (
          <div class="stack loose">
            <div class="stack">
              <div class="row wrap">
                <h2 class="admin-name">{tenant().projectName}</h2>
                <StateBadge state={tenant().state} />
                <span class="grow" />
                <TenantActions id={props.id} view={props.view} tenant={tenant()} />
              </div>
              <ErrorCallout error={detail.error()} />
              <Facts id={props.id} tenant={tenant()} />
            </div>
            <Show when={tenant().ownerUid === props.uid && tenant().state === 'active'}>
              <OwnerSignIn tenantId={props.id} />
            </Show>
            <Show when={props.view === 'all'}>
              <Show when={tenant().state !== 'purged'}>
                <SignIn id={props.id} methods={tenant().signIn} />
                <Section title={t(strings.users)}>
                  <Show
                    when={tenant().state === 'active'}
                    fallback={<p class="muted small">{t(strings.usersBlocked)}</p>}
                  >
                    <TenantUsers id={props.id} />
                  </Show>
                </Section>
              </Show>
              <OwnerQuota uid={tenant().ownerUid} />
              <Section title={t(strings.history)}>
                <AuditTable tenantId={props.id} />
              </Section>
            </Show>
          </div>
        )}
      </Loaded>
    </div>
  )
}

const Facts = (props: { id: string; tenant: TenantDetail }) => (
  <>
    <Show when={props.tenant.purgeAt}>
      {(date) => <Callout tone="warning">{t(strings.purgesOn(formatDate(date())))}</Callout>}
    </Show>
    <Show when={!props.tenant.synced}>
      <Callout tone="info">{t(strings.unconfirmed)}</Callout>
    </Show>
    <Show when={props.tenant.blocked && props.tenant.synced && props.tenant.state === 'active'}>
      <Callout tone="warning">{t(strings.blockedAtGoogle)}</Callout>
    </Show>
    <dl class="card admin-facts">
      <dt>{t(strings.tenantId)}</dt>
      <dd class="row">
        <span class="mono">{props.id}</span>
        <CopyButton text={props.id} label={t(strings.copyId)} />
      </dd>
      <dt>{t(strings.owner)}</dt>
      <dd>
        {props.tenant.ownerEmail} <span class="admin-aside mono">{props.tenant.ownerUid}</span>
      </dd>
      <dt>{t(strings.projectId)}</dt>
      <dd class="mono">{props.tenant.projectId}</dd>
      <dt>{t(strings.created)}</dt>
      <dd>{formatDate(props.tenant.createdAt)}</dd>
    </dl>
  </>
)

function SignIn(props: { id: string; methods: SignInMethods | null }) {
  const change = (method: keyof SignInMethods, on: boolean) =>
    call(
      api.admin.tenants[':id']['sign-in'].$patch({ param: { id: props.id }, json: { [method]: on } }),
    ).catch(toastError)
  return (
    <Section title={t(strings.signIn)}>
      <Show when={props.methods} fallback={<Callout tone="warning">{t(strings.signInUnknown)}</Callout>}>
        {(methods) => (
          <div class="admin-methods">
            <For each={Object.keys(METHODS) as (keyof SignInMethods)[]}>
              {(method) => (
                <Toggle
                  label={t(METHODS[method])}
                  checked={methods()[method]}
                  onChange={(on) => change(method, on)}
                />
              )}
            </For>
          </div>
        )}
      </Show>
    </Section>
  )
}
