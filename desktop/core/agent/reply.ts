import { randomUUID } from 'node:crypto'
import { endlessReply, refused } from '../models/failures.ts'
import type { Message, Model, ToolCall } from '../models/model.ts'
import { send } from '../models/send.ts'
import type { Conversation } from './conversation.ts'
import { sendWithImages } from './images.ts'
import { CHARS_PER_TOKEN } from './message-list.ts'
import { withRetries } from './retry.ts'
import type { Run } from './run.ts'

const MAX_REPLY_CHARS = 1_000_000

const THINKING = { en: 'Thinking…', pt: 'Pensando…' }
const CUT_OFF = {
  en: "The reply reached the model's length limit and was cut off.",
  pt: 'A resposta atingiu o limite de tamanho do modelo e foi cortada.',
}
const EMPTY = {
  en: 'The model gave an empty reply. Ask again, or choose another model.',
  pt: 'O modelo deu uma resposta vazia. Peça de novo ou escolha outro modelo.',
}

export const newCallId = (): string => `call_${randomUUID().replaceAll('-', '').slice(0, 24)}`

/** What every provider takes back in a history. Some servers reuse ids, or send none. */
const WELL_FORMED_ID = /^[\w-]{1,40}$/
const WELL_FORMED_NAME = /^[\w-]{1,64}$/

/** Providers refuse an empty message, such as a reply that was only reasoning. */
const isNotEmpty = (message: Message) =>
  message.role !== 'assistant' || message.calls.length > 0 || /\S/.test(message.text)

/** Streams the model's next reply into the transcript, and returns its calls as the model made them. */
export function nextReply(
  run: Run,
  model: Model,
  system: string,
  conversation: Conversation,
): Promise<ToolCall[]> {
  const { transcript } = run.session
  const { scrubber } = run.secrets
  return withRetries(run, async (replyId) => {
    const stream = scrubber.stream()
    const show = (text: string) => text && transcript.append({ type: 'text', replyId, text })
    const input = conversation.tokens(system.length + run.tools.characters)
    let replyChars = 0
    const request = (messages: Message[]) =>
      send(model, {
        system,
        messages,
        tools: run.tools.specs,
        sessionId: run.session.id,
        signal: run.signal,
        onText(text) {
          if ((replyChars += text.length) > MAX_REPLY_CHARS) throw endlessReply()
          run.setActivity(undefined)
          show(stream.push(text))
        },
        onReasoning: () => run.setActivity(THINKING),
      })
    const history = conversation.messages.filter(isNotEmpty)
    const reply = await sendWithImages(run, model, history, request).finally(() => {
      run.setActivity(undefined)
      show(stream.end())
    })

    for (const reasoning of reply.reasoning) transcript.append({ type: 'reasoning', replyId, ...reasoning })
    for (const call of reply.calls) {
      const usable = WELL_FORMED_ID.test(call.callId) && scrubber.scrub(call.callId) === call.callId
      if (!usable || conversation.hasCall(call.callId)) call.callId = newCallId()
      if (!WELL_FORMED_NAME.test(call.tool)) call.tool = 'unnamed_tool'
      transcript.append({ type: 'tool_call', replyId, ...call })
    }
    const usage = reply.usage ?? { input, cached: 0, output: Math.round(replyChars / CHARS_PER_TOKEN) }
    transcript.append({ type: 'usage', model: model.model, contextWindow: model.contextWindow, ...usage })
    if (reply.refusal) transcript.append({ type: 'notice', message: refused(reply.refusal) })
    else if (reply.cutOff) transcript.append({ type: 'notice', message: CUT_OFF })
    else if (!replyChars && !reply.calls.length) transcript.append({ type: 'notice', message: EMPTY })
    return reply.calls
  })
}
