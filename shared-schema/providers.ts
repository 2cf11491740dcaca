import * as z from 'zod'

/** Those that Cofre knows by name, each with a format and a catalogue of its own. */
export const NamedProvider = z.enum([
  'anthropic',
  'openai',
  'google',
  'openrouter',
  'deepseek',
  'mistral',
  'groq',
  'xai',
  'azure',
])
export type NamedProvider = z.infer<typeof NamedProvider>

/** The last two are any server that speaks Chat Completions. */
export const Provider = z.enum([...NamedProvider.options, 'ollama', 'openai-compatible'])
export type Provider = z.infer<typeof Provider>

export const isNamed = (provider: Provider): provider is NamedProvider =>
  provider !== 'ollama' && provider !== 'openai-compatible'

export const OLLAMA_PORT = '11434'

/** One with no `origin` has a different one for each user. */
export const PROVIDERS: Record<Provider, { name: string; origin?: string; path: string }> = {
  anthropic: { name: 'Anthropic', origin: 'https://api.anthropic.com', path: '/v1' },
  openai: { name: 'OpenAI', origin: 'https://api.openai.com', path: '/v1' },
  google: { name: 'Google Gemini', origin: 'https://generativelanguage.googleapis.com', path: '/v1beta' },
  openrouter: { name: 'OpenRouter', origin: 'https://openrouter.ai', path: '/api/v1' },
  deepseek: { name: 'DeepSeek', origin: 'https://api.deepseek.com', path: '' },
  mistral: { name: 'Mistral', origin: 'https://api.mistral.ai', path: '/v1' },
  groq: { name: 'Groq', origin: 'https://api.groq.com', path: '/openai/v1' },
  xai: { name: 'xAI', origin: 'https://api.x.ai', path: '/v1' },
  azure: { name: 'Azure OpenAI', path: '/openai/v1' },
  ollama: { name: 'Ollama', origin: `http://127.0.0.1:${OLLAMA_PORT}`, path: '/v1' },
  'openai-compatible': { name: 'OpenAI-compatible', path: '' },
}

export function usualAddress(provider: Provider): string | undefined {
  const { origin, path } = PROVIDERS[provider]
  return origin && origin + path
}

const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/

/** The provider that an address belongs to, if Cofre can tell. */
export function providerAt(baseUrl: string): Provider | undefined {
  const { origin, hostname, port } = new URL(baseUrl)
  if (port === OLLAMA_PORT) return 'ollama'
  if (AZURE_HOST.test(hostname)) return 'azure'
  return NamedProvider.options.find((provider) => PROVIDERS[provider].origin === origin)
}

/** An "OpenAI-compatible" address that belongs to a known provider gets that provider's own format. */
export function recognised<Endpoint extends { provider: Provider; baseUrl: string }>(
  endpoint: Endpoint,
): Endpoint {
  const provider = endpoint.provider === 'openai-compatible' && providerAt(endpoint.baseUrl)
  if (!provider) return endpoint
  if (!isNamed(provider)) return { ...endpoint, provider }
  return { ...endpoint, provider, baseUrl: new URL(endpoint.baseUrl).origin + PROVIDERS[provider].path }
}

/** How much a model reasons before it answers, from least to most. */
export const Effort = z.enum(['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'])
export type Effort = z.infer<typeof Effort>

export interface CatalogueModel {
  id: string
  contextWindow: number
  /** Empty for a model that does not reason. */
  efforts: Effort[]
  /** US dollars for a million tokens. */
  price?: { input: number; output: number }
}

/** The wanted effort if the model has it, or else the next above, or else its highest. */
export const effortAmong = (efforts: Effort[], wanted: Effort = 'medium'): Effort | undefined =>
  efforts.find((effort) => Effort.options.indexOf(effort) >= Effort.options.indexOf(wanted)) ?? efforts.at(-1)
