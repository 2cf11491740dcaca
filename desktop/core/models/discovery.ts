// What Settings needs to know before a model is chosen.
import * as z from 'zod'
import type { Host } from '../base/host.ts'
import { OLLAMA_PORT } from './choice.ts'
import { getJson } from './http.ts'
import type { Connection, Model } from './model.ts'
import { WIRES } from './wires.ts'

/** Ollama gives null when it has no model yet. */
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() })

export async function listModels(connection: Connection, timeoutMs = 15_000): Promise<string[]> {
  const call = {
    path: connection.provider === 'anthropic' ? '/models?limit=1000' : '/models',
    headers: WIRES[connection.provider].headers(connection.key),
    signal: AbortSignal.timeout(timeoutMs),
  }
  return ((await getJson(connection, call, ModelList)).data ?? []).map(({ id }) => id)
}

/** Makes one small real request, with a tool, since some models can chat but not use tools. */
export async function testModel(model: Model): Promise<void> {
  await WIRES[model.provider].send(model, {
    system: 'This is a connection test.',
    messages: [{ role: 'user', text: 'Reply with the word OK.' }],
    tools: [
      { name: 'wait', description: 'Not needed here.', parameters: { type: 'object', properties: {} } },
    ],
    signal: AbortSignal.timeout(120_000),
    onText() {},
  })
}

export async function findOllama({ env }: Host): Promise<{ baseUrl: string; models: string[] } | null> {
  const address = env.OLLAMA_HOST || '127.0.0.1'
  const url = URL.parse(address.includes('://') ? address : `http://${address}`)
  if (!url) return null
  if (!address.includes('://')) url.port ||= OLLAMA_PORT
  const baseUrl = `${url.origin}/v1`
  const connection = { provider: 'openai-compatible', baseUrl, key: undefined, env } as const
  return listModels(connection, 1500).then(
    (models) => ({ baseUrl, models }),
    () => null,
  )
}
