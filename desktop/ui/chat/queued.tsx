import { Clock, X } from 'lucide'
import { Show } from 'solid-js'
import { Button, Icon, IconButton, toastError } from '../kit/index.ts'
import { call } from '../lib/api.ts'
import { focusAfter } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { useChat } from './context.ts'
import { Pictures } from './picture.tsx'
import { sessionApi } from './session.ts'

const LABELS = {
  running: { en: 'Queued', pt: 'Na fila' },
  idle: { en: 'Queued: it goes with your next message', pt: 'Na fila: vai junto com a sua próxima mensagem' },
  held: { en: 'Not sent: Cofre was closed first', pt: 'Não enviada: o Cofre foi fechado antes' },
}

/** A message that the agent takes up at its next step, or one that a restart has held back. */
export function Queued(props: { id: string; text: string; held?: boolean; images?: string[] }) {
  const { session, send, focusComposer } = useChat()
  const unqueue = () =>
    focusAfter(
      call(sessionApi.queue[':id'].$delete({ param: { ...session.param(), id: props.id } })),
      focusComposer,
    )
  const remove = () => unqueue().catch(toastError)
  const sendNow = createTask(async () => {
    const { text, images } = props
    await unqueue().then(() => send(text, images), toastError)
  })
  return (
    <div class="user-message queued">
      <div class="user-bubble">
        <Pictures files={props.images} />
        <p class="verbatim">{props.text.slice(0, 1000)}</p>
        <p class="queued-label">
          <Icon icon={Clock} size={12} />
          {t(LABELS[props.held ? 'held' : session.state().running ? 'running' : 'idle'])}
        </p>
        <Show when={props.held}>
          <Button size="sm" busy={sendNow.busy()} onClick={() => sendNow.run()}>
            {t({ en: 'Send now', pt: 'Enviar agora' })}
          </Button>
        </Show>
      </div>
      <IconButton
        size="sm"
        icon={X}
        label={t({ en: 'Remove from the queue', pt: 'Tirar da fila' })}
        onClick={remove}
      />
    </div>
  )
}
