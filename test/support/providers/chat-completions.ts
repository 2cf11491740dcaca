// Chat Completions, and the ways in which DeepSeek, Mistral and OpenRouter differ from it.
import { imagesIn } from '../images.ts'
import { isPaired } from '../session.ts'
import { argsText, demand, pieces, sign, SKIP_SIGNATURE, THOUGHT } from './rules.ts'

const RULES = {
  // github.com/BerriAI/litellm/pull/34569
  openai: ({ tools, reasoning_effort }) =>
    demand(
      !tools || reasoning_effort === 'none',
      'Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.',
    ),

  // github.com/NousResearch/hermes-agent/pull/15228
  deepseek: ({ messages, thinking }) =>
    demand(
      thinking?.type === 'disabled' ||
        messages.every(
          ({ role, reasoning_content }) => role !== 'assistant' || typeof reasoning_content === 'string',
        ),
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
    ),

  mistral({ messages }) {
    for (const [at, { role, tool_calls = [] }] of messages.entries()) {
      // github.com/datapizza-labs/datapizza-ai/issues/98
      demand(role !== 'user' || messages[at - 1]?.role !== 'tool', "Unexpected role 'user' after role 'tool'")
      // github.com/anomalyco/opencode/issues/1680
      for (const { id } of tool_calls)
        demand(
          /^[a-zA-Z0-9]{9}$/.test(id),
          `Tool call id was ${id} but must be a-z, A-Z, 0-9, with a length of 9.`,
        )
    }
  },

  // github.com/massgen/MassGen/issues/624, and github.com/RooCodeInc/Roo-Code/pull/10759 for the stand-in
  openrouter({ messages }) {
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'))
    for (const { tool_calls: [first] = [], reasoning_details = [] } of turn) {
      demand(
        !first ||
          reasoning_details.some(
            ({ id, data }) => id === first.id && [sign(id), SKIP_SIGNATURE].includes(data),
          ),
        'Gemini models require OpenRouter reasoning details to be preserved in each request.',
      )
    }
  },
}

const ID = {
  mistral: (_call, number, at) => `c${`${number}x${at}`.padStart(8, '0')}`,
  openrouter: ({ tool }, number, at) => `tool_${tool}_${`${number}x${at}`.padStart(20, '0')}`,
}

const THINKING = {
  // It thinks before some replies only, yet wants the field back on all.
  deepseek: (thought, number) => ({ reasoning_content: number % 2 ? thought : '' }),
  mistral: (thought) => ({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: thought }] }] }),
  openrouter: (reasoning, _number, id) => ({
    reasoning,
    reasoning_details: id && [
      { type: 'reasoning.encrypted', id, data: sign(id), format: 'google-gemini-v1' },
    ],
  }),
}

export const chatCompletions = {
  path: /\/chat\/completions$/,
  keyIn: (headers) => headers.authorization?.slice(7),

  check(body, { provider }) {
    // pi-ai's api/transform-messages.js describes the pairing, which it repairs.
    demand(isPaired(body), "An assistant message with 'tool_calls' must be followed by tool messages")
    demand(
      provider === 'mistral' ||
        body.messages.every((message) => message.role === 'user' || !imagesIn(message).length),
      "Image URLs are only allowed for messages with role 'user'",
    )
    RULES[provider]?.(body)
  },

  reply(_body, { text, calls, thought = THOUGHT, ending, objectArgs }, number, provider) {
    const chunk = (delta, finish_reason = null) => ({
      id: 'r',
      choices: [{ index: 0, delta, finish_reason }],
    })
    const made = calls.map((call, index) => ({
      index,
      id: ID[provider]?.(call, number, index) ?? `call_${number}_${index}`,
      type: 'function',
      function: { name: call.tool, arguments: objectArgs ? call.args : argsText(call) },
    }))
    const said = (text) =>
      ending === 'refused'
        ? { refusal: text }
        : { content: provider === 'mistral' ? [{ type: 'text', text }] : text }
    const finish =
      { filtered: 'content_filter', cut: 'length' }[ending] ?? (calls.length ? 'tool_calls' : 'stop')
    const usage = {
      prompt_tokens: 1000,
      prompt_tokens_details: { cached_tokens: 900 },
      completion_tokens: 50,
    }
    return [
      chunk(THINKING[provider]?.(thought, number, made[0]?.id) ?? { role: 'assistant' }),
      ...pieces(text).map((piece) => chunk(said(piece))),
      ...made.map((call) => chunk({ tool_calls: [call] })),
      { ...chunk({}, finish), usage },
      '[DONE]',
    ]
  },

  results: ({ messages }) =>
    messages.filter(({ role }) => role === 'tool').map(({ content }) => content[0]?.text ?? content),
  signatures: ({ messages }) =>
    messages.flatMap(({ reasoning_details = [] }) =>
      reasoning_details.map(({ data }) => data).filter((data) => data !== SKIP_SIGNATURE),
    ),
}
