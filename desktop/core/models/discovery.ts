// What Settings needs to know before a model is chosen.
import * as z from 'zod'
import { isNamed, OLLAMA_PORT } from '../../../shared-schema/providers.ts'
import { CofreError } from '../base/errors.ts'
import type { Host } from '../base/host.ts'
import { catalogue } from './catalogue.ts'
import { refused } from './failures.ts'
import { getJson } from './http.ts'
import type { Connection, Model, ToolSpec } from './model.ts'
import { send } from './send.ts'

/** Ollama gives null when it has no model yet. */
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() })

async function withTimeout<T>(
  seconds: number,
  { baseUrl }: Connection,
  work: (signal: AbortSignal) => Promise<T>,
) {
  const timeout = AbortSignal.timeout(seconds * 1000)
  return work(timeout).catch((error: unknown) => {
    if (!timeout.aborted) throw error
    throw new CofreError({
      en: `${baseUrl} did not answer within ${seconds} seconds.`,
      pt: `${baseUrl} não respondeu em ${seconds} segundos.`,
    })
  })
}

/** Asks the server. A named provider's own list mixes in models that cannot chat, so its catalogue serves instead. */
export async function listModels(connection: Connection, seconds = 15): Promise<string[]> {
  const { provider } = connection
  if (isNamed(provider) && provider !== 'anthropic') return (await catalogue(provider)).map(({ id }) => id)
  const path = provider === 'anthropic' ? '/models?limit=1000' : '/models'
  const list = await withTimeout(seconds, connection, (signal) =>
    getJson(connection, { path, signal }, ModelList),
  )
  return (list.data ?? []).map(({ id }) => id)
}

/** Makes one real request with the agent's tools, since a model that can chat may still refuse those. */
export async function testModel(model: Model, tools: ToolSpec[], cancel: AbortSignal): Promise<void> {
  let said = ''
  const { calls, refusal } = await withTimeout(120, model, (timeout) =>
    send(model, {
      system: 'This is a connection test.',
      messages: [{ role: 'user', text: 'Reply with the word OK.' }],
      tools,
      signal: AbortSignal.any([timeout, cancel]),
      onText: (text) => (said += text),
    }),
  )
  if (refusal) throw new CofreError(refused(refusal))
  if (said.trim() || calls.length) return
  throw new CofreError({
    en: `The server answered, but ${model.model} said nothing. Check the model's name.`,
    pt: `O servidor respondeu, mas ${model.model} não disse nada. Confira o nome do modelo.`,
  })
}

export async function findOllama({ env }: Host): Promise<{ baseUrl: string; models: string[] } | null> {
  const address = env.OLLAMA_HOST || '127.0.0.1'
  const url = URL.parse(address.includes('://') ? address : `http://${address}`)
  if (!url) return null
  if (!address.includes('://')) url.port ||= OLLAMA_PORT
  const baseUrl = `${url.origin}/v1`
  return listModels({ provider: 'ollama', baseUrl, key: undefined, env }, 1.5).then(
    (models) => ({ baseUrl, models }),
    () => null,
  )
}
