import { Show, useContext } from 'solid-js'
import type { Localized } from '../../../shared-schema/text.ts'
import { Composer } from '../composer/composer.tsx'
import { changeImages, draftOf, imagesOf, setDraft } from '../composer/drafts.ts'
import { historyOf } from '../composer/history.ts'
import { ModeToggles } from '../composer/mode-toggles.tsx'
import { ModelMenu } from '../composer/model-menu.tsx'
import { Button, Callout, ErrorCallout } from '../kit/index.ts'
import { ApiError } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { openSettings } from '../lib/navigation.ts'
import { AppData } from '../shell/app-data.ts'
import { shortcutOf } from '../shell/commands.ts'
import { useChat } from './context.ts'
import { attachImages, DraftImages } from './draft-images.tsx'
import { InUse } from './in-use.tsx'
import { PastedKeys } from './pasted-keys.tsx'
import type { createSending } from './sending.ts'
import { UsageMeter } from './usage-meter.tsx'

const NO_MODEL = {
  en: 'No model is set up, so the agent cannot answer yet.',
  pt: 'Nenhum modelo configurado, então o agente ainda não pode responder.',
}

/** The composer and all that goes with it. */
export function Footer(props: { sending: ReturnType<typeof createSending> }) {
  const { session } = useChat()
  const { model } = useContext(AppData)

  function modelProblem(): Localized | undefined {
    const error = props.sending.error()
    if (model.data() && !model.data()?.choice) return NO_MODEL
    return error instanceof ApiError && error.code === 'no-model' ? error.text : undefined
  }
  function chooseModel(): void {
    props.sending.clearError()
    openSettings('model')
  }
  function placeholder(): Localized {
    const { running, waiting, mode } = session.state()
    if (waiting)
      return {
        en: `Answer above (${shortcutOf('prompt')}), or queue a message`,
        pt: `Responda acima (${shortcutOf('prompt')}) ou enfileire uma mensagem`,
      }
    if (running)
      return { en: 'Queue a message for the next step', pt: 'Enfileire uma mensagem para o próximo passo' }
    if (mode.plan)
      return {
        en: 'Describe what to plan. Nothing will be changed.',
        pt: 'Descreva o que planejar. Nada será alterado.',
      }
    return {
      en: 'Ask anything. @ adds a file, / lists commands',
      pt: 'Peça algo. @ inclui um arquivo, / lista comandos',
    }
  }
  const ownMessages = () => session.items().flatMap((item) => (item.kind === 'user' && item.text) || [])

  return (
    <div class="chat-footer">
      <div class="chat-column">
        <Show when={session.address().sessionId}>{(id) => <PastedKeys sessionId={id()} />}</Show>
        <Show when={modelProblem()} fallback={<ErrorCallout error={props.sending.error()} />}>
          {(problem) => (
            <Callout
              tone="warning"
              action={
                <Button size="sm" onClick={chooseModel}>
                  {t({ en: 'Choose a model', pt: 'Escolher um modelo' })}
                </Button>
              }
            >
              {t(problem())}
            </Callout>
          )}
        </Show>
        <InUse />
        <Composer
          projectId={session.address().projectId}
          text={draftOf(session.address())}
          placeholder={t(placeholder())}
          running={session.state().running}
          images={<DraftImages />}
          hasImages={imagesOf(session.address()).length > 0}
          onFiles={(files) => void attachImages(session.address(), files)}
          history={() => historyOf(session.address().projectId, ownMessages())}
          onInput={(text) => {
            setDraft(session.address(), text)
            props.sending.clearError()
          }}
          onSend={(text) => {
            setDraft(session.address(), '')
            props.sending.send(text, imagesOf(session.address()))
            changeImages(session.address(), () => [])
          }}
          onStop={props.sending.stop}
        >
          <Show when={model.data()?.choice}>
            {(choice) => (
              <ModelMenu choice={choice()} fromEnvironment={model.data()?.fromEnvironment ?? false} />
            )}
          </Show>
          <span class="grow" />
          <UsageMeter usage={session.usage()} />
        </Composer>
        <ModeToggles mode={session.state().mode} onChange={session.changeMode} />
      </div>
    </div>
  )
}
