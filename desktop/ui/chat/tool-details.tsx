import { UserRoundCog } from 'lucide'
import { createMemo, Show } from 'solid-js'
import type { ToolView } from '../../../shared-schema/tool-view.ts'
import { DiffView } from '../diff/diff-view.tsx'
import { Button } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { useChat } from './context.ts'
import { argument } from './describe-call.ts'
import type { ItemOf } from './items.ts'
import { CommandText, Output } from './output.tsx'
import { Pictures } from './picture.tsx'
import { SavedNames, Screenshot } from './results.tsx'
import { strings } from './strings.ts'
import { terminalLines } from './terminal-text.ts'
import { TestReport } from './test-report.tsx'
import { TodoList } from './todo-list.tsx'

/** What an open tool call shows. */
export function ToolDetails(props: { item: ItemOf<'tool'> }) {
  const chat = useChat()
  const command = createMemo(() =>
    props.item.tool === 'run_command' ? argument(props.item.args, 'command') : undefined,
  )
  /** A declined edit has no result to show, but the user may want to see again what it was. */
  const view = createMemo(() => props.item.result?.view ?? props.item.asked?.preview)
  const text = () => {
    const { output, result, byUser } = props.item
    if (byUser && !result) return byUser.output ?? ''
    if (result?.refusal) return t(result.refusal)
    return result?.view && result.view.kind !== 'command' ? '' : result?.text || output
  }
  /** Such a text gives orders, and may be in English whatever the user's language. */
  const meantForModel = () =>
    props.item.byUser || (props.item.result && !props.item.result.view && !props.item.result.refusal)
  return (
    <div class="tool-details">
      <Show when={command()}>{(shown) => <CommandText command={shown()} />}</Show>
      {renderView(view())}
      <Pictures files={view()?.kind === 'screenshot' ? [] : props.item.result?.images} />
      <Show when={text()}>
        <Show when={meantForModel()}>
          <p class="muted">{t({ en: 'What the model was told', pt: 'O que foi dito ao modelo' })}</p>
        </Show>
        <Output lines={terminalLines(text())} live={!props.item.result} />
      </Show>
      <LoanUses view={props.item.result?.view} />
      <Show when={props.item.result && props.item.result.status !== 'refused' && command()}>
        {(shown) => (
          <div>
            <Button
              size="sm"
              icon={UserRoundCog}
              onClick={() => chat.open({ kind: 'run-myself', command: shown() })}
            >
              {t(strings.runMyself)}
            </Button>
          </div>
        )}
      </Show>
    </div>
  )
}

function LoanUses(props: { view: ToolView | undefined }) {
  const uses = () => (props.view?.kind === 'command' ? props.view.uses : undefined)
  return (
    <Show when={uses()}>
      <p class="muted">
        {t({ en: 'What it did with lent credentials', pt: 'O que fez com as credenciais emprestadas' })}
      </p>
      <Output
        lines={uses()!.map(({ name, host, request, count }) => {
          const what = request ?? t({ en: 'connected', pt: 'conectado' })
          return `${name} → ${host}: ${what}${count > 1 ? ` ×${count}` : ''}`
        })}
      />
    </Show>
  )
}

function renderView(view: ToolView | { kind: 'command' | 'action' } | undefined) {
  switch (view?.kind) {
    case 'diff':
      return <DiffView diff={view.diff} bounded />
    case 'credentials':
      return <SavedNames {...view} />
    case 'screenshot':
      return <Screenshot {...view} />
    case 'todos':
      return <TodoList todos={view.todos} />
    case 'report':
      return <TestReport {...view} />
    default:
      return undefined
  }
}
