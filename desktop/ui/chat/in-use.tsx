import { HandCoins, Pin, X } from 'lucide'
import { createMemo, For, Show } from 'solid-js'
import { describeHost } from '../../../shared-schema/loan-text.ts'
import { loanStrings } from '../credentials/loan-strings.ts'
import { termOf } from '../credentials/loans.ts'
import { strings as serverStrings } from '../dev-server/strings.ts'
import { Button, Callout, Icon, IconButton, toastError } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { useChat } from './context.ts'
import './in-use.css'

const LENT = { en: 'Lent to the agent', pt: 'Emprestado ao agente' }

/** The real credentials that are at work in this project, which the chat always shows. */
export function InUse() {
  const { session } = useChat()
  const projectId = createMemo(() => session.address().projectId)
  return (
    <>
      <RealValuesNotice projectId={projectId()} />
      <Loans projectId={projectId()} />
    </>
  )
}

function RealValuesNotice(props: { projectId: string }) {
  const routes = projectApi['dev-server']
  const param = () => ({ projectId: props.projectId })
  const query = createQuery(() => call(routes.values.$get({ param: param() })), ['dev-server'])
  const values = () => query.data()?.values ?? 'stand-ins'
  const leave = () => call(routes.values.$delete({ param: param() })).then(query.reload, toastError)
  return (
    <Show when={values() !== 'stand-ins'}>
      <Callout
        tone="warning"
        title={t({
          en: 'The dev server has real values',
          pt: 'O servidor de desenvolvimento tem valores reais',
        })}
        action={
          <Button size="sm" onClick={leave}>
            {t(serverStrings.useStandIns)}
          </Button>
        }
      >
        {t(values() === 'real' ? serverStrings.realUntilChange : serverStrings.realKept)}
      </Callout>
    </Show>
  )
}

/** Another session's loan is shown too, since the dev server has it. */
function Loans(props: { projectId: string }) {
  const routes = projectApi.loans
  const { focusComposer } = useChat()
  const param = () => ({ projectId: props.projectId })
  const query = createQuery(() => call(routes.lent.$get({ param: param() })), ['env'])
  const act = (request: Promise<unknown>) => {
    focusComposer()
    request.then(query.reload, toastError)
  }
  const keep = (name: string) => act(call(routes.$post({ param: param(), json: { name } })))
  const revoke = (name: string) => act(call(routes[':name'].$delete({ param: { ...param(), name } })))
  return (
    <Show when={query.data()?.length}>
      <section class="loans" aria-label={t(LENT)}>
        <span class="loans-title">
          <Icon icon={HandCoins} size={14} />
          {t(LENT)}
        </span>
        <ul>
          <For each={query.data()}>
            {(loan) => (
              <li data-weighty={loan.live || loan.remote ? '' : undefined}>
                <span class="grow">
                  <span class="mono">{loan.name}</span>
                  {loan.file === '.env' ? '' : ` (${loan.file})`} → {t(describeHost(loan))}{' '}
                  <span class="muted">· {t(loanStrings[termOf([loan])])}</span>
                </span>
                <Show when={loan.sessionId}>
                  <IconButton
                    size="sm"
                    icon={Pin}
                    label={t({ en: `Keep lending ${loan.name}`, pt: `Manter ${loan.name} emprestada` })}
                    onClick={() => keep(loan.name)}
                  />
                </Show>
                <IconButton
                  size="sm"
                  icon={X}
                  label={t(loanStrings.revokeName(loan.name))}
                  onClick={() => revoke(loan.name)}
                />
              </li>
            )}
          </For>
        </ul>
      </section>
    </Show>
  )
}
