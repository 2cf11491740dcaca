// Every request to a model's provider leaves through here.
import { addAbortListener } from 'node:events'
import type { Agent, IncomingMessage } from 'node:http'
import { createParser } from 'eventsource-parser'
import type * as z from 'zod'
import { messageOf } from '../base/errors.ts'
import { proxyAgent, proxyFor } from '../base/proxy.ts'
import { brokenStream, endlessReply, notAModel, proxyRefusal, unreachable } from './failures.ts'
import { type Connection, parseArgs } from './model.ts'
import { notAStream, providerMessage, statusError } from './status-error.ts'

/** A local model can take minutes to load before its first word. */
export const SILENCE_MS = 300_000
/** How long a connection may stay open after the last event, before it is closed and not reused. */
const LINGER_MS = 1000
const MAX_STREAM_CHARS = 64_000_000
const MAX_BODY_CHARS = 8_000_000

/** In Messages and Responses. Chat Completions ends with `[DONE]`. */
const LAST_EVENTS = new Set(['message_stop', 'response.completed', 'response.incomplete', 'response.failed'])

interface StreamEvent {
  type?: string
  error?: unknown
  candidates?: { finishReason?: string }[]
  promptFeedback?: { blockReason?: string }
}

/** Gemini has no last event: a call or the token counts may still follow the reason for ending. */
const isGeminiEnding = ({ candidates, promptFeedback }: StreamEvent) =>
  Boolean(candidates?.[0]?.finishReason || promptFeedback?.blockReason)

export interface Call {
  /** What follows the provider's address. */
  path: string
  headers?: Record<string, string>
  body?: string
  signal: AbortSignal
}

const agents = new Map<string, Agent>()

function accountHeaders({ provider, key, workspace }: Connection): Record<string, string> {
  if (provider === 'anthropic') {
    return {
      'anthropic-version': '2023-06-01',
      ...(key && { 'x-api-key': key }),
      ...(workspace && { 'anthropic-workspace-id': workspace }),
    }
  }
  if (!key) return {}
  if (provider === 'google') return { 'x-goog-api-key': key }
  return provider === 'azure' ? { 'api-key': key } : { authorization: `Bearer ${key}` }
}

/** This is `node:http` and not `fetch`, which costs more time a step than all the rest of Cofre. */
export async function open(connection: Connection, call: Call): Promise<IncomingMessage> {
  const { path, headers, body, signal } = call
  const url = new URL(connection.baseUrl + path)
  // An `import` of these would load `fetch` as well, through their WebSocket export.
  const http =
    url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http')
  const proxy = proxyFor(url, connection.env)
  const route = `${url.origin} ${proxy}`
  const agent =
    agents.get(route) ?? (proxy ? await proxyAgent(url, proxy) : new http.Agent({ keepAlive: true }))
  agents.set(route, agent)

  const { promise, resolve, reject } = Promise.withResolvers<IncomingMessage>()
  const request = http.request(url, {
    method: body ? 'POST' : 'GET',
    headers: {
      ...headers,
      'content-type': 'application/json',
      'user-agent': 'cofre',
      ...accountHeaders(connection),
    },
    agent,
    timeout: SILENCE_MS,
  })
  request.on('response', resolve).on('error', (error) => reject(unreachable(connection, error, proxy)))
  request.on('timeout', () => request.destroy(new Error('no answer for five minutes')))
  request.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    if (proxy && statusCode !== 200) reject(proxyRefusal(proxy, url, statusCode))
  })
  request.end(body)
  // Node's own `signal` option misses a request that waits for its tunnel, and throws if the reply has just ended.
  const listener = addAbortListener(signal, () => {
    reject(signal.reason)
    request.destroy()
  })
  request.on('close', () => listener[Symbol.dispose]())
  const response = await promise
  response.setEncoding('utf8')
  if (response.statusCode === 200) return response
  throw statusError(connection, response, await readBody(response))
}

/** Reads until the end, or until `onText` gives true. */
async function read(response: IncomingMessage, limit: number, onText: (text: string) => boolean) {
  let size = 0
  try {
    for await (const text of response.iterator({ destroyOnReturn: false }) as AsyncIterable<string>) {
      if ((size += text.length) > limit) throw endlessReply()
      if (onText(text)) break
    }
  } catch (error) {
    const broken = error === response.errored
    response.destroy()
    throw broken ? brokenStream(messageOf(error)) : error
  }
  response.resume()
  if (response.complete) return
  response.socket.unref()
  setTimeout(() => response.complete || response.destroy(), LINGER_MS).unref()
}

async function readBody(response: IncomingMessage): Promise<string> {
  let body = ''
  await read(response, MAX_BODY_CHARS, (text) => ((body += text), false))
  return body
}

export async function getJson<T>(connection: Connection, call: Call, schema: z.ZodType<T>): Promise<T> {
  const response = await open(connection, call)
  const parsed = schema.safeParse(parseArgs(await readBody(response)))
  if (!parsed.success) throw notAModel(connection, response)
  return parsed.data
}

/** Gives each server-sent event to `onEvent`. Resolves to whether the stream said that it was complete. */
export async function readEvents(
  connection: Connection,
  response: IncomingMessage,
  onEvent: (data: object, name: string | undefined) => void,
): Promise<boolean> {
  let events = 0
  let done = false
  let body = ''
  let quiet: NodeJS.Timeout | undefined
  const parser = createParser({
    onEvent({ data, event }) {
      events++
      if (done || (done = data === '[DONE]')) return
      const json = parseArgs(data) as StreamEvent | string | null
      if (!json || typeof json !== 'object') throw brokenStream('a malformed event')
      if (json.error) throw brokenStream(providerMessage(json, connection.key), data)
      onEvent(json, event ?? json.type)
      done = LAST_EVENTS.has(json.type ?? '')
      if (isGeminiEnding(json)) quiet ??= setTimeout(() => ((done = true), response.destroy()), LINGER_MS)
    },
  })
  try {
    await read(response, MAX_STREAM_CHARS, (text) => {
      if (!events) body += text
      quiet?.refresh()
      parser.feed(text)
      return done
    })
    parser.feed('\n\n')
  } catch (error) {
    if (!done) throw error
  } finally {
    clearTimeout(quiet)
  }
  if (!events && !response.headers['content-type']?.includes('event-stream'))
    throw notAStream(connection, response, body)
  return done
}
