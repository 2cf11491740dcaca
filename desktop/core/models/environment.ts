import { isNamed, Provider, usualAddress } from '../../../shared-schema/providers.ts'
import { ModelChoice } from '../../../shared-schema/settings.ts'
import { CofreError } from '../base/errors.ts'

/** The model that COFRE_PROVIDER or COFRE_MODEL_URL chooses, if either is set. */
export function choiceFromEnvironment(env: NodeJS.ProcessEnv): ModelChoice | undefined {
  const name = env.COFRE_PROVIDER?.trim().toLowerCase()
  if (!name && !env.COFRE_MODEL_URL) return undefined
  const provider = Provider.safeParse(name || 'openai-compatible').data
  if (!provider) {
    throw new CofreError({
      en: `COFRE_PROVIDER must be one of: ${Provider.options.join(', ')}.`,
      pt: `COFRE_PROVIDER deve ser um destes: ${Provider.options.join(', ')}.`,
    })
  }
  const baseUrl = env.COFRE_MODEL_URL || usualAddress(provider)
  const parsed = ModelChoice.safeParse({ provider, baseUrl, model: env.COFRE_MODEL })
  if (parsed.success) return parsed.data
  if (isNamed(provider) && parsed.error.issues.every(({ path }) => path[0] === 'model')) {
    throw new CofreError({
      en: "COFRE_PROVIDER needs the model's name in COFRE_MODEL.",
      pt: 'COFRE_PROVIDER precisa do nome do modelo em COFRE_MODEL.',
    })
  }
  throw new CofreError({
    en: "COFRE_MODEL_URL must be an http(s) address ending in /v1, and COFRE_MODEL the model's name.",
    pt: 'COFRE_MODEL_URL deve ser um endereço http(s) terminado em /v1, e COFRE_MODEL o nome do modelo.',
  })
}
