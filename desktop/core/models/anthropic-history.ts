// A conversation as Anthropic's Messages API takes it.
import { createHash } from 'node:crypto'
import { argsObject, echoFor, type Message, type Model, type ModelRequest, type Reasoning } from './model.ts'

export const CACHE = { cache_control: { type: 'ephemeral' } }

function blocksOf(message: Message): object[] {
  if (message.role === 'user') return [{ type: 'text', text: message.text }]
  if (message.role === 'tool') {
    return [
      { type: 'tool_result', tool_use_id: message.callId, content: message.text, is_error: message.failed },
    ]
  }
  return [
    // The API refuses a text block that is empty or only white space.
    ...(message.text.trim() ? [{ type: 'text', text: message.text }] : []),
    ...message.calls.map(({ callId, tool, args }) => ({
      type: 'tool_use',
      id: callId,
      name: tool,
      input: argsObject(args),
    })),
  ]
}

/**
 * The API refuses a thinking block once it, or anything before it, has changed: by compaction,
 * plan mode, a new date or a secret learned since. Its signature could also still hold that secret.
 * So a reply's thinking is stored with a `seal` over all of that, and goes back only while it fits.
 */
export function toHistory(model: Model, { system, tools, messages }: ModelRequest, withThinking: boolean) {
  const before = createHash('sha256').update(JSON.stringify([system, tools]))
  const sealOf = (reasoning: Reasoning[]): string =>
    before
      .copy()
      .update(JSON.stringify(reasoning.map((part) => thinkingBlock(model, part))))
      .digest('hex')

  const turns: { role: string; content: object[] }[] = []
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user'
    const content = blocksOf(message)
    if (withThinking && message.role === 'assistant') {
      const seal = echoFor(model, message.reasoning[0]?.echo)?.seal
      if (seal && seal === sealOf(message.reasoning))
        content.unshift(...message.reasoning.map((part) => thinkingBlock(model, part)))
    }
    before.update(JSON.stringify([role, content]))
    const last = turns.at(-1)
    if (last?.role === role) last.content.push(...content)
    else turns.push({ role, content })
  }
  // One mark reads what the last request cached, and the other caches this one.
  for (const { content } of turns.filter(({ role }) => role === 'user').slice(-2)) {
    content.push({ ...content.pop(), ...CACHE })
  }
  return { turns, sealOf }
}

function thinkingBlock(model: Model, { text, echo }: Reasoning): object {
  const { seal: _, ...fields } = echoFor(model, echo) ?? {}
  return fields.type === 'thinking' ? { ...fields, thinking: text } : fields
}
