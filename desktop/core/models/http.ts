import type { Agent, IncomingMessage } from 'node:http'
import { createParser } from 'eventsource-parser'
import type * as z from 'zod'
import { messageOf } from '../base/errors.ts'
import { brokenStream, endlessReply, notAModel, providerMessage, refusal, unreachable } from './failures.ts'
import { type Connection, parseArgs } from './model.ts'

/** A local model can take minutes to load before its first word. */
const SILENCE_MS = 300_000
const MAX_STREAM_CHARS = 64_000_000
const MAX_BODY_CHARS = 8_000_000

export interface Call {
  path: string
  headers: Record<string, string>
  body?: object
  signal: AbortSignal
}

const agents = new Map<string, Agent>()

/** Providers refuse half a character, which a cut or a model can leave in the history for good. */
function toJson(body: object): string {
  const json = JSON.stringify(body)
  if (!json.includes('\\ud')) return json
  return JSON.stringify(body, (_, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  )
}

/** This is `node:http` and not `fetch`, which costs more time a step than all the rest of Cofre. */
async function open(connection: Connection, { path, headers, body, signal }: Call): Promise<IncomingMessage> {
  const url = new URL(connection.baseUrl.replace(/\/+$/, '') + path)
  // An `import` of these would load `fetch` as well, through their WebSocket export.
  const http =
    url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http')
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname)
  const agent =
    agents.get(url.origin) ??
    new http.Agent({ keepAlive: true, proxyEnv: local ? undefined : connection.env })
  agents.set(url.origin, agent)

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = http.request(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', 'user-agent': 'cofre', ...headers },
      agent,
      signal,
      timeout: SILENCE_MS,
    })
    request.on('response', resolve).on('error', (error) => reject(unreachable(connection, error)))
    request.on('timeout', () => request.destroy(new Error('no answer for five minutes')))
    request.end(body && toJson(body))
  })
  response.setEncoding('utf8')
  if (response.statusCode === 200) return response
  throw refusal(
    connection,
    response.statusCode ?? 0,
    await readBody(response),
    response.headers['retry-after'],
  )
}

async function read(response: IncomingMessage, limit: number, onText: (text: string) => void): Promise<void> {
  let size = 0
  try {
    for await (const text of response as AsyncIterable<string>) {
      if ((size += text.length) > limit) throw endlessReply()
      onText(text)
    }
  } catch (error) {
    throw error === response.errored ? brokenStream(messageOf(error)) : error
  }
}

async function readBody(response: IncomingMessage): Promise<string> {
  let body = ''
  await read(response, MAX_BODY_CHARS, (text) => (body += text))
  return body
}

export async function getJson<T>(connection: Connection, call: Call, schema: z.ZodType<T>): Promise<T> {
  const parsed = schema.safeParse(parseArgs(await readBody(await open(connection, call))))
  if (!parsed.success) throw notAModel(connection)
  return parsed.data
}

/** Gives each server-sent event to `onEvent`. Resolves to whether the stream ended with `[DONE]`. */
export async function streamEvents<T>(
  connection: Connection,
  call: Call,
  schema: z.ZodType<T>,
  onEvent: (event: T) => void,
): Promise<boolean> {
  const response = await open(connection, call)
  let events = 0
  let done = false
  const parser = createParser({
    onEvent({ data }) {
      events++
      if (data === '[DONE]') return void (done = true)
      const json = parseArgs(data)
      if ((json as { error?: unknown } | null)?.error)
        throw brokenStream(providerMessage(json, connection.key))
      const parsed = schema.safeParse(json)
      if (!parsed.success) throw brokenStream('a malformed event')
      onEvent(parsed.data)
    },
  })
  await read(response, MAX_STREAM_CHARS, (text) => parser.feed(text))
  parser.feed('\n\n')
  if (!events && !response.headers['content-type']?.includes('event-stream')) throw notAModel(connection)
  return done
}
