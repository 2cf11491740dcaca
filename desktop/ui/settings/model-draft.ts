import { createSignal, untrack } from 'solid-js'
import { isLoopbackUrl } from '../../../shared-schema/loopback.ts'
import { type Effort, type Provider, recognised, usualAddress } from '../../../shared-schema/providers.ts'
import { type ModelChoice, ModelEndpoint } from '../../../shared-schema/settings.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { ModelStatus } from '../shell/app-data.ts'
import { createCatalogue } from './catalogue.ts'
import { modelStrings } from './model-strings.ts'

export interface Ollama {
  baseUrl: string
  models: string[]
}

interface Fields {
  provider: Provider
  baseUrl: string
  key: string
  model: string
  effort?: Effort
  contextWindow: string
  workspace: string
  /** What the server listed. */
  models: string[]
}

const blank = (provider: Provider): Fields => ({
  provider,
  baseUrl: usualAddress(provider) ?? '',
  key: '',
  model: '',
  contextWindow: '',
  workspace: '',
  models: [],
})

const fieldsOf = (choice: ModelChoice): Fields => ({
  ...blank(choice.provider),
  ...recognised(choice),
  contextWindow: `${choice.contextWindow ?? ''}`,
})

export type ModelDraft = ReturnType<typeof createModelDraft>

/** The model form as it is being filled in. */
export function createModelDraft(status: () => ModelStatus | undefined) {
  const inUse = untrack(status)?.choice
  const [fields, setFields] = createSignal(inUse ? fieldsOf(inUse) : blank('anthropic'))
  const catalogue = createCatalogue(() => fields().provider)
  const url = () => URL.parse(fields().baseUrl.trim())
  const load = (choice: ModelChoice) => setFields(fieldsOf(choice))

  /** Starts afresh, so that a key typed for one provider is never sent to another. */
  function setProvider(provider: Provider, ollama: Ollama | null | undefined) {
    const before = status()?.saved.find(({ choice }) => choice.provider === provider)
    if (before) load(before.choice)
    else if (provider === 'ollama' && ollama)
      setFields({ ...blank(provider), ...ollama, model: ollama.models[0] ?? '' })
    else setFields(blank(provider))
  }

  const hasSavedKey = () =>
    !!status()?.saved.some(({ choice, hasKey }) => hasKey && new URL(choice.baseUrl).origin === url()?.origin)
  const travelsInClear = () => url()?.protocol === 'http:' && !isLoopbackUrl(fields().baseUrl.trim())

  function problems(): Partial<Record<'baseUrl' | 'contextWindow' | 'workspace' | 'model', Localized>> {
    const size = fields().contextWindow.trim()
    const { workspace, model } = request()
    return {
      ...(!/^https?:$/.test(url()?.protocol ?? '') && { baseUrl: modelStrings.badAddress }),
      ...(size && !(/^\d+$/.test(size) && Number(size) >= 4000) && { contextWindow: modelStrings.badWindow }),
      ...(!ModelEndpoint.shape.workspace.safeParse(workspace).success && {
        workspace: modelStrings.badWorkspace,
      }),
      ...(!model && { model: modelStrings.noModel }),
    }
  }

  function request() {
    const { provider, baseUrl, key, model, effort, contextWindow, workspace } = fields()
    return {
      provider,
      // People paste the address of the endpoint from a provider's examples.
      baseUrl: baseUrl.trim().replace(/(\/chat\/completions|\/messages|\/responses)?\/*$/, ''),
      key: key.trim() || undefined,
      model: model.trim(),
      effort,
      contextWindow: Number(contextWindow) || undefined,
      workspace: workspace.trim() || undefined,
    }
  }

  return {
    fields,
    change: (changed: Partial<Fields>) => setFields((current) => ({ ...current, ...changed })),
    catalogue,
    /** The catalogue's entry for the model that is typed. */
    entry: () => catalogue.find(fields().model.trim()),
    load,
    setProvider,
    hasSavedKey,
    travelsInClear,
    problems,
    request,
  }
}
