// Chat Completions, as Ollama and most other servers speak it. It loads no library, so it is the lightest.
import * as z from 'zod'
import type { Echo } from '../../../shared-schema/session.ts'
import { readEvents } from './event-stream.ts'
import { brokenStream } from './failures.ts'
import { open } from './http.ts'
import {
  argsObject,
  type Image,
  type Message,
  type Model,
  type ModelRequest,
  jsonOrText,
  type Reply,
} from './model.ts'

const text = z.string().nullish()

/** Some servers send the arguments as an object. */
const Arguments = z.union([text, z.looseObject({}).transform((value) => JSON.stringify(value))])

/** Servers that follow Mistral send a list of parts. */
const Parts = z.array(z.object({ text })).transform((parts) => parts.map((part) => part.text ?? '').join(''))

const CallPiece = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: Arguments }).nullish(),
  /** Gemini's signature for the call. */
  extra_content: z.unknown().optional(),
})

const Chunk = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: text,
        delta: z
          .object({
            content: z.union([text, Parts]),
            refusal: text,
            reasoning: text,
            reasoning_content: text,
            tool_calls: z.array(CallPiece).nullish(),
          })
          .nullish(),
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.number().nullish(),
      completion_tokens: z.number().nullish(),
      prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
    })
    .nullish(),
})

interface OpenCall {
  index: number | undefined
  id: string
  name: string
  args: string
  extra?: unknown
}

function addPiece(calls: OpenCall[], piece: z.infer<typeof CallPiece>): void {
  const index = piece.index ?? undefined
  let call = calls.findLast((open) => open.index === index)
  // Some servers give every call the same index, or none, and tell them apart by id alone.
  if (!call || (piece.id && call.id && piece.id !== call.id && piece.function?.name)) {
    calls.push((call = { index, id: '', name: '', args: '' }))
  }
  call.id ||= piece.id ?? ''
  call.name ||= piece.function?.name ?? ''
  call.args += piece.function?.arguments ?? ''
  call.extra ??= piece.extra_content
}

/** A signature means nothing to another model, which may refuse the request for it. */
const echoFor = (model: Model, echo: Echo | undefined) =>
  echo?.model === model.model ? echo.fields : undefined

/** Providers refuse half a character, which a cut or a model can leave in the history for good. */
function toJson(body: object): string {
  const json = JSON.stringify(body)
  if (!json.includes('\\ud')) return json
  return JSON.stringify(body, (_, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  )
}

function fromUser(text: string, images: Image[] = []): object {
  const parts = images.map(({ mimeType, data }) => ({
    type: 'image_url',
    image_url: { url: `data:${mimeType};base64,${data}` },
  }))
  if (!parts.length) return { role: 'user', content: text }
  return { role: 'user', content: text ? [{ type: 'text', text }, ...parts] : parts }
}

/** A tool's message holds only text, so its images follow the last result of the reply, as the user's. */
function historyOf(model: Model, messages: readonly Message[]): object[] {
  const waiting: Image[] = []
  return messages.flatMap((message, at) => {
    if (message.role === 'tool') waiting.push(...(message.images ?? []))
    if (!waiting.length || messages[at + 1]?.role === 'tool') return toWire(model, message)
    return [toWire(model, message), fromUser('The images of the tool results above:', waiting.splice(0))]
  })
}

function toWire(model: Model, message: Message): object {
  if (message.role === 'user') return fromUser(message.text, message.images)
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text }
  const calls = message.calls.map(({ callId, tool, args, echo }) => ({
    id: callId,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(argsObject(args)) },
    ...echoFor(model, echo),
  }))
  return {
    role: 'assistant',
    content: message.text,
    reasoning_content: message.reasoning.find(({ echo }) => echoFor(model, echo))?.text,
    tool_calls: calls.length ? calls : undefined,
  }
}

export async function sendChatCompletion(model: Model, request: ModelRequest): Promise<Reply> {
  const { system, messages, tools, signal, onText, onReasoning } = request
  const body = {
    model: model.model,
    stream: true,
    stream_options: { include_usage: true },
    tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    messages: [{ role: 'system', content: system }, ...historyOf(model, messages)],
  }
  const calls: OpenCall[] = []
  let reasoning = ''
  // The servers that name it `reasoning_content` want it back; the others refuse that field.
  let wantsReasoning = false
  let finish: string | undefined
  let refusal: string | undefined
  let usage: Reply['usage']

  const response = await open(model, { path: '/chat/completions', body: toJson(body), signal })
  const done = await readEvents(model, response, (event) => {
    const chunk = Chunk.safeParse(event).data
    if (!chunk) throw brokenStream('a malformed event')
    const { delta, finish_reason } = chunk.choices?.[0] ?? {}
    const thought = delta?.reasoning_content || delta?.reasoning
    if (thought) onReasoning?.()
    reasoning += thought ?? ''
    wantsReasoning ||= typeof delta?.reasoning_content === 'string'
    if (delta?.refusal) refusal = 'refusal'
    const said = delta?.content || delta?.refusal
    if (said) onText(said)
    for (const piece of delta?.tool_calls ?? []) addPiece(calls, piece)
    finish = finish_reason || finish
    if (chunk.usage) {
      usage = {
        input: chunk.usage.prompt_tokens ?? 0,
        cached: chunk.usage.prompt_tokens_details?.cached_tokens ?? 0,
        output: chunk.usage.completion_tokens ?? 0,
      }
    }
  })
  if (!finish && !done) throw brokenStream('it ended early')

  const echo = (fields: Record<string, unknown>) => ({ model: model.model, fields })
  return {
    reasoning:
      reasoning || wantsReasoning ? [{ text: reasoning, echo: wantsReasoning ? echo({}) : undefined }] : [],
    calls: calls.map(({ id, name, args, extra }) => ({
      callId: id,
      tool: name,
      args: jsonOrText(args),
      echo: extra ? echo({ extra_content: extra }) : undefined,
    })),
    usage,
    cutOff: finish === 'length',
    refusal: finish === 'content_filter' ? finish : refusal,
  }
}
