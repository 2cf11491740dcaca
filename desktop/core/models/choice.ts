// Which model is in use, and its key.
import { effortAmong, isNamed, providerAt, PROVIDERS, recognised } from '../../../shared-schema/providers.ts'
import type { ModelChoice, ModelEndpoint } from '../../../shared-schema/settings.ts'
import { CofreError } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import { effortsOf, findEntry } from './catalogue.ts'
import { choiceFromEnvironment } from './environment.ts'
import { missingKey } from './failures.ts'
import type { Connection, Model } from './model.ts'
import { keyName, savedChoices } from './saved.ts'

/** COFRE_MODEL_KEY stays with the first server that was in use, so that a switch takes it to no other. */
const environmentKeyOwners = new WeakMap<Host, string>()

function chosen(host: Host): ModelChoice | undefined {
  const choice = choiceFromEnvironment(host.env) ?? host.settings.read().model
  if (choice && !environmentKeyOwners.has(host)) environmentKeyOwners.set(host, keyName(choice))
  return choice && { ...choice, model: host.env.COFRE_MODEL || choice.model }
}

async function keyFor(host: Host, endpoint: ModelEndpoint): Promise<string | undefined> {
  const inUse = chosen(host) && environmentKeyOwners.get(host) === keyName(endpoint)
  return (inUse && host.env.COFRE_MODEL_KEY?.trim()) || host.keys.get(keyName(endpoint))
}

/** An address that is only a host gets the provider's usual path. So does Azure's, whose portal shows others. */
function fullAddress({ provider, baseUrl }: ModelEndpoint): string {
  const address = baseUrl.replace(/\/+$/, '')
  const { origin, pathname } = new URL(address)
  if (provider === 'azure' && providerAt(address) === 'azure') return origin + PROVIDERS.azure.path
  return pathname === '/' ? address + PROVIDERS[provider].path : address
}

/** `typedKey` is one that the user is trying, in place of the stored one. */
export async function connect(host: Host, endpoint: ModelEndpoint, typedKey?: string): Promise<Connection> {
  const { provider } = endpoint
  const key = typedKey || (await keyFor(host, endpoint))
  if (!key && isNamed(provider)) throw new CofreError(missingKey, { code: 'no-model' })
  if (key && /[^\x20-\x7e]/.test(key)) {
    throw new CofreError({
      en: "The model's key has a character that no key has. Copy it again.",
      pt: 'A chave do modelo tem um caractere que nenhuma chave tem. Copie-a de novo.',
    })
  }
  const workspace = endpoint.workspace ?? host.env.ANTHROPIC_WORKSPACE_ID?.trim()
  return { provider, baseUrl: fullAddress(endpoint), workspace, key, env: host.env }
}

function usualWindow({ provider, baseUrl }: ModelEndpoint): number {
  if (provider === 'anthropic') return 200_000
  return provider === 'ollama' || providerAt(baseUrl) === 'ollama' ? 32_000 : 128_000
}

export async function toModel(host: Host, choice: ModelChoice, typedKey?: string): Promise<Model> {
  const connection = await connect(host, choice, typedKey)
  // Google's own lists, which earlier settings were filled from, put this before each name.
  const model = choice.provider === 'google' ? choice.model.replace(/^models\//, '') : choice.model
  const entry = isNamed(choice.provider) ? await findEntry(choice.provider, model) : undefined
  return {
    ...connection,
    model,
    contextWindow: choice.contextWindow ?? entry?.contextWindow ?? usualWindow(choice),
    effort: entry && effortAmong(await effortsOf(entry), choice.effort),
    takesImages: entry?.input.includes('image'),
  }
}

/** Asked before every request, so that a change in Settings applies at once. */
export async function currentModel(host: Host): Promise<Model> {
  const choice = chosen(host)
  await readSavedKeys(host)
  // COFRE_MODEL_URL alone always means Chat Completions.
  if (choice) return toModel(host, host.env.COFRE_MODEL_URL ? choice : recognised(choice))
  const text = {
    en: 'No model is set up. Choose one in Settings → Model, or set COFRE_PROVIDER (or COFRE_MODEL_URL) and COFRE_MODEL.',
    pt: 'Nenhum modelo configurado. Escolha um em Configurações → Modelo, ou defina COFRE_PROVIDER (ou COFRE_MODEL_URL) e COFRE_MODEL.',
  }
  throw new CofreError(text, { code: 'no-model' })
}

/** The scrubber knows a key once it has been read, and one provider's key must not reach another. */
async function readSavedKeys({ settings, keys }: Host): Promise<void> {
  const seen = new Map(keys.seen())
  const unread = savedChoices(settings.read())
    .map(keyName)
    .filter((name) => !seen.has(name))
  // A locked key store must not stop a model that needs nothing from it.
  await Promise.allSettled(unread.map((name) => keys.get(name)))
}

export async function modelStatus(host: Host) {
  const { env, keys, settings } = host
  const choice = chosen(host)
  await readSavedKeys(host)
  return {
    choice,
    fromEnvironment: Boolean(env.COFRE_PROVIDER || env.COFRE_MODEL_URL || env.COFRE_MODEL),
    hasKey: Boolean(choice && (await keyFor(host, choice))),
    saved: savedChoices(settings.read()).map((saved) => ({
      choice: recognised(saved),
      hasKey: Boolean(keys.placeOf(keyName(saved))),
    })),
    keyStore: await keys.kind(),
  }
}
