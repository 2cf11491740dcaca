// The models of each named provider, as bundled with pi-ai. Nothing here asks the network.
import type { Api, Model } from '@earendil-works/pi-ai'
import { type CatalogueModel, Effort, type NamedProvider } from '../../../shared-schema/providers.ts'

export type CatalogueEntry = Model<Api>

const CATALOGUES: Record<NamedProvider, () => Promise<Record<string, CatalogueEntry>>> = {
  anthropic: async () => (await import('@earendil-works/pi-ai/providers/anthropic.models')).ANTHROPIC_MODELS,
  openai: async () => (await import('@earendil-works/pi-ai/providers/openai.models')).OPENAI_MODELS,
  google: async () => (await import('@earendil-works/pi-ai/providers/google.models')).GOOGLE_MODELS,
  openrouter: async () =>
    (await import('@earendil-works/pi-ai/providers/openrouter.models')).OPENROUTER_MODELS,
  deepseek: async () => (await import('@earendil-works/pi-ai/providers/deepseek.models')).DEEPSEEK_MODELS,
  mistral: async () => (await import('@earendil-works/pi-ai/providers/mistral.models')).MISTRAL_MODELS,
  groq: async () => (await import('@earendil-works/pi-ai/providers/groq.models')).GROQ_MODELS,
  xai: async () => (await import('@earendil-works/pi-ai/providers/xai.models')).XAI_MODELS,
  azure: async () => (await import('@earendil-works/pi-ai/providers/azure.models')).AZURE_MODELS,
}

const entriesOf = async (provider: NamedProvider) => Object.values(await CATALOGUES[provider]())

export const findEntry = async (provider: NamedProvider, id: string): Promise<CatalogueEntry | undefined> =>
  (await entriesOf(provider)).find((entry) => entry.id === id)

export async function effortsOf(entry: CatalogueEntry): Promise<Effort[]> {
  if (!entry.reasoning) return []
  const { getSupportedThinkingLevels } = await import('@earendil-works/pi-ai/models')
  return Effort.array().parse(getSupportedThinkingLevels(entry))
}

/** Zero stands for a price that is not known, such as a router's, as well as for a free model. */
export const isPriced = ({ cost }: CatalogueEntry): boolean => cost.input > 0 || cost.output > 0

/** In falling order of names, so that the latest of a family comes first. */
export async function catalogue(provider: NamedProvider): Promise<CatalogueModel[]> {
  const { compare } = new Intl.Collator('en', { numeric: true })
  const entries = (await entriesOf(provider)).sort((a, b) => compare(b.id, a.id))
  return Promise.all(
    entries.map(async (entry) => ({
      id: entry.id,
      contextWindow: entry.contextWindow,
      efforts: await effortsOf(entry),
      price: isPriced(entry) ? { input: entry.cost.input, output: entry.cost.output } : undefined,
    })),
  )
}
