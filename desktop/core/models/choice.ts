// Which model is in use, and its key.
import { ModelChoice, type ModelEndpoint } from '../../../shared-schema/settings.ts'
import { CofreError } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import { missingKey } from './failures.ts'
import type { Connection, Model } from './model.ts'

export const OLLAMA_PORT = '11434'

/** A key belongs to one server, so that changing the address never sends it to another. */
const keyName = ({ baseUrl }: ModelEndpoint) => `model key for ${new URL(baseUrl).origin}`

function fromEnvironment({ env }: Host): ModelChoice | undefined {
  if (!env.COFRE_MODEL_URL) return undefined
  const choice = { provider: 'openai-compatible', baseUrl: env.COFRE_MODEL_URL, model: env.COFRE_MODEL }
  const parsed = ModelChoice.safeParse(choice)
  if (parsed.success) return parsed.data
  throw new CofreError({
    en: "COFRE_MODEL_URL must be an http(s) address ending in /v1, and COFRE_MODEL the model's name.",
    pt: 'COFRE_MODEL_URL deve ser um endereço http(s) terminado em /v1, e COFRE_MODEL o nome do modelo.',
  })
}

function chosen(host: Host): ModelChoice | undefined {
  const choice = fromEnvironment(host) ?? host.settings.read().model
  return choice && { ...choice, model: host.env.COFRE_MODEL || choice.model }
}

/** `typedKey` is one that the user is trying, in place of the stored one. */
export async function connect(host: Host, endpoint: ModelEndpoint, typedKey?: string): Promise<Connection> {
  const inUse = chosen(host)?.baseUrl === endpoint.baseUrl
  const key =
    typedKey || (inUse && host.env.COFRE_MODEL_KEY?.trim()) || (await host.keys.get(keyName(endpoint)))
  if (!key && endpoint.provider === 'anthropic') throw new CofreError(missingKey, { code: 'no-model' })
  if (key && /[^\x20-\x7e]/.test(key)) {
    throw new CofreError({
      en: "The model's key has a character that no key has. Copy it again.",
      pt: 'A chave do modelo tem um caractere que nenhuma chave tem. Copie-a de novo.',
    })
  }
  return { provider: endpoint.provider, baseUrl: endpoint.baseUrl, key, env: host.env }
}

function usualWindow({ provider, baseUrl }: ModelEndpoint): number {
  if (provider === 'anthropic') return 200_000
  return new URL(baseUrl).port === OLLAMA_PORT ? 32_000 : 128_000
}

export async function toModel(host: Host, choice: ModelChoice, typedKey?: string): Promise<Model> {
  const contextWindow = choice.contextWindow ?? usualWindow(choice)
  return { ...(await connect(host, choice, typedKey)), model: choice.model, contextWindow }
}

/** Asked before every request, so that a change in Settings applies at once. */
export async function currentModel(host: Host): Promise<Model> {
  const choice = chosen(host)
  if (choice) return toModel(host, choice)
  const text = {
    en: 'No model is set up. Choose one in Settings → Model, or set COFRE_MODEL_URL and COFRE_MODEL.',
    pt: 'Nenhum modelo configurado. Escolha um em Configurações → Modelo, ou defina COFRE_MODEL_URL e COFRE_MODEL.',
  }
  throw new CofreError(text, { code: 'no-model' })
}

export async function modelStatus(host: Host) {
  const choice = chosen(host)
  return {
    choice,
    fromEnvironment: Boolean(host.env.COFRE_MODEL_URL || host.env.COFRE_MODEL),
    hasKey: Boolean(choice && (host.env.COFRE_MODEL_KEY || (await host.keys.get(keyName(choice))))),
    keyStore: await host.keys.kind(),
  }
}

/** With no `key` the stored one stays; an empty one removes it. */
export async function chooseModel(host: Host, choice: ModelChoice, key: string | undefined): Promise<void> {
  if (key) await host.keys.set(keyName(choice), key)
  else if (key === '') await host.keys.delete(keyName(choice))
  host.settings.update((settings) => ({ ...settings, model: choice }))
  host.events.emit({ type: 'changed', topic: 'settings' })
}
