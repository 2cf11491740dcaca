import { createSignal, For, Show } from 'solid-js'
import type { AuditEntry, AuditQuery } from '../../../shared-schema/tenants.ts'
import { Badge } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { formatDate, t } from '../lib/language.ts'
import { FilterSelect } from './filter-select.tsx'
import { Paged } from './paged.tsx'
import { SearchField } from './search-field.tsx'
import { AUDIT_ACTIONS, OUTCOMES, strings } from './strings.ts'

/** Every change, with the means to find one. */
export function AuditLog() {
  const [search, setSearch] = createSignal('')
  const [action, setAction] = createSignal<string>()
  const [outcome, setOutcome] = createSignal<AuditEntry['outcome']>()
  return (
    <div class="stack">
      <div class="row wrap">
        <SearchField label={t(strings.searchAudit)} onSearch={setSearch} />
        <FilterSelect
          label={strings.what}
          any={strings.anyChange}
          options={AUDIT_ACTIONS}
          value={action()}
          onChange={setAction}
        />
        <FilterSelect
          label={strings.outcome}
          any={strings.anyOutcome}
          options={OUTCOMES}
          value={outcome()}
          onChange={setOutcome}
        />
      </div>
      <AuditTable search={search() || undefined} action={action()} outcome={outcome()} />
    </div>
  )
}

export const AuditTable = (props: Omit<AuditQuery, 'cursor' | 'limit'>) => (
  <Paged
    label={t(props.tenantId ? strings.history : strings.auditLog)}
    load={(cursor) =>
      call(api.admin.audit.$get({ query: { ...props, cursor, limit: props.tenantId ? '10' : '50' } }))
    }
    filter={JSON.stringify({ ...props })}
    head={
      <>
        <th scope="col">{t(strings.what)}</th>
        <th scope="col" class="admin-third">
          {t(strings.who)}
        </th>
        <th scope="col" class="admin-date">
          {t(strings.when)}
        </th>
      </>
    }
    empty={
      <p class="muted small">
        {t(props.search || props.action || props.outcome ? strings.noChangeMatch : strings.noChanges)}
      </p>
    }
  >
    {(entries) => (
      <For each={entries()} keyed={(entry) => entry.id}>
        {(entry) => <Row entry={entry()} nameTenant={!props.tenantId} />}
      </For>
    )}
  </Paged>
)

function Row(props: { entry: AuditEntry; nameTenant: boolean }) {
  const action = ({ action }: AuditEntry) => t(AUDIT_ACTIONS[action] ?? { en: action, pt: action })
  const who = ({ actor, actorEmail }: AuditEntry) =>
    actorEmail ?? (actor === 'system' ? t(strings.job) : actor)
  const names = ({ projectName, ownerEmail, userEmail }: AuditEntry) =>
    [userEmail, ...(props.nameTenant ? [projectName, ownerEmail] : [])].filter(Boolean)
  const ids = ({ tenantId, detail }: AuditEntry) =>
    [props.nameTenant && tenantId, detail].filter(Boolean).join(' · ')
  return (
    <tr>
      <th scope="row">
        <div class="row wrap">
          {action(props.entry)}
          <Show when={props.entry.outcome !== 'done'}>
            <Badge tone="warning">{t(OUTCOMES[props.entry.outcome])}</Badge>
          </Show>
        </div>
        <div class="admin-names">
          <For each={names(props.entry)}>
            {(name, index) => (
              <>
                {index() ? ' · ' : ''}
                <bdi>{name}</bdi>
              </>
            )}
          </For>
        </div>
        <div class="admin-aside mono">{ids(props.entry)}</div>
      </th>
      <td class="truncate" title={props.entry.actor}>
        {who(props.entry)}
      </td>
      <td class="muted">
        <time datetime={props.entry.at}>
          {formatDate(props.entry.at, { dateStyle: 'short', timeStyle: 'short' })}
        </time>
      </td>
    </tr>
  )
}
