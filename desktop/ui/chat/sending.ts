import { createSignal } from 'solid-js'
import { IMAGE_PROBLEMS, MAX_IMAGES } from '../../../shared-schema/images.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { type CommandName, parseCommand } from '../composer/completion.ts'
import {
  changeImages,
  type DraftImage,
  draftOf,
  imagesOf,
  restoreDraft,
  setDraft,
} from '../composer/drafts.ts'
import { remember } from '../composer/history.ts'
import { ApiError, call, projectApi } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { openPanel } from '../lib/navigation.ts'
import type { ChatActions } from './context.ts'
import { uploadImage } from './draft-images.tsx'
import { offerToSave } from './pasted-keys.tsx'
import { saveFile } from './save-file.ts'
import { type Session, sessionApi } from './session.ts'

const MAX_MESSAGE = 500_000

const refusal = (text: Localized) => new ApiError(text, 0)

export const exportSession = async (session: Session, format: 'md' | 'json') =>
  saveFile(await call(sessionApi.export.$get({ param: session.param(), query: { format } })))

export const compactSession = (session: Session) => call(sessionApi.compact.$post({ param: session.param() }))

/** What Enter in the composer leads to. Whatever fails goes back into the composer, with the reason. */
export function createSending({ session, open }: ChatActions, onSession: (id: string) => void) {
  const [error, setError] = createSignal<unknown>(() => void session.address())
  const [sent, setSent] = createSignal(0)
  /** A session made for a first message, until that message has been accepted. */
  let unused: string | undefined
  let last: Promise<unknown> = Promise.resolve()

  async function sendMessage(typed: string, attached: DraftImage[]): Promise<void> {
    if (attached.length > MAX_IMAGES) throw refusal(IMAGE_PROBLEMS.tooMany)
    if (typed.length > MAX_MESSAGE) {
      throw refusal({
        en: 'This message is over 500,000 characters. Save it as a file and name it with @.',
        pt: 'Esta mensagem passa de 500.000 caracteres. Salve-a em um arquivo e cite-o com @.',
      })
    }
    const from = session.address()
    const { projectId } = from
    const { mode } = session.state()
    let sessionId = from.sessionId
    if (!sessionId) {
      sessionId = unused ??= (await call(projectApi.sessions.$post({ param: { projectId }, json: {} }))).id
      await call(sessionApi.mode.$patch({ param: { projectId, sessionId }, json: mode }))
    }
    const param = { projectId, sessionId }
    const images = await Promise.all(attached.map((image) => uploadImage(param, image)))
    const { text, removed } = await call(sessionApi.messages.$post({ param, json: { text: typed, images } }))
    if (text) remember(projectId, text)
    offerToSave(sessionId, typed, removed)
    setSent((count) => count + 1)
    if (from.sessionId) return
    unused = undefined
    if (session.address() !== from) return
    restoreDraft(param, draftOf(from), imagesOf(from))
    setDraft(from, '')
    changeImages(from, () => [])
    onSession(sessionId)
  }

  function runCommand(name: Exclude<CommandName, 'te2e'>, argument: string): unknown {
    if (argument && !(name === 'export' && ['md', 'json'].includes(argument))) {
      throw refusal(
        name === 'export'
          ? { en: '/export takes md or json.', pt: '/export aceita md ou json.' }
          : { en: `/${name} takes nothing after it.`, pt: `/${name} não aceita nada depois.` },
      )
    }
    if (name === 'credentials' || name === 'auth') {
      openPanel('credentials')
      return focusSoon(name === 'auth' ? '[data-firebase-setup] button' : '.side-panel')
    }
    const turn = session.items().findLast((item) => item.kind === 'user')
    if (!turn) {
      throw refusal({
        en: `There is no message in this session yet, so /${name} has nothing to work on.`,
        pt: `Ainda não há mensagens nesta sessão, então /${name} não tem o que fazer.`,
      })
    }
    if (name === 'undo') return open({ kind: 'rewind', turnId: turn.turnId })
    return name === 'compact'
      ? compactSession(session)
      : exportSession(session, argument === 'json' ? 'json' : 'md')
  }

  function send(text: string, images: DraftImage[] = []): Promise<boolean> {
    setError(undefined)
    const command = parseCommand(text)
    // One at a time, so that messages keep their order and a new session is made once.
    const taken = last.then(async () => {
      const from = session.address()
      try {
        if (command && command.name !== 'te2e') {
          await runCommand(command.name, command.argument)
          restoreDraft(from, '', images)
        } else await sendMessage(text, images)
        return true
      } catch (thrown) {
        restoreDraft(from, text, images)
        setError(() => thrown)
        return false
      }
    })
    // The next one must see the session that this one made.
    last = taken.then(() => new Promise((resolve) => setTimeout(resolve)))
    return taken
  }

  async function stop(): Promise<void> {
    const from = session.address()
    const images = session.state().queue.flatMap((message) => message.images ?? [])
    try {
      const { unsent } = await call(sessionApi.stop.$post({ param: session.param() }))
      restoreDraft(from, unsent.join('\n\n'), images)
    } catch (thrown) {
      setError(() => thrown)
    }
  }

  return { send, stop, sent, error, clearError: () => setError(undefined) }
}
