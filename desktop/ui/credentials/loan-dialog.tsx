import { For, onSettled, Show } from 'solid-js'
import { ExactText } from '../diff/exact-text.tsx'
import { Badge, Button, Dialog, ErrorCallout } from '../kit/index.ts'
import { formatNumber, t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { Destination } from './lend-dialog.tsx'
import { loanStrings as strings } from './loan-strings.ts'
import { hostsOf, type Lending, termOf } from './loans.ts'

const REFRESH_MS = 2000

/** A loan that stands: where it goes, what it was used for, and how to end or keep it. */
export function LoanDialog(props: { name: string; lending: Lending; onClose(): void }) {
  const loans = () => props.lending.loansOf(props.name)
  const change = createTask(async (work: () => Promise<void>) => {
    await work()
    props.onClose()
  })
  // The dev server's uses come with no event.
  onSettled(() => {
    void props.lending.reload()
    const timer = setInterval(props.lending.reload, REFRESH_MS)
    return () => clearInterval(timer)
  })
  return (
    <Dialog
      open
      onClose={props.onClose}
      title={t(strings.loanOf(props.name))}
      description={t(strings.power)}
      footer={
        <>
          <Show when={termOf(loans()) !== 'lasting'}>
            <Button onClick={() => change.run(() => props.lending.lend({ name: props.name }))}>
              {t(strings.keep)}
            </Button>
          </Show>
          <Button variant="danger" onClick={() => change.run(() => props.lending.revoke(props.name))}>
            {t(strings.revoke)}
          </Button>
        </>
      }
    >
      <div class="stack loan-details" role="group" aria-label={t(strings.loanOf(props.name))} tabindex={0}>
        <Destination
          hosts={hostsOf(loans())}
          live={loans().some(({ live }) => live)}
          remote={loans().some(({ remote }) => remote)}
        >
          <Badge tone="vault">{t(strings[termOf(loans())])}</Badge>
        </Destination>
        <h3>{t(strings.uses)}</h3>
        <ul class="plain-list name-list">
          <For each={props.lending.usesOf(props.name)} fallback={<li class="muted">{t(strings.noUses)}</li>}>
            {({ request, host, count }) => (
              <li>
                <div class="grow">
                  <Show when={request} fallback={t(strings.connection)}>
                    <ExactText text={request!} />
                  </Show>
                </div>
                <span class="muted">{host}</span>
                <span class="muted">{formatNumber(count)}×</span>
              </li>
            )}
          </For>
        </ul>
        <ErrorCallout error={change.error()} />
      </div>
    </Dialog>
  )
}
