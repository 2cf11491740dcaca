import { X } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { Domain } from '../../../shared-schema/sign-in.ts'
import { createAdminQuery } from '../admin/query.ts'
import { Badge, Button, ConfirmDialog, ErrorCallout, IconButton, Section, TextField } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { DOMAIN_STATES, strings } from './sign-in-strings.ts'

const domainApi = api.admin.tenants[':id'].domains
const TONES = { pending: 'info', approved: 'success', declined: 'danger' } as const

export const DomainBadge = (props: { request: Domain }) => (
  <Badge tone={props.request.synced ? TONES[props.request.state] : 'warning'}>
    {t(props.request.synced ? DOMAIN_STATES[props.request.state] : strings.unconfirmed)}
  </Badge>
)

/** The domains that the owner has asked for, and the way to ask for another. */
export function Domains(props: { tenantId: string }) {
  const domains = createAdminQuery(() => call(domainApi.$get({ param: { id: props.tenantId } })))
  const [typed, setTyped] = createSignal('')
  const [withdrawing, setWithdrawing] = createSignal<string>()
  const request = createTask(async () => {
    await call(domainApi.$post({ param: { id: props.tenantId }, json: { domain: typed() } }))
    setTyped('')
  })
  function submit(event: SubmitEvent) {
    event.preventDefault()
    void request.run()
  }
  return (
    <Section title={t(strings.domains)} description={t(strings.domainsAbout)}>
      <For each={domains.data()?.items} keyed={({ domain }) => domain}>
        {(item) => (
          <div class="row">
            <span class="grow mono small platform-text">{item().domain}</span>
            <DomainBadge request={item()} />
            <IconButton
              size="sm"
              icon={X}
              label={`${t(strings.withdraw)} ${item().domain}`}
              onClick={() => setWithdrawing(item().domain)}
            />
          </div>
        )}
      </For>
      <form class="row" onSubmit={submit} onInput={request.clearError}>
        <TextField
          class="grow"
          hideLabel
          mono
          label={t(strings.domain)}
          placeholder={t({ en: 'e.g. shop.example.com', pt: 'ex.: loja.exemplo.com' })}
          value={typed()}
          onChange={setTyped}
        />
        <Button type="submit" busy={request.busy()} disabled={!typed().trim()}>
          {t(strings.request)}
        </Button>
      </form>
      <ErrorCallout error={request.error() ?? domains.error()} />
      <Show when={withdrawing()} keyed>
        {(domain) => (
          <ConfirmDialog
            open
            onClose={() => setWithdrawing(undefined)}
            title={t(strings.withdrawTitle)}
            description={t(strings.withdrawHelp(domain))}
            confirmLabel={t(strings.withdraw)}
            danger
            onConfirm={() => call(domainApi[':domain'].$delete({ param: { id: props.tenantId, domain } }))}
          />
        )}
      </Show>
    </Section>
  )
}
