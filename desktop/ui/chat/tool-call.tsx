import { UserRoundCog } from 'lucide'
import { createMemo, Show } from 'solid-js'
import { ChangeCounts } from '../diff/diff-view.tsx'
import { ExactText } from '../diff/exact-text.tsx'
import { Badge, Icon, TIER_ICONS, TierBadge } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { useChat } from './context.ts'
import { describeCall } from './describe-call.ts'
import { FoldLine } from './fold-line.tsx'
import type { ItemOf } from './items.ts'
import { PromptView } from './prompt.tsx'
import { RenameOffer } from './rename-offer.tsx'
import { terminalLines } from './terminal-text.ts'
import { ToolDetails } from './tool-details.tsx'
import { createUnfolded } from './unfolded.ts'
import './tool-call.css'

const TAIL_LINES = 5
/** These results are meant for the user, so they start open. */
const SHOWN_VIEWS = ['credentials', 'screenshot', 'report', 'todos']

export function ToolCall(props: { item: ItemOf<'tool'> }) {
  const promptId = createMemo(() => props.item.prompt?.id)
  return (
    <Show when={promptId()} keyed fallback={<CallLine item={props.item} />}>
      {(_id) => <Show when={props.item.prompt}>{(prompt) => <PromptView prompt={prompt()} />}</Show>}
    </Show>
  )
}

function CallLine(props: { item: ItemOf<'tool'> }) {
  const { session } = useChat()
  const call = createMemo(() => describeCall(props.item.tool, props.item.args, props.item.asked?.preview))
  const view = createMemo(() => props.item.result?.view)
  const [open, toggle] = createUnfolded(
    () => props.item.key,
    () => SHOWN_VIEWS.includes(view()?.kind ?? ''),
  )
  const diff = () => {
    const shown = view()
    return shown?.kind === 'diff' ? shown.diff : undefined
  }
  const stillRuns = () =>
    props.item.byUser?.status === 'running' &&
    session.state().userCommand?.callId === props.item.byUser.callId
  return (
    <div class="tool-call">
      <FoldLine
        icon={call().icon}
        busy={props.item.byUser ? stillRuns() : !props.item.result && !session.state().waiting}
        label={t(call().label)}
        open={open()}
        onToggle={toggle}
      >
        <ExactText class="fold-subject" text={call().subject} />{' '}
        <Show when={diff()}>{(change) => <ChangeCounts diff={change()} />}</Show>
        <Show when={props.item.byUser} fallback={<Outcome item={props.item} />}>
          {(ran) => <RanByUser exitCode={ran().exitCode} running={stillRuns()} />}
        </Show>
      </FoldLine>
      <Show when={open()}>
        <ToolDetails item={props.item} />
      </Show>
      <Show when={props.item.result?.sealedSource}>{(path) => <RenameOffer path={path()} />}</Show>
      <Show when={!open() && !props.item.result && props.item.output}>
        <pre class="output-tail">
          {terminalLines(props.item.output.slice(-2000)).slice(-TAIL_LINES).join('\n')}
        </pre>
      </Show>
    </div>
  )
}

function RanByUser(props: { exitCode: number | null; running: boolean }) {
  function label() {
    const { exitCode, running } = props
    if (running) return { en: 'You are running it', pt: 'Você está executando' }
    if (exitCode === null) return { en: 'You ran it: stopped', pt: 'Você executou: interrompido' }
    return { en: `You ran it: exit code ${exitCode}`, pt: `Você executou: código ${exitCode}` }
  }
  return (
    <Badge
      icon={UserRoundCog}
      tone={props.exitCode === null ? 'neutral' : props.exitCode ? 'danger' : 'success'}
    >
      {t(label())}
    </Badge>
  )
}

function Outcome(props: { item: ItemOf<'tool'> }) {
  function outcome() {
    const { result, asked, answer } = props.item
    const exitCode = result?.view?.kind === 'command' ? result.view.exitCode : undefined
    if (result?.status === 'refused') return <TierBadge tier="deny" />
    if (result?.status === 'declined') return <Badge>{t({ en: 'Declined', pt: 'Não aprovado' })}</Badge>
    if (result?.status === 'stopped') return <Badge>{t({ en: 'Stopped', pt: 'Interrompido' })}</Badge>
    if (answer === 'cancelled') return <Badge>{t({ en: 'Cancelled', pt: 'Cancelado' })}</Badge>
    if (exitCode)
      return <Badge tone="danger">{t({ en: `Exit code ${exitCode}`, pt: `Código ${exitCode}` })}</Badge>
    if (result?.status === 'error') return <Badge tone="danger">{t({ en: 'Failed', pt: 'Falhou' })}</Badge>
    if (!asked) return undefined
    return (
      <span class="approved" data-tier={asked.verdict}>
        <Icon icon={TIER_ICONS[asked.verdict]} size={12} />
        {t({ en: 'Approved', pt: 'Aprovado' })}
      </span>
    )
  }
  return <>{outcome()}</>
}
