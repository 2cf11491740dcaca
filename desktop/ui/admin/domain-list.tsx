import { Globe } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { Domain, DomainDecision, DomainState } from '../../../shared-schema/sign-in.ts'
import { Button, ConfirmDialog, EmptyState } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { DomainBadge } from '../platform/domains.tsx'
import { DOMAIN_STATES } from '../platform/sign-in-strings.ts'
import { FilterSelect } from './filter-select.tsx'
import { Paged } from './paged.tsx'
import { strings } from './strings.ts'

interface Deciding {
  request: Domain
  decision: DomainDecision
}

const decide = ({ request: { tenantId, domain }, decision }: Deciding) =>
  call(
    api.admin.tenants[':id'].domains[':domain'].$post({
      param: { id: tenantId, domain },
      json: { decision },
    }),
  )

/** The domains that owners have asked for, for an admin to decide on. */
export function DomainList() {
  const [state, setState] = createSignal<DomainState>()
  const [deciding, setDeciding] = createSignal<Deciding>()
  return (
    <div class="stack">
      <div class="row wrap">
        <p class="muted small grow">{t(strings.domainsAbout)}</p>
        <FilterSelect
          label={strings.state}
          any={strings.anyState}
          options={DOMAIN_STATES}
          value={state()}
          onChange={setState}
        />
      </div>
      <Paged
        label={t(strings.domains)}
        load={(cursor) => call(api.admin.domains.$get({ query: { cursor, state: state() } }))}
        filter={state()}
        head={
          <>
            <th scope="col">{t(strings.domain)}</th>
            <th scope="col" class="admin-date">
              {t(strings.state)}
            </th>
            <th scope="col" class="admin-wide">
              <span class="visually-hidden">{t(strings.actions)}</span>
            </th>
          </>
        }
        empty={<EmptyState icon={Globe} title={t(strings.noDomains)} />}
      >
        {(requests) => (
          <For each={requests()} keyed={({ tenantId, domain }) => `${tenantId} ${domain}`}>
            {(request) => <Row request={request()} onDecide={setDeciding} />}
          </For>
        )}
      </Paged>
      <Show when={deciding()} keyed>
        {(asked) => (
          <ConfirmDialog
            open
            onClose={() => setDeciding(undefined)}
            title={t(strings[`${asked.decision}Title`])}
            description={t(strings[`${asked.decision}Help`](asked.request.domain))}
            confirmLabel={t(strings[asked.decision])}
            danger={asked.decision === 'decline'}
            onConfirm={() => decide(asked)}
          />
        )}
      </Show>
    </div>
  )
}

function Row(props: { request: Domain; onDecide(deciding: Deciding): void }) {
  const Decide = (button: { decision: DomainDecision }) => (
    <Button
      size="sm"
      aria-label={`${t(strings[button.decision])} ${props.request.domain}`}
      onClick={() => props.onDecide({ request: props.request, decision: button.decision })}
    >
      {t(strings[button.decision])}
    </Button>
  )
  return (
    <tr>
      <th scope="row">
        <div class="mono platform-text">{props.request.domain}</div>
        <div class="admin-aside">
          <bdi>{props.request.projectName}</bdi> · {props.request.ownerEmail}
        </div>
      </th>
      <td>
        <DomainBadge request={props.request} />
      </td>
      <td>
        <div class="row end">
          <Decide decision={props.request.state === 'approved' ? 'decline' : 'approve'} />
          <Show when={props.request.state === 'pending'}>
            <Decide decision="decline" />
          </Show>
        </div>
      </td>
    </tr>
  )
}
