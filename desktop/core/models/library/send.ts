// A request to a named provider, written and read by pi-ai.
import type * as Library from '@earendil-works/pi-ai'
import { normalizeContext } from '@earendil-works/pi-ai/utils/transcript'
import { type CatalogueEntry, isPriced } from '../catalogue.ts'
import { brokenStream } from '../failures.ts'
import { SILENCE_MS } from '../http.ts'
import { ModelError, type ModelRequest, type Reply, type ToolCall } from '../model.ts'
import { providerMessage } from '../status-error.ts'
import { describeModel, loadApi, type NamedModel } from './apis.ts'
import { providerFetch } from './fetch.ts'
import { markUnsignedCalls } from './gemini.ts'
import { toHistory } from './history.ts'

const SIGNATURE_REFUSED = /\b40[04] .*(`(redacted_)?thinking`|signature|encrypted.content|'reasoning'|'rs_)/i

/** The reasons with which Messages, Responses, Chat Completions and Gemini end a reply that they withhold. */
const WITHHELD =
  /refusal|sensitive|content_filter|SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|MODEL_ARMOR/

export async function sendThroughLibrary(model: NamedModel, request: ModelRequest): Promise<Reply> {
  const entry = await describeModel(model)
  const history = toHistory(entry, request, true)
  try {
    return await exchange(model, entry, request, history)
  } catch (error) {
    // Otherwise one bad signature would fail every later request of the session.
    if (history.hasSignatures && error instanceof ModelError && SIGNATURE_REFUSED.test(error.message))
      return exchange(model, entry, request, toHistory(entry, request, false))
    throw error
  }
}

/** The SDKs take keys, addresses, headers and log levels from the environment as their client is made. */
function withEmptyEnvironment<T>(work: () => T): T {
  const { env } = process
  process.env = {}
  try {
    return work()
  } finally {
    process.env = env
  }
}

/** The library passes these over, or reads them as ordinary text. */
interface RawEvent {
  type?: string
  item?: { content?: { type: string }[] }
  choices?: { delta?: { refusal?: string } }[]
  promptFeedback?: { blockReason?: string }
}

async function exchange(
  model: NamedModel,
  entry: CatalogueEntry,
  request: ModelRequest,
  history: ReturnType<typeof toHistory>,
): Promise<Reply> {
  const api = await loadApi(entry)
  const abandon = new AbortController()
  let failure: unknown
  let refusal: string | undefined
  const options: Library.SimpleStreamOptions = {
    // The library insists on a key. The real one is added as the request leaves.
    apiKey: 'unused',
    fetch: providerFetch(model, (error) => (failure ??= error)),
    signal: AbortSignal.any([request.signal, abandon.signal]),
    reasoning: model.effort === 'off' ? undefined : model.effort,
    sessionId: request.sessionId,
    maxRetries: 0,
    timeoutMs: SILENCE_MS,
    onPayload: (payload) => markUnsignedCalls(entry, payload),
    onProviderStreamEvent(event) {
      const { type, item, choices, promptFeedback } = event as RawEvent
      if (type?.startsWith('response.refusal') || choices?.[0]?.delta?.refusal) refusal = 'refusal'
      if (item?.content?.some((part) => part.type === 'refusal')) refusal = 'refusal'
      refusal ??= promptFeedback?.blockReason
    },
  }
  const context = normalizeContext({
    systemPrompt: request.system,
    tools: [...request.tools],
    messages: history.messages,
  })
  // With no effort, `stream` leaves reasoning to the provider, where `streamSimple` would turn it off.
  const events = withEmptyEnvironment(() =>
    api[model.effort ? 'streamSimple' : 'stream'](entry, context, options),
  )
  const { text, finished } = await follow(events, request).catch((error: unknown) => {
    abandon.abort()
    throw error
  })
  const message = await events.result()
  request.signal.throwIfAborted()

  const { stopReason, rawStopReason = '', errorMessage = '' } = message
  if (stopReason === 'error') abandon.abort()
  if (WITHHELD.test(rawStopReason)) refusal = providerMessage(errorMessage || rawStopReason, model.key)
  if (stopReason === 'error' && !refusal)
    throw failure ?? brokenStream(providerMessage(errorMessage, model.key), errorMessage)
  // A call that was cut off holds the library's guess at its arguments.
  const content = message.content.filter((block, at) => block.type !== 'toolCall' || finished.has(at))
  const calls = content.filter((block) => block.type === 'toolCall').map(toCall)
  return {
    reasoning: history.reasoningOf(content, { text, calls }),
    calls,
    usage: usageOf(entry, message.usage),
    cutOff: stopReason === 'length',
    refusal,
  }
}

/** Passes the reply's text on as it comes. `finished` holds the places of the calls that came whole. */
async function follow(events: Library.AssistantMessageEventStream, { onText, onReasoning }: ModelRequest) {
  let text = ''
  const streamed = new Set<number>()
  const finished = new Set<number>()
  function say(piece: string, at: number) {
    if (!piece) return
    streamed.add(at)
    text += piece
    onText(piece)
  }
  for await (const event of events) {
    if (event.type === 'text_delta') say(event.delta, event.contentIndex)
    if (event.type === 'text_end' && !streamed.has(event.contentIndex)) say(event.content, event.contentIndex)
    if (event.type === 'thinking_start') onReasoning?.()
    if (event.type === 'toolcall_end') finished.add(event.contentIndex)
  }
  return { text, finished }
}

/** The library's id for a Responses call is `call|item`, and its error for bad JSON ends with that text. */
const toCall = ({ id, name, arguments: args, argumentsError }: Library.ToolCall): ToolCall => ({
  callId: id.replace(/\|.*/, ''),
  tool: name,
  args: argumentsError?.replace(/^.*?Received arguments:\n/s, '') ?? args,
})

function usageOf(
  entry: CatalogueEntry,
  { input, cacheRead, cacheWrite, output, cost }: Library.Usage,
): Reply['usage'] {
  if (!input && !cacheRead && !output) return undefined
  return {
    input: input + cacheRead + cacheWrite,
    cached: cacheRead,
    output,
    cost: isPriced(entry) || cost.totalFromProvider ? cost.total : undefined,
  }
}
