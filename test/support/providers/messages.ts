// Anthropic's Messages API.
import { argsText, demand, pieces, sign, THOUGHT } from './rules.ts'

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)

/** All that a thinking block is bound to. Cache marks move with each request, and are no part of it. */
const prefix = ({ system, tools, messages }, end) =>
  JSON.stringify([system, tools, messages.slice(0, end).map(blocksOf)], (name, value) =>
    name === 'cache_control' ? undefined : value,
  )

export const messages = {
  path: /^\/v1\/messages/,
  keyIn: (headers) => headers['x-api-key'],

  check(body, { headers, needsWorkspace }) {
    // github.com/earendil-works/pi/issues/8948
    demand(
      !needsWorkspace || headers['anthropic-workspace-id'],
      'anthropic-workspace-id is required when authenticating with an identity-linked API key',
    )
    for (const [at, message] of body.messages.entries()) {
      const answered = blocksOf(body.messages[at + 1] ?? { content: [] }).map((block) => block.tool_use_id)
      for (const block of blocksOf(message)) {
        demand(block.type !== 'text' || block.text, 'messages: text content blocks must be non-empty')
        if (block.type === 'tool_use') {
          // pi-ai's api/transform-messages.js gives the pattern, and the pairing that it repairs.
          demand(/^[\w-]{1,64}$/.test(block.id), `messages.${at}: tool_use.id: String should match pattern`)
          demand(answered.includes(block.id), '`tool_use` ids were found without `tool_result` blocks')
        }
        // github.com/anomalyco/opencode/issues/48637 and github.com/anthropics/anthropic-sdk-python/issues/1598
        demand(
          block.type !== 'thinking' || block.signature === sign(body.model, prefix(body, at), block.thinking),
          `messages.${at}.content.0: Invalid \`signature\` in \`thinking\` block`,
        )
      }
    }
  },

  reply(body, { text, calls, thought = THOUGHT, ending, signature }, number) {
    signature ??= sign(body.model, prefix(body, Infinity), thought)
    const blocks = [
      [
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: thought },
        { type: 'signature_delta', signature },
      ],
      ...(text
        ? [[{ type: 'text', text: '' }, ...pieces(text).map((text) => ({ type: 'text_delta', text }))]]
        : []),
      ...calls.map((call, at) => [
        { type: 'tool_use', id: `toolu_${number}_${at}`, name: call.tool, input: {} },
        ...pieces(argsText(call)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ]),
    ]
    const usage = { input_tokens: 100, cache_read_input_tokens: 900 }
    const stop = { refused: 'refusal', filtered: 'refusal', cut: 'max_tokens' }[ending]
    return [
      { type: 'message_start', message: { id: `msg_${number}`, model: body.model, usage } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        ...(ending === 'cut' && index === blocks.length - 1 ? [] : [{ type: 'content_block_stop', index }]),
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: stop ?? (calls.length ? 'tool_use' : 'end_turn') },
        usage: { output_tokens: 50 },
      },
      { type: 'message_stop' },
    ]
  },

  results: (body) =>
    body.messages.flatMap(blocksOf).flatMap((block) => (block.type === 'tool_result' ? [block.content] : [])),
  signatures: (body) => body.messages.flatMap(blocksOf).flatMap((block) => block.signature ?? []),
}
