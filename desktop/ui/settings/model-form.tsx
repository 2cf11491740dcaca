import { ChevronRight } from 'lucide'
import { createEffect, createSignal, onCleanup, Show, useContext } from 'solid-js'
import { isNamed, Provider, usualAddress } from '../../../shared-schema/providers.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { Button, Callout, ErrorCallout, Icon, Segmented, Spinner } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { AppData } from '../shell/app-data.ts'
import { providerName } from './catalogue.ts'
import { createModelDraft } from './model-draft.ts'
import { AddressField, ContextWindowField, KeyField, WorkspaceField } from './model-fields.tsx'
import { EffortField, ModelPicker } from './model-picker.tsx'
import { modelStrings } from './model-strings.ts'
import { OllamaNotice } from './ollama-notice.tsx'
import { SavedProviders } from './saved-providers.tsx'
import { strings } from './strings.ts'
import './settings.css'

type Step = 'list' | 'test' | 'save'

/** On the first run a model is saved only once it has answered, so that the first session works. */
export function ModelForm(props: { firstRun?: boolean; onSaved(): void }) {
  const { model } = useContext(AppData)
  const draft = createModelDraft(model.data)
  const ollama = createQuery(() => call(api.model.ollama.$get()))
  const [step, setStep] = createSignal<Step>()
  const [result, setResult] = createSignal<Localized>()
  const [advanced, setAdvanced] = createSignal(false)
  const provider = () => draft.fields().provider
  const addressIsKnown = () => isNamed(provider()) && !!usualAddress(provider())
  let testing: AbortController | undefined
  onCleanup(() => testing?.abort())

  async function list() {
    const { models } = await call(api.model.list.$post({ json: draft.request() }))
    const typed = draft.request().model
    const only = models.length === 1 ? models[0] : undefined
    if (provider() === 'openai-compatible') models.sort()
    draft.change({ models, model: models.includes(typed) || !models.length ? typed : (only ?? '') })
    if (step() === 'list') setResult(modelStrings.listed(models.length))
  }

  /** Resolves to false if the user cancelled it. */
  async function test(json: ReturnType<typeof draft.request>) {
    const { signal } = (testing = new AbortController())
    await call(api.model.test.$post({ json }, { init: { signal } })).catch((error: unknown) => {
      if (!signal.aborted) throw error
    })
    return !signal.aborted
  }

  const task = createTask(async (wanted: Step) => {
    setStep(wanted)
    setResult(undefined)
    const problems = draft.problems()
    const hidden = problems.contextWindow ?? problems.workspace ?? (addressIsKnown() && problems.baseUrl)
    if (hidden) setAdvanced(true)
    if (hidden || problems.baseUrl) return
    if (wanted === 'list' || problems.model) return isNamed(provider()) || list()
    const json = draft.request()
    if ((wanted === 'test' || props.firstRun) && !(await test(json))) return
    if (wanted === 'test') return setResult(modelStrings.works(json.model))
    await call(api.model.$put({ json }))
    draft.change({ key: '' })
    props.onSaved()
  })
  const busyWith = (wanted: Step) => task.busy() && step() === wanted
  const isTesting = () =>
    busyWith('test') || (!!props.firstRun && busyWith('save') && !draft.problems().model)

  let buttons: HTMLElement | undefined
  // In a small window the outcome would appear below the fold.
  createEffect(
    () => result() ?? task.error(),
    (outcome) => void (outcome && buttons?.scrollIntoView({ block: 'nearest' })),
  )

  /** A result, or a test under way, is about what the form held before. */
  function forgetResult() {
    testing?.abort()
    task.clearError()
    setResult(undefined)
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    void task.run('save')
  }

  return (
    <form
      class="stack model-form"
      novalidate
      onSubmit={submit}
      onInput={(event) => event.isTrusted && forgetResult()}
    >
      <ErrorCallout error={model.error()} />
      <Show when={model.data()?.fromEnvironment}>
        <Callout tone="info">{t(modelStrings.fromEnvironment)}</Callout>
      </Show>
      <SavedProviders
        onPick={(choice) => {
          forgetResult()
          draft.load(choice)
        }}
      />
      <div class="model-providers">
        <Segmented<Provider>
          label={t(modelStrings.provider)}
          hideLabel={props.firstRun}
          value={provider()}
          onChange={(chosen) => {
            forgetResult()
            setStep(undefined)
            draft.setProvider(chosen, ollama.data())
          }}
          options={Provider.options.map((value) => ({ value, label: providerName(value) }))}
        />
      </div>
      <OllamaNotice ollama={ollama} draft={draft} offer={!model.data()?.choice} />
      <Show when={!addressIsKnown()}>
        <AddressField draft={draft} tried={!!step()} />
      </Show>
      <Show when={provider() !== 'ollama'}>
        <KeyField draft={draft} />
      </Show>
      <ModelPicker
        draft={draft}
        tried={!!step() && step() !== 'list'}
        listing={busyWith('list')}
        onList={() => task.run('list')}
      />
      <EffortField draft={draft} />
      <details
        class="model-advanced"
        open={advanced()}
        onToggle={(event) => setAdvanced(event.currentTarget.open)}
      >
        <summary>
          <Icon icon={ChevronRight} size={14} />
          {t(modelStrings.advanced)}
        </summary>
        <div class="stack">
          <Show when={addressIsKnown()}>
            <AddressField draft={draft} tried={!!step()} />
          </Show>
          <Show when={provider() === 'anthropic'}>
            <WorkspaceField draft={draft} tried={!!step()} />
          </Show>
          <ContextWindowField draft={draft} tried={!!step()} />
        </div>
      </details>
      <ErrorCallout error={task.error()} />
      <div class="model-result" role="status">
        <Show when={result()}>{(text) => <Callout tone="success">{t(text())}</Callout>}</Show>
      </div>
      <div class="row wrap end model-buttons" ref={(element) => (buttons = element)}>
        <Button onClick={() => (isTesting() ? testing?.abort() : task.run('test'))}>
          <Show when={busyWith('test')}>
            <Spinner size={15} />
          </Show>
          {t(isTesting() ? modelStrings.cancelTest : modelStrings.test)}
        </Button>
        <Button type="submit" variant="primary" busy={busyWith('save')}>
          {t(props.firstRun ? modelStrings.start : strings.save)}
        </Button>
      </div>
    </form>
  )
}
