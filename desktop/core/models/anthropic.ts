// Anthropic's Messages API.
import * as z from 'zod'
import { CACHE, toHistory } from './anthropic-history.ts'
import { brokenStream } from './failures.ts'
import { streamEvents } from './http.ts'
import { type Model, ModelError, type ModelRequest, parseArgs, type Reply, type Wire } from './model.ts'

const THINKING_REFUSED = /\b400 .*`(redacted_)?thinking`/

const text = z.string().nullish()
const count = z.number().nullish()

const Usage = z.object({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
})

/** Every kind of event in one shape, since unknown kinds must be passed over. */
const StreamEvent = z.object({
  type: z.string(),
  message: z.object({ usage: Usage.nullish() }).nullish(),
  usage: Usage.nullish(),
  content_block: z.object({ type: z.string(), id: text, name: text, data: text, text }).nullish(),
  delta: z.object({ text, partial_json: text, thinking: text, signature: text, stop_reason: text }).nullish(),
})

type Block = NonNullable<z.infer<typeof StreamEvent>['content_block']> & { body: string; signature: string }

const isThinking = ({ type }: Block) => type === 'thinking' || type === 'redacted_thinking'

export const anthropic: Wire = {
  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) }),

  send: (model, request) =>
    send(model, request, true).catch((error: unknown) => {
      // Otherwise one bad block would fail every later request of the session.
      if (error instanceof ModelError && THINKING_REFUSED.test(error.message))
        return send(model, request, false)
      throw error
    }),
}

async function send(model: Model, request: ModelRequest, withThinking: boolean): Promise<Reply> {
  const { system, tools, signal, onText, onReasoning } = request
  const { turns, sealOf } = toHistory(model, request, withThinking)
  const body = {
    model: model.model,
    stream: true,
    max_tokens: /^claude-3-(?!7)/.test(model.model) ? 4096 : 32_000,
    system: [{ type: 'text', text: system, ...CACHE }],
    tools: tools.length
      ? tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }))
      : undefined,
    messages: turns,
  }
  const blocks: Block[] = []
  const usage = { input: 0, cached: 0, output: 0 }
  let stop: string | undefined

  const call = { path: '/messages', headers: anthropic.headers(model.key), body, signal }
  await streamEvents(model, call, StreamEvent, ({ content_block, delta, ...event }) => {
    if (content_block) blocks.push({ ...content_block, body: '', signature: '' })
    const said = delta?.text ?? content_block?.text
    if (said) onText(said)
    if (delta?.thinking) onReasoning?.()
    const block = blocks.at(-1)
    if (block && delta) {
      block.body += delta.partial_json ?? delta.thinking ?? ''
      block.signature += delta.signature ?? ''
    }
    stop = delta?.stop_reason ?? stop
    const used = event.usage ?? event.message?.usage
    // Counts are running totals, and the input's leaves out what the cache served or stored.
    usage.cached = used?.cache_read_input_tokens || usage.cached
    usage.output = used?.output_tokens || usage.output
    const input = (used?.input_tokens ?? 0) + (used?.cache_creation_input_tokens ?? 0) + usage.cached
    usage.input = Math.max(usage.input, input)
  })
  if (!stop) throw brokenStream('it ended early')

  const reasoning = blocks.filter(isThinking).map(({ type, body, signature, data }) => ({
    text: body,
    echo: { model: model.model, fields: type === 'thinking' ? { type, signature } : { type, data } },
  }))
  // A history puts thinking first, so thinking that came later in the reply cannot go back as it was.
  if (reasoning[0] && blocks.slice(0, reasoning.length).every(isThinking))
    Object.assign(reasoning[0].echo.fields, { seal: sealOf(reasoning) })

  return {
    reasoning,
    calls: blocks
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name, body }) => ({ callId: id ?? '', tool: name ?? '', args: parseArgs(body) })),
    usage,
    cutOff: stop === 'max_tokens' || stop === 'model_context_window_exceeded',
  }
}
