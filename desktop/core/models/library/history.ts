// A conversation as pi-ai takes it, with each reply's signatures where they are still valid.
import { createHash } from 'node:crypto'
import type * as Library from '@earendil-works/pi-ai'
import * as z from 'zod'
import type { CatalogueEntry } from '../catalogue.ts'
import { argsObject, type Message, type ModelRequest, type Reasoning } from '../model.ts'

type AssistantMessage = Extract<Message, { role: 'assistant' }>
type Content = Library.AssistantMessage['content']

const signature = z.string().optional()

/** A reply's blocks in order, without the text and arguments that its other events already hold. */
const Layout = z.object({
  version: z.literal(1),
  seal: z.string(),
  blocks: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('text'), length: z.number(), textSignature: signature }),
      z.object({
        type: z.literal('thinking'),
        length: z.number(),
        thinkingSignature: signature,
        redacted: z.boolean().optional(),
      }),
      z.object({ type: z.literal('toolCall'), id: z.string(), thoughtSignature: signature }),
    ]),
  ),
})
type Blocks = z.infer<typeof Layout>['blocks']

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 }
const NO_USAGE = { ...NO_COST, totalTokens: 0, cost: NO_COST }

/** The library drops what is signed from, and rewrites the call ids of, a reply by any other model. */
const ANOTHER_MODEL = { api: 'other', provider: 'other', model: 'other' }

const assistant = (by: typeof ANOTHER_MODEL, content: Content): Library.AssistantMessage => ({
  role: 'assistant',
  ...by,
  content,
  usage: NO_USAGE,
  stopReason: 'stop',
  timestamp: 0,
})

const callBlock = ({ tool, args }: Pick<AssistantMessage['calls'][number], 'tool' | 'args'>) =>
  ({ type: 'toolCall', name: tool, arguments: argsObject(args) as Library.JsonObject }) as const

const blocksOf = ({ text, images = [] }: Exclude<Message, AssistantMessage>) => [
  ...(text ? [{ type: 'text' as const, text }] : []),
  ...images.map((image) => ({ type: 'image' as const, ...image })),
]

const unsigned = ({ text, calls }: AssistantMessage): Content => [
  ...(text.trim() ? [{ type: 'text' as const, text }] : []),
  ...calls.map((call) => ({ ...callBlock(call), id: call.callId })),
]

function rebuild(blocks: Blocks, reply: AssistantMessage): Content {
  const texts = { text: reply.text, thinking: reply.reasoning[0]?.text ?? '' }
  const calls = [...reply.calls]
  return blocks.map((block) => {
    if (block.type === 'toolCall') return { ...block, ...callBlock(calls.shift() ?? { tool: '', args: {} }) }
    const { length, ...rest } = block
    const piece = texts[block.type].slice(0, length)
    texts[block.type] = texts[block.type].slice(length)
    return rest.type === 'text' ? { ...rest, text: piece } : { ...rest, thinking: piece }
  })
}

const callsIn = (content: Content) => content.filter((block) => block.type === 'toolCall')

/**
 * Providers refuse signed reasoning once it, or anything before it, has changed: by compaction, plan mode, a
 * new date or a secret learned since. Its signature could also still hold that secret. So a reply is stored
 * with a hash of all of that, its `seal`, and goes back signed only while the hash still matches.
 */
export function toHistory(entry: CatalogueEntry, request: ModelRequest, withSignatures: boolean) {
  const self = { api: entry.api, provider: entry.provider, model: entry.id }
  const before = createHash('sha256').update(JSON.stringify([self, request.system, request.tools]))
  const digestOf = (blocks: Blocks, reply: AssistantMessage) =>
    before
      .copy()
      .update(JSON.stringify([reply.text, reply.calls.length, rebuild(blocks, reply)]))
      .digest('hex')
  const sentIds = new Set<string>()

  function signed(reply: AssistantMessage): Content | undefined {
    const layout = withSignatures ? Layout.safeParse(reply.reasoning[0]?.echo?.fields).data : undefined
    if (!layout || layout.seal !== digestOf(layout.blocks, reply)) return undefined
    const content = rebuild(layout.blocks, reply)
    // Signatures name the provider's own call ids, which some servers repeat or leave empty.
    const ids = callsIn(content).map(({ id }) => id)
    return ids.every((id, at) => id && !sentIds.has(id) && ids.indexOf(id) === at) ? content : undefined
  }

  const sentCalls = new Map<string, Library.ToolCall>()
  function convert(message: Message): Library.Message {
    if (message.role === 'user')
      return { role: 'user', content: message.images ? blocksOf(message) : message.text, timestamp: 0 }
    if (message.role === 'tool') {
      const { id, name } = sentCalls.get(message.callId)!
      return {
        role: 'toolResult',
        toolCallId: id,
        toolName: name,
        content: blocksOf(message),
        isError: message.failed,
        timestamp: 0,
      }
    }
    const own = signed(message)
    const content = own ?? unsigned(message)
    for (const [at, call] of callsIn(content).entries()) {
      sentCalls.set(message.calls[at]!.callId, call)
      sentIds.add(call.id)
    }
    return assistant(own ? self : ANOTHER_MODEL, content)
  }

  const messages: Library.Message[] = []
  for (const message of request.messages) {
    // Mistral refuses a user's message straight after a tool's result, as comes after Stop or from the queue.
    if (message.role === 'user' && messages.at(-1)?.role === 'toolResult' && isMistral(entry))
      messages.push(assistant(ANOTHER_MODEL, [{ type: 'text', text: 'I have the results.' }]))
    messages.push(convert(message))
    before.update(JSON.stringify(messages.at(-1)))
  }

  return {
    messages,
    hasSignatures: messages.some((message) => message.role === 'assistant' && message.api === entry.api),
    /** What to store of the reply to this history. */
    reasoningOf(content: Content, reply: Pick<AssistantMessage, 'text' | 'calls'>): Reasoning[] {
      const text = content.map((block) => (block.type === 'thinking' ? block.thinking : '')).join('')
      const blocks = Layout.shape.blocks.parse(content.map(withLength))
      const seal = digestOf(blocks, { role: 'assistant', ...reply, reasoning: [{ text }] })
      const echo = { model: `${entry.provider}:${entry.id}`, fields: { version: 1, seal, blocks } }
      if (canGoBack(entry, content)) return [{ text, echo }]
      return text ? [{ text }] : []
    },
  }
}

const isMistral = ({ provider, id }: CatalogueEntry) => provider === 'mistral' || id.startsWith('mistralai/')

const withLength = (block: Content[number]) =>
  block.type === 'toolCall'
    ? block
    : { ...block, length: (block.type === 'text' ? block.text : block.thinking).length }

/** Responses keeps nothing for Cofre, so it cannot take back reasoning that came without its encrypted form. */
const canGoBack = ({ api }: CatalogueEntry, content: Content) =>
  !api.endsWith('responses') ||
  content.every(
    (block) => block.type !== 'thinking' || block.thinkingSignature?.includes('"encrypted_content":"'),
  )
