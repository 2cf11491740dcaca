// Chat Completions, as OpenAI, Ollama and most other servers speak it.
import * as z from 'zod'
import { brokenStream } from './failures.ts'
import { streamEvents } from './http.ts'
import { argsObject, echoFor, type Message, type Model, parseArgs, type Reply, type Wire } from './model.ts'

const text = z.string().nullish()

const CallPiece = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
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
            content: text,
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

function toWire(model: Model, message: Message): object {
  if (message.role === 'user') return { role: 'user', content: message.text }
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

export const openai: Wire = {
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),

  async send(model, { system, messages, tools, signal, onText, onReasoning }) {
    const body = {
      model: model.model,
      stream: true,
      stream_options: { include_usage: true },
      tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
      messages: [{ role: 'system', content: system }, ...messages.map((message) => toWire(model, message))],
    }
    const calls: OpenCall[] = []
    let reasoning = ''
    // The servers that name it `reasoning_content` want it back; the others refuse that field.
    let wantsReasoning = false
    let finish: string | undefined
    let usage: Reply['usage']

    const call = { path: '/chat/completions', headers: openai.headers(model.key), body, signal }
    const done = await streamEvents(model, call, Chunk, (chunk) => {
      const { delta, finish_reason } = chunk.choices?.[0] ?? {}
      const thought = delta?.reasoning_content || delta?.reasoning
      if (thought) onReasoning?.()
      reasoning += thought ?? ''
      wantsReasoning ||= Boolean(delta?.reasoning_content)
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
      reasoning: reasoning ? [{ text: reasoning, echo: wantsReasoning ? echo({}) : undefined }] : [],
      calls: calls.map(({ id, name, args, extra }) => ({
        callId: id,
        tool: name,
        args: parseArgs(args),
        echo: extra ? echo({ extra_content: extra }) : undefined,
      })),
      usage,
      cutOff: finish === 'length',
    }
  },
}
