import { Laptop, LogIn, RotateCw } from 'lucide'
import { createEffect, createMemo, createSignal, Match, Show, Switch } from 'solid-js'
import type { View } from '../../../shared-schema/tenants.ts'
import {
  Badge,
  Button,
  EmptyState,
  ErrorCallout,
  ErrorState,
  IconButton,
  LoadingState,
  TabPanel,
  Tabs,
} from '../kit/index.ts'
import { api, ApiError, call, messageOf } from '../lib/api.ts'
import { focusGuard } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { openSettings, place, selectAdminTab, selectTenant } from '../lib/navigation.ts'
import { createQuery } from '../lib/query.ts'
import { Progress } from '../platform/progress.tsx'
import { AuditLog } from './audit-log.tsx'
import { DomainList } from './domain-list.tsx'
import { createAdminQuery, Refreshes } from './query.ts'
import { ReadinessReport } from './readiness-report.tsx'
import { strings } from './strings.ts'
import { TenantList } from './tenant-list.tsx'
import { TenantPage } from './tenant-page.tsx'
import './admin.css'

const ACCOUNT_PROBLEMS = [
  'signed-out',
  'unauthenticated',
  'token-expired',
  'token-revoked',
  'email-unverified',
]
/** With these, no tenant can be listed, but the readiness check still tells the operator what to mend. */
const SETUP_PROBLEMS = ['google-key', 'google-permission', 'google-multi-tenancy']

export function TenantsScreen() {
  const [refreshes, setRefreshes] = createSignal(0)
  const platform = createQuery(() => call(api.platform.$get()), ['platform'])
  const isLocal = (status = platform.data()) => status?.kind === 'local' || status?.emulated
  /** Whose tenants show. What was loaded for one account or platform must not stay on show under another. */
  const viewer = createMemo(() => {
    const status = platform.data()
    return status?.kind === 'deployed' ? `${status.url} ${status.account?.email}` : status?.kind
  })
  createEffect(viewer, (_, before) => void (before && selectTenant(undefined)))
  return (
    <Refreshes value={refreshes}>
      <header class="screen-header">
        <h1>{t(strings.title)}</h1>
        <Show when={isLocal()}>
          <Badge icon={Laptop}>{t(strings.local)}</Badge>
        </Show>
        <span class="grow" />
        <IconButton
          icon={RotateCw}
          label={t(strings.refresh)}
          onClick={() => setRefreshes((count) => count + 1)}
        />
      </header>
      <div class="admin-scroll">
        <div class="admin-content">
          <ErrorCallout error={platform.error()} />
          <Show when={viewer()} keyed>
            <Content />
          </Show>
        </div>
      </div>
    </Refreshes>
  )
}

function Content() {
  const me = createAdminQuery(() => call(api.admin.me.$get()))
  const failedWith = (codes: string[], error = me.error()) =>
    error instanceof ApiError && codes.includes(error.code ?? '')
  return (
    <Switch
      fallback={
        <div class="admin-starting">
          <LoadingState />
          <Progress />
        </div>
      }
    >
      <Match when={failedWith(ACCOUNT_PROBLEMS)}>
        <EmptyState icon={LogIn} title={t(strings.signInFirst)} description={t(messageOf(me.error()))}>
          <Button variant="primary" onClick={() => openSettings('platform')}>
            {t(strings.openAccount)}
          </Button>
        </EmptyState>
      </Match>
      <Match when={me.data()?.admin}>
        <AdminTabs uid={me.data()?.uid} />
      </Match>
      <Match when={me.data()}>
        {(user) => (
          <div class="stack">
            <p class="muted small">
              {user().email} · {t(strings.quotaUse(user().quota))}
            </p>
            <Tenants view="mine" uid={user().uid} />
          </div>
        )}
      </Match>
      <Match when={me.error()}>
        <ErrorState error={me.error()} onRetry={me.reload} />
        <Show when={failedWith(SETUP_PROBLEMS)}>
          <ReadinessReport quiet />
        </Show>
      </Match>
    </Switch>
  )
}

function AdminTabs(props: { uid: string | undefined }) {
  return (
    <Tabs
      label={t(strings.sections)}
      tabs={[
        { value: 'tenants', label: t(strings.allTenants) },
        { value: 'domains', label: t(strings.domains) },
        { value: 'audit', label: t(strings.auditLog) },
        { value: 'readiness', label: t(strings.readiness) },
      ]}
      value={place().adminTab ?? 'tenants'}
      onChange={selectAdminTab}
    >
      <TabPanel value="tenants">
        <Tenants view="all" uid={props.uid} />
      </TabPanel>
      <TabPanel value="domains">
        <DomainList />
      </TabPanel>
      <TabPanel value="audit">
        <AuditLog />
      </TabPanel>
      <TabPanel value="readiness">
        <ReadinessReport />
      </TabPanel>
    </Tabs>
  )
}

/** The list stays drawn under an open tenant, so that going back finds its search, page and focus. */
function Tenants(props: { view: View; uid: string | undefined }) {
  const open = createMemo(() => place().tenantId)
  let opener: Element | null = null
  function close() {
    const guarded = focusGuard()
    selectTenant(undefined)
    requestAnimationFrame(() => guarded(() => opener instanceof HTMLElement && opener.focus()))
  }
  function show(id: string) {
    opener = document.activeElement
    selectTenant(id)
  }
  return (
    <>
      <div hidden={!!open()}>
        <TenantList view={props.view} onOpen={show} />
      </div>
      <Show when={open()} keyed>
        {(id) => <TenantPage id={id} view={props.view} uid={props.uid} onBack={close} />}
      </Show>
    </>
  )
}
