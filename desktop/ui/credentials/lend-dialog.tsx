import { Globe } from 'lucide'
import { createSignal, For, type ParentProps, Show } from 'solid-js'
import type { LoanOffer } from '../../../shared-schema/loans.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Callout, FormDialog, Icon, Segmented, TextField } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { place } from '../lib/navigation.ts'
import { loanStrings as strings } from './loan-strings.ts'
import type { Lending } from './loans.ts'

/** Where a credential goes, and what makes that weighty. */
export const Destination = (props: ParentProps<Pick<LoanOffer, 'hosts' | 'live' | 'remote'>>) => (
  <>
    <div class="loan-hosts">
      <Icon icon={Globe} size={15} />
      <span class="muted">{t(strings.goesTo)}</span>
      <For each={props.hosts}>{(host) => <ExactText text={host} />}</For>
      <span class="grow" />
      {props.children}
    </div>
    <Show when={props.live || props.remote}>
      <Callout tone="warning">{t(props.live ? strings.live : strings.remote)}</Callout>
    </Show>
  </>
)

export function LendDialog(props: { offer: LoanOffer; lending: Lending; onClose(): void }) {
  const [host, setHost] = createSignal('')
  const [term, setTerm] = createSignal<'thisSession' | 'lasting'>('thisSession')
  const possible = () => props.offer.needsHost || !props.offer.problem
  const lend = () =>
    props.lending.lend({
      name: props.offer.name,
      host: props.offer.needsHost ? host().trim() : undefined,
      sessionId: term() === 'thisSession' ? place().sessionId : undefined,
    })
  return (
    <FormDialog
      title={t(strings.lendName(props.offer.name))}
      description={t(strings.how)}
      submitLabel={t(strings.lend)}
      submitDisabled={!possible() || (props.offer.needsHost && !host().trim())}
      onSubmit={lend}
      onClose={props.onClose}
    >
      <Show when={possible()} fallback={<Callout tone="warning">{t(props.offer.problem!)}</Callout>}>
        <Show when={props.offer.needsHost} fallback={<Destination {...props.offer} />}>
          <TextField
            mono
            icon={Globe}
            label={t(strings.host)}
            description={t(strings.hostHint)}
            placeholder="api.example.com"
            value={host()}
            onChange={setHost}
          />
        </Show>
        <Show when={place().sessionId} fallback={<p class="muted small">{t(strings.noSession)}</p>}>
          <Segmented
            label={t(strings.howLong)}
            value={term()}
            onChange={setTerm}
            options={[
              { value: 'thisSession', label: t(strings.thisSession) },
              { value: 'lasting', label: t(strings.lasting) },
            ]}
          />
        </Show>
        <Callout tone="vault">{t(strings.power)}</Callout>
      </Show>
    </FormDialog>
  )
}
