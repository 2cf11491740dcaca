import { CofreError } from '../base/errors.ts'
import { refused } from '../models/failures.ts'
import { type Message, type Model, ModelError } from '../models/model.ts'
import { send } from '../models/send.ts'
import { Conversation } from './conversation.ts'
import { CHARS_PER_TOKEN, sizeOf } from './message-list.ts'
import { withRetries } from './retry.ts'
import type { Run } from './run.ts'

/** The share of the context window at which a conversation is compacted. */
export const COMPACT_AT = 0.8
/** The share that the latest messages may fill, which are not summarised. */
const KEPT_SHARE = 0.15
/** The share that the text to summarise may fill. */
const INPUT_SHARE = 0.6
const MAX_RESULT_CHARS = 2000

const COMPACTING = { en: 'Summarising the conversation…', pt: 'Resumindo a conversa…' }

const SYSTEM = `You summarise a coding session so that the agent can go on without the original.
Keep: what the user asked for and ruled out, in their words where it matters; decisions and why; files read
and changed; what works, what fails, and the exact errors; what is left to do, next step first.
Leave [secret NAME] markers as they are. Reply with the summary alone.`

/** Where the kept messages start: never at a result, which must stay with its call. */
function cutPoint(messages: readonly Message[], keepChars: number): number {
  let cut = messages.length
  let size = 0
  for (const [at, message] of [...messages.entries()].reverse()) {
    size += sizeOf(message)
    // A message that still waits for its reply stays, however long it is.
    const unanswered = at === messages.length - 1 && message.role === 'user'
    if (size > keepChars && !unanswered) break
    if (message.role !== 'tool') cut = at
  }
  return cut
}

function clip(text: string, limit: number): string {
  if (text.length <= limit) return text
  return `${text.slice(0, limit / 3)}\n[…]\n${text.slice((-2 * limit) / 3)}`.toWellFormed()
}

function render(message: Message): string {
  if (message.role === 'user') return `User: ${message.text}`
  if (message.role === 'tool') return `Result: ${clip(message.text, MAX_RESULT_CHARS)}`
  const calls = message.calls.map(
    ({ tool, args }) => `Call: ${tool} ${clip(JSON.stringify(args ?? {}), MAX_RESULT_CHARS)}`,
  )
  return [`Agent: ${message.text}`, ...calls].join('\n')
}

async function summarise(run: Run, model: Model, text: string): Promise<{ summary: string; cost?: number }> {
  try {
    return await withRetries(run, async () => {
      let summary = ''
      const { refusal, usage } = await send(model, {
        system: SYSTEM,
        messages: [{ role: 'user', text: `<session>\n${text}\n</session>\n\nSummarise this session.` }],
        tools: [],
        signal: run.signal,
        onText: (piece) => (summary += piece),
      })
      if (refusal) throw new CofreError(refused(refusal))
      return { summary: summary.trim(), cost: usage?.cost }
    })
  } catch (error) {
    // The model's real window is smaller than Settings says.
    const tooLong = error instanceof ModelError && error.remedy === 'compact' && text.length > 4000
    if (!tooLong) throw error
    return summarise(run, model, clip(text, text.length / 2))
  }
}

/** Replaces the older messages with a summary. Resolves to false if there were none to replace. */
export async function compact(run: Run, model: Model, messages: readonly Message[]): Promise<boolean> {
  const windowChars = model.contextWindow * CHARS_PER_TOKEN
  const total = messages.reduce((sum, message) => sum + sizeOf(message), 0)
  const cut = cutPoint(messages, Math.min(windowChars * KEPT_SHARE, total / 4))
  if (cut === 0) return false
  // A single short message may be the previous summary, and summarising that again gains nothing.
  if (cut === 1 && sizeOf(messages[0]!) < windowChars * KEPT_SHARE) return false
  run.setActivity(COMPACTING)
  const { summary, cost } = await summarise(
    run,
    model,
    clip(messages.slice(0, cut).map(render).join('\n\n'), windowChars * INPUT_SHARE),
  )
  run.setActivity(undefined)
  if (!summary) {
    throw new CofreError({
      en: 'The model gave an empty summary, so the conversation was left as it is.',
      pt: 'O modelo devolveu um resumo vazio, então a conversa ficou como estava.',
    })
  }
  run.session.transcript.append({ type: 'compaction', summary, kept: messages.length - cut, cost })
  return true
}

/** `/compact`. */
export async function compactNow(run: Run): Promise<void> {
  const { secrets } = run
  const model = await run.model()
  await secrets.refresh()
  const conversation = new Conversation(run.session.transcript, secrets.scrubber)
  const { messages } = conversation
  conversation.close()
  if (await compact(run, model, messages)) return
  const message = { en: 'There is nothing to summarise yet.', pt: 'Ainda não há nada para resumir.' }
  run.session.transcript.append({ type: 'notice', message })
}
