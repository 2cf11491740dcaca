import { createMemo } from 'solid-js'
import { type CatalogueModel, isNamed, type Provider, PROVIDERS } from '../../../shared-schema/providers.ts'
import { api, call } from '../lib/api.ts'
import { formatNumber, t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { modelStrings } from './model-strings.ts'

/** The models that Cofre knows a provider to have. Local and custom servers have none. */
export function createCatalogue(chosen: () => Provider) {
  const provider = createMemo(chosen)
  const query = createQuery(async (): Promise<CatalogueModel[]> => {
    const name = provider()
    return isNamed(name) ? call(api.model.catalogue[':provider'].$get({ param: { provider: name } })) : []
  })
  const byId = createMemo(() => new Map(query.data()?.map((model) => [model.id, model])))
  return { ids: createMemo(() => [...byId().keys()]), find: (id: string) => byId().get(id) }
}

export const providerName = (provider: Provider): string =>
  provider === 'openai-compatible' ? t(modelStrings.compatible) : PROVIDERS[provider].name

export const dollars = (amount: number, options?: Intl.NumberFormatOptions): string =>
  formatNumber(amount, { style: 'currency', currency: 'USD', ...options })
