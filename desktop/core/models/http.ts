// Every request to a model's provider leaves through here.
import { addAbortListener } from 'node:events'
import type { Agent, IncomingMessage } from 'node:http'
import type * as z from 'zod'
import { messageOf } from '../base/errors.ts'
import { proxyAgent, proxyFor } from '../base/proxy.ts'
import { brokenStream, endlessReply, notAModel, proxyRefusal, unreachable } from './failures.ts'
import { type Connection, jsonOrText } from './model.ts'
import { statusError } from './status-error.ts'

/** A local model can take minutes to load before its first word. */
export const SILENCE_MS = 300_000
/** How long a connection may stay open after the last event, before it is closed and not reused. */
export const LINGER_MS = 1000
const MAX_BODY_CHARS = 8_000_000

interface Call {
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
export async function readChunks(
  response: IncomingMessage,
  limit: number,
  onText: (text: string) => boolean,
) {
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
  await readChunks(response, MAX_BODY_CHARS, (text) => {
    body += text
    return false
  })
  return body
}

export async function getJson<T>(connection: Connection, call: Call, schema: z.ZodType<T>): Promise<T> {
  const response = await open(connection, call)
  const parsed = schema.safeParse(jsonOrText(await readBody(response)))
  if (!parsed.success) throw notAModel(connection, response)
  return parsed.data
}
