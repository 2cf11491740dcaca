import { Gauge, SearchX, Users } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { Tenant, TenantState, View } from '../../../shared-schema/tenants.ts'
import { Button, EmptyState } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { FilterSelect } from './filter-select.tsx'
import { Age, StateBadge } from './labels.tsx'
import { Paged } from './paged.tsx'
import { QuotaDialog } from './quota.tsx'
import { SearchField } from './search-field.tsx'
import { STATES, strings } from './strings.ts'

interface ListProps {
  view: View
  onOpen(id: string): void
}

export function TenantList(props: ListProps) {
  const [search, setSearch] = createSignal('')
  const [state, setState] = createSignal<TenantState>()
  const [settingQuota, setSettingQuota] = createSignal(false)
  const load = (cursor: string | undefined) =>
    call(
      api.admin.tenants.$get({
        query: { view: props.view, cursor, search: search() || undefined, state: state() },
      }),
    )
  return (
    <div class="stack">
      <Show when={props.view === 'all'}>
        <div class="row wrap">
          <SearchField label={t(strings.search)} onSearch={setSearch} />
          <FilterSelect
            label={strings.state}
            any={strings.anyState}
            options={STATES}
            value={state()}
            onChange={setState}
          />
          <Button icon={Gauge} onClick={() => setSettingQuota(true)}>
            {t(strings.setQuota)}
          </Button>
        </div>
      </Show>
      <Paged
        label={t(strings.title)}
        load={load}
        filter={`${state()} ${search()}`}
        head={
          <>
            <th scope="col">{t(strings.project)}</th>
            <Show when={props.view === 'all'}>
              <th scope="col">{t(strings.owner)}</th>
            </Show>
            <th scope="col" class="admin-narrow">
              {t(strings.state)}
            </th>
            <th scope="col" class="admin-narrow">
              {t(strings.created)}
            </th>
          </>
        }
        empty={
          <Show
            when={search() || state()}
            fallback={<EmptyState icon={Users} title={t(strings.none)} description={t(strings.noneHelp)} />}
          >
            <EmptyState icon={SearchX} title={t(strings.noMatch)} description={t(strings.noMatchHelp)} />
          </Show>
        }
      >
        {(tenants) => (
          <For each={tenants()} keyed={(tenant) => tenant.tenantId ?? tenant.ownerUid + tenant.projectId}>
            {(tenant) => <Row tenant={tenant()} view={props.view} onOpen={props.onOpen} />}
          </For>
        )}
      </Paged>
      <Show when={settingQuota()}>
        <QuotaDialog onClose={() => setSettingQuota(false)} />
      </Show>
    </div>
  )
}

const Row = (props: ListProps & { tenant: Tenant }) => (
  <tr>
    <th scope="row">
      <Show when={props.tenant.tenantId} fallback={<div class="truncate">{props.tenant.projectName}</div>}>
        {(id) => (
          <button
            type="button"
            class="admin-open"
            title={props.tenant.projectName}
            onClick={() => props.onOpen(id())}
          >
            <span class="truncate">{props.tenant.projectName}</span>
            <span class="admin-aside mono truncate">{id()}</span>
          </button>
        )}
      </Show>
    </th>
    <Show when={props.view === 'all'}>
      <td class="truncate" title={props.tenant.ownerEmail}>
        {props.tenant.ownerEmail}
      </td>
    </Show>
    <td>
      <StateBadge state={props.tenant.state} />
    </td>
    <td class="muted">
      <Age of={props.tenant.createdAt} />
    </td>
  </tr>
)
