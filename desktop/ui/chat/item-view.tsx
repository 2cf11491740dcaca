import type { JSX } from '@solidjs/web'
import { Brain, FileDiff, FoldVertical, type IconNode, LockKeyhole, RotateCw, Undo2 } from 'lucide'
import { type Accessor, createMemo, For, Show } from 'solid-js'
import { Badge, Button, Callout, Icon, IconButton } from '../kit/index.ts'
import { formatNumber, t } from '../lib/language.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { useChat } from './context.ts'
import { FoldLine } from './fold-line.tsx'
import type { Item, ItemOf } from './items.ts'
import { Pictures } from './picture.tsx'
import { strings } from './strings.ts'
import { ToolCall } from './tool-call.tsx'
import { createUnfolded } from './unfolded.ts'

const LONG_MESSAGE = 1200

const VIEWS: { [Kind in Item['kind']]: (item: Accessor<ItemOf<Kind>>) => JSX.Element } = {
  user: (item) => <UserMessage item={item()} />,
  text: (item) => (
    <div class="reply">
      <span class="visually-hidden">Cofre:</span>
      <Markdown text={item().text} />
    </div>
  ),
  reasoning: (item) => (
    <Folded
      id={item().key}
      icon={Brain}
      label={t({ en: 'Reasoning', pt: 'Raciocínio' })}
      text={item().text}
    />
  ),
  compaction: (item) => (
    <Folded
      id={item().key}
      icon={FoldVertical}
      label={t({
        en: 'Earlier messages were summarised for the model',
        pt: 'As mensagens anteriores foram resumidas para o modelo',
      })}
      text={item().summary}
    />
  ),
  tool: (item) => <ToolCall item={item()} />,
  retry: (item) => <Retry item={item()} />,
  notice: (item) => <Callout>{t(item().message)}</Callout>,
  error: (item) => <Failure item={item()} />,
  'turn-end': (item) => <TurnEnd item={item()} />,
}

export function ItemView(props: { item: Item }) {
  const item = createMemo(() => props.item)
  const kind = createMemo(() => item().kind)
  const render = () => (VIEWS[kind()] as (item: Accessor<Item>) => JSX.Element)(item)
  return (
    <div class="chat-item" data-kind={kind()}>
      {render()}
    </div>
  )
}

function UserMessage(props: { item: ItemOf<'user'> }) {
  const chat = useChat()
  const [whole, toggle] = createUnfolded(() => props.item.key)
  const long = () => props.item.text.length > LONG_MESSAGE
  return (
    <div class="user-message">
      <div class="user-bubble">
        <span class="visually-hidden">{t({ en: 'You:', pt: 'Você:' })}</span>
        <Pictures files={props.item.images} />
        <p class="verbatim">
          {long() && !whole() ? `${props.item.text.slice(0, LONG_MESSAGE / 2)}…` : props.item.text}
        </p>
        <Show when={long()}>
          <Button size="sm" aria-expanded={whole() ? 'true' : 'false'} onClick={toggle}>
            {t(whole() ? { en: 'Show less', pt: 'Mostrar menos' } : { en: 'Show all', pt: 'Mostrar tudo' })}
          </Button>
        </Show>
        <Show when={props.item.removed.length}>
          <div class="row wrap">
            <For each={props.item.removed}>
              {(name) => (
                <Badge tone="vault" icon={LockKeyhole}>
                  {t({ en: `${name} was not sent`, pt: `${name} não foi enviado` })}
                </Badge>
              )}
            </For>
          </div>
        </Show>
      </div>
      <IconButton
        size="sm"
        icon={Undo2}
        label={t({ en: 'Rewind to before this message', pt: 'Voltar para antes desta mensagem' })}
        disabled={chat.session.state().running}
        onClick={() => chat.open({ kind: 'rewind', turnId: props.item.turnId })}
      />
    </div>
  )
}

function Folded(props: { id: number; icon: IconNode; label: string; text: string }) {
  const [open, toggle] = createUnfolded(() => props.id)
  return (
    <>
      <FoldLine icon={props.icon} label={props.label} open={open()} onToggle={toggle} />
      <Show when={open()}>
        <div class="tool-details muted">
          <Markdown text={props.text} />
        </div>
      </Show>
    </>
  )
}

function Retry(props: { item: ItemOf<'retry'> }) {
  const seconds = () => formatNumber(Math.max(1, Math.round(props.item.delayMs / 1000)))
  return (
    <p class="retry">
      <Icon icon={RotateCw} size={14} />
      <span>
        {t(props.item.reason)}{' '}
        {t({
          en: `Trying again after ${seconds()} s (retry ${props.item.attempt}).`,
          pt: `Nova tentativa após ${seconds()} s (nº ${props.item.attempt}).`,
        })}
      </span>
    </p>
  )
}

/** The latest failure offers to go on, for when its cause has passed or been mended. */
function Failure(props: { item: ItemOf<'error'> }) {
  const { session, send, focusComposer } = useChat()
  const latest = () =>
    !session.state().running &&
    session.items().findLast(({ kind }) => kind !== 'turn-end')?.key === props.item.key
  /** The button stays until the new turn shows, which a double click does not wait for. */
  let sent = false
  async function goOn(): Promise<void> {
    if (sent) return
    sent = true
    focusComposer()
    sent = await send(t({ en: 'Continue.', pt: 'Continue de onde parou.' }))
  }
  return (
    <Callout
      tone="danger"
      action={
        <Show when={latest()}>
          <Button size="sm" icon={RotateCw} onClick={goOn}>
            {t({ en: 'Continue', pt: 'Continuar' })}
          </Button>
        </Show>
      }
    >
      {t(props.item.message)}
    </Callout>
  )
}

function TurnEnd(props: { item: ItemOf<'turn-end'> }) {
  const chat = useChat()
  return (
    <div class="turn-end">
      <Show when={props.item.stopped}>
        <span>{t({ en: 'Stopped.', pt: 'Interrompido.' })}</span>
      </Show>
      <Show when={props.item.changed}>
        <Button
          size="sm"
          icon={FileDiff}
          onClick={() => chat.open({ kind: 'review', turnId: props.item.turnId })}
        >
          {t({ en: 'Review changes', pt: 'Revisar alterações' })}
        </Button>
        <Button
          size="sm"
          variant="ghost"
          icon={Undo2}
          disabled={chat.session.state().running}
          onClick={() => chat.open({ kind: 'rewind', turnId: props.item.turnId })}
        >
          {t(strings.rewind)}
        </Button>
      </Show>
    </div>
  )
}
