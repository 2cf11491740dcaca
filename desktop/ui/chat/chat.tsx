import { createEffect, createMemo, createSignal, Match, onSettled, Show, Switch, untrack } from 'solid-js'
import { restoreDraft } from '../composer/drafts.ts'
import { ErrorState, LoadingState } from '../kit/index.ts'
import { onAppEvent } from '../lib/events.ts'
import { focusGuard, inTextField } from '../lib/focus.ts'
import { LinkDialog } from '../markdown/link-dialog.tsx'
import { createAnnouncer } from './announcer.tsx'
import { type ChatActions, ChatContext, type ChatDialog } from './context.ts'
import { Conversation } from './conversation.tsx'
import { DialogFor } from './dialogs/dialog-for.tsx'
import { Footer } from './footer.tsx'
import { Header } from './header.tsx'
import { createSending } from './sending.ts'
import { createSession } from './session.ts'
import { Welcome } from './welcome.tsx'
import './chat.css'

const focusComposer = () => document.querySelector<HTMLElement>('[data-composer]')?.focus()

/** One session of a project. With no `sessionId`, the first message makes one. */
export function Chat(props: {
  projectId: string
  sessionId: string | undefined
  onSession(id: string): void
}) {
  const address = createMemo(() => ({ projectId: props.projectId, sessionId: props.sessionId }), {
    equals: (a, b) => a.projectId === b.projectId && a.sessionId === b.sessionId,
  })
  const announcer = createAnnouncer()
  const session = createSession(address, announcer.hear)
  const [dialog, setDialog] = createSignal<ChatDialog | undefined>(() => void address())
  /** Where the focus was when the dialog opened. */
  let opener: Element | null = null

  const chat: ChatActions = {
    session,
    focusComposer,
    send: (text, images) => sending.send(text, images),
    open(next) {
      opener = document.activeElement
      setDialog(next)
    },
    putInComposer(text, images) {
      restoreDraft(address(), text, images)
      opener = null
      if (!inTextField()) focusComposer()
    },
  }
  const sending = createSending(chat, (id) => props.onSession(id))

  function closeDialog(shown: ChatDialog): void {
    // A dialog's work can end after the user has dismissed it.
    if (dialog() !== shown) return
    const guarded = focusGuard()
    const goBack = () =>
      opener instanceof HTMLElement && opener.isConnected ? opener.focus() : focusComposer()
    setDialog(undefined)
    requestAnimationFrame(() => guarded(goBack))
  }

  // A command of the user's outlives a reload, and must then come back into sight.
  createEffect(
    createMemo(() => session.state().userCommand?.command),
    (command) => {
      if (command && untrack(dialog)?.kind !== 'run-myself') chat.open({ kind: 'run-myself', command })
    },
  )
  onAppEvent((event) => {
    if (event.type === 'menu' && event.action === 'report-issue') chat.open({ kind: 'report' })
  })
  onSettled(() => {
    if (document.activeElement === document.body) focusComposer()
  })

  const empty = () =>
    session.items().length === 0 && !session.state().running && session.state().queue.length === 0

  return (
    <ChatContext value={chat}>
      <div class="chat">
        <Header />
        <Switch fallback={<Conversation sent={sending.sent()} />}>
          <Match when={session.error()}>
            <div class="chat-state">
              <ErrorState error={session.error()} onRetry={session.load} />
            </div>
          </Match>
          <Match when={session.loading()}>
            <div class="chat-state">
              <LoadingState />
            </div>
          </Match>
          <Match when={empty()}>
            <div class="chat-state">
              <Welcome />
            </div>
          </Match>
        </Switch>
        <Footer sending={sending} />
        <announcer.Region />
      </div>
      <Show when={dialog()} keyed>
        {(shown) => <DialogFor dialog={shown} onClose={() => closeDialog(shown)} />}
      </Show>
      <LinkDialog />
    </ChatContext>
  )
}
