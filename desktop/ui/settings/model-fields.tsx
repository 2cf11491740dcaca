import { Eye, EyeOff, Trash2 } from 'lucide'
import { createSignal, Show, useContext } from 'solid-js'
import { isNamed } from '../../../shared-schema/providers.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { ConfirmDialog, IconButton, TextField } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { AppData } from '../shell/app-data.ts'
import type { ModelDraft } from './model-draft.ts'
import { modelStrings as strings } from './model-strings.ts'

interface Props {
  draft: ModelDraft
  /** Problems show only once the form has been tried. */
  tried?: boolean
}

const shown = (text: Localized | false | undefined) => (text ? t(text) : undefined)

export function AddressField(props: Props) {
  return (
    <TextField
      mono
      label={t(strings.address)}
      placeholder={props.draft.fields().provider === 'azure' ? 'https://….openai.azure.com' : 'https://…/v1'}
      value={props.draft.fields().baseUrl}
      onChange={(baseUrl) => props.draft.change({ baseUrl, models: [] })}
      description={shown(
        props.draft.travelsInClear()
          ? strings.plainHttp
          : props.draft.fields().provider === 'ollama' && strings.ollamaContext,
      )}
      error={shown(props.tried && props.draft.problems().baseUrl)}
    />
  )
}

export function KeyField(props: Props) {
  const { model } = useContext(AppData)
  const [revealed, setRevealed] = createSignal(false)
  const [removing, setRemoving] = createSignal(false)
  const placeholder = () => {
    if (props.draft.hasSavedKey()) return t(strings.keyKept)
    return isNamed(props.draft.fields().provider) ? undefined : t(strings.keyOptional)
  }
  async function removeKey() {
    const { provider, baseUrl } = props.draft.request()
    await call(api.model.key.$delete({ json: { provider, baseUrl } }))
    await model.reload()
    focusSoon('.model-key input')
  }
  return (
    <>
      <TextField
        class="model-key"
        mono
        label={t(strings.key)}
        type={revealed() ? 'text' : 'password'}
        placeholder={placeholder()}
        value={props.draft.fields().key}
        onChange={(key) => props.draft.change({ key })}
        description={t(strings.keyIn[model.data()?.keyStore ?? 'system'])}
        trailing={
          <Show
            when={props.draft.hasSavedKey() && !props.draft.fields().key}
            fallback={
              <IconButton
                size="sm"
                icon={revealed() ? EyeOff : Eye}
                label={t(revealed() ? strings.hideKey : strings.showKey)}
                onClick={() => setRevealed(!revealed())}
              />
            }
          >
            <IconButton
              size="sm"
              icon={Trash2}
              label={t(strings.removeKey)}
              onClick={() => setRemoving(true)}
            />
          </Show>
        }
      />
      <ConfirmDialog
        danger
        open={removing()}
        onClose={() => setRemoving(false)}
        title={`${t(strings.removeKey)}?`}
        description={t(strings.removeKeyHelp)}
        confirmLabel={t(strings.remove)}
        onConfirm={removeKey}
      />
    </>
  )
}

export function WorkspaceField(props: Props) {
  return (
    <TextField
      mono
      label={t(strings.workspace)}
      description={t(strings.workspaceHelp)}
      value={props.draft.fields().workspace}
      onChange={(workspace) => props.draft.change({ workspace })}
      error={shown(props.tried && props.draft.problems().workspace)}
    />
  )
}

export function ContextWindowField(props: Props) {
  return (
    <TextField
      label={t(strings.contextWindow)}
      placeholder={t(strings.automatic)}
      description={t(strings.contextWindowHelp)}
      value={props.draft.fields().contextWindow}
      onChange={(contextWindow) => props.draft.change({ contextWindow })}
      error={shown(props.tried && props.draft.problems().contextWindow)}
    />
  )
}
