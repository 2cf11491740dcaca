// Which of pi-ai's formats serves a model. Each is loaded only when a request needs it.
import type { ProviderStreams } from '@earendil-works/pi-ai'
import type { NamedProvider } from '../../../../shared-schema/providers.ts'
import { type CatalogueEntry, findEntry } from '../catalogue.ts'
import type { Model } from '../model.ts'

export type NamedModel = Model & { provider: NamedProvider }

const APIS = {
  'anthropic-messages': () => import('@earendil-works/pi-ai/api/anthropic-messages'),
  'openai-responses': () => import('@earendil-works/pi-ai/api/openai-responses'),
  'azure-openai-responses': () => import('@earendil-works/pi-ai/api/azure-openai-responses'),
  'openai-completions': () => import('@earendil-works/pi-ai/api/openai-completions'),
  'google-generative-ai': () => import('@earendil-works/pi-ai/api/google-generative-ai'),
  'mistral-conversations': () => import('@earendil-works/pi-ai/api/mistral-conversations'),
}
type ApiName = keyof typeof APIS

export const loadApi = (entry: CatalogueEntry) => APIS[entry.api as ApiName]() as Promise<ProviderStreams>

const USUAL_API: Record<NamedProvider, ApiName> = {
  anthropic: 'anthropic-messages',
  openai: 'openai-responses',
  google: 'google-generative-ai',
  openrouter: 'openai-completions',
  deepseek: 'openai-completions',
  mistral: 'mistral-conversations',
  groq: 'openai-completions',
  xai: 'openai-responses',
  azure: 'azure-openai-responses',
}

/** Turns off server-side threads, fallback models and beta message forms, which a gateway may not pass on. */
const PLAIN_REQUESTS = {
  supportsMessageThreads: false,
  allowedFallbackModels: [],
  supportsMidConvoEffort: false,
  supportsMidConvoSystemMessages: false,
  supportsToolSearch: false,
}

/** For a model newer than the catalogue, or an Azure deployment. Its provider decides how much it reasons. */
const unlisted = ({ provider, model, contextWindow }: NamedModel): CatalogueEntry => ({
  id: model,
  name: model,
  provider,
  api: USUAL_API[provider],
  baseUrl: '',
  reasoning: true,
  thinkingLevelMap: { off: null },
  input: ['text', 'image'],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow,
  maxTokens: 32_000,
  // The library then sends `strict: false`. Without it, OpenAI makes every optional argument required.
  compat: provider === 'openai' ? { supportsStrictMode: true } : undefined,
})

/** RFC 6761 keeps `.invalid` from ever resolving. */
const NO_ADDRESS = 'https://provider.invalid'

/** The model as the library takes it. Its address leads nowhere: `providerFetch` puts the real one in. */
export async function describeModel(model: NamedModel): Promise<CatalogueEntry> {
  const entry = (await findEntry(model.provider, model.model)) ?? unlisted(model)
  const compat = { ...(entry.compat as object | undefined), ...PLAIN_REQUESTS }
  return { ...entry, baseUrl: NO_ADDRESS, compat } as CatalogueEntry
}
