import { ArrowDown } from 'lucide'
import { createEffect, createMemo, For, Show } from 'solid-js'
import { Windowed } from '../diff/windowed.tsx'
import { Button, Spinner } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { goToPrompt } from '../shell/commands.ts'
import { useChat } from './context.ts'
import { followEnd } from './follow-end.ts'
import { ItemView } from './item-view.tsx'
import { isWaiting } from './items.ts'
import { Queued } from './queued.tsx'
import { UnfoldedContext } from './unfolded.ts'
import './conversation.css'

/** `sent` changes whenever the user sends a message, which brings the end into view. */
export function Conversation(props: { sent: number }) {
  const { session } = useChat()
  let scroller!: HTMLDivElement
  const end = followEnd(() => scroller)
  createEffect(() => props.sent, end.toEnd, { defer: true })

  const waitingAt = createMemo(() => session.items().findIndex(isWaiting))
  // A streaming reply or a running tool shows by itself that work goes on.
  const thinking = () => {
    const last = session.items().at(-1)
    const { running, waiting, activity } = session.state()
    return (
      running && !waiting && (activity !== undefined || last?.kind !== 'tool' || last.result !== undefined)
    )
  }

  return (
    <div class="conversation">
      <div
        ref={scroller}
        class="conversation-scroller"
        role="region"
        aria-label={t({ en: 'Conversation', pt: 'Conversa' })}
        tabindex={0}
        data-scroller
      >
        <div class="chat-column">
          <UnfoldedContext value={new Map()}>
            {/* A card that is half filled in must survive a look at earlier messages. */}
            <Windowed
              items={session.items()}
              pageSize={8}
              itemHeight={72}
              eager="end"
              keepFrom={waitingAt() < 0 ? undefined : waitingAt()}
              keyOf={(item) => item.key}
            >
              {(item) => <ItemView item={item()} />}
            </Windowed>
          </UnfoldedContext>
          <p class="working">
            <Show when={thinking()}>
              <Spinner size={14} />
              {t(session.state().activity ?? { en: 'Working…', pt: 'Trabalhando…' })}
            </Show>
          </p>
          <For each={session.state().queue} keyed={(message) => message.id}>
            {(message) => <Queued {...message()} />}
          </For>
        </div>
      </div>
      <Show when={end.away()}>
        <Button
          class="to-end"
          size="sm"
          icon={ArrowDown}
          onClick={() => (waitingAt() < 0 ? end.toEnd() : goToPrompt())}
        >
          {t(
            waitingAt() < 0
              ? { en: 'Latest', pt: 'Mais recentes' }
              : { en: 'Waiting for you', pt: 'Aguardando você' },
          )}
        </Button>
      </Show>
    </div>
  )
}
