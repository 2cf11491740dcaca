import { CofreError } from '../base/errors.ts'
import { ModelError, type ToolCall } from '../models/model.ts'
import { findAttachments, notAttached } from './attachments.ts'
import { runCalls } from './calls.ts'
import { compact, COMPACT_AT } from './compaction.ts'
import { Conversation } from './conversation.ts'
import { expandCustomCommand } from './instructions/commands.ts'
import { LoopDetector } from './loop-detector.ts'
import { systemPrompt } from './prompt.ts'
import { newCallId, nextReply } from './reply.ts'
import type { Run } from './run.ts'

/** How long a request is given to leave before other work begins, which would delay it. */
const SENT_AFTER_MS = 200

const STUCK = {
  en: 'The model kept repeating the same call, so Cofre halted it. Tell it what to try instead.',
  pt: 'O modelo ficou repetindo a mesma chamada, então o Cofre o interrompeu. Diga a ele o que tentar.',
}

/** Replies and runs calls until the model has no more and the user has queued nothing. */
export async function runLoop(run: Run): Promise<void> {
  const { secrets, session } = run
  const system = await systemPrompt(run)
  const conversation = new Conversation(session.transcript, secrets.scrubber)
  let turn: { id: string; loops: LoopDetector } | undefined
  try {
    for (let calls: ToolCall[] = []; ;) {
      run.signal.throwIfAborted()
      const turnId = await startQueuedTurns(run)
      if (turnId) turn = { id: turnId, loops: new LoopDetector() }
      if (!turn || (!turnId && !calls.length)) return

      await run.beforeStep?.()
      const waiting = setTimeout(run.whileWaiting, SENT_AFTER_MS)
      calls = await step(run, system(session.mode.plan), conversation).finally(() => clearTimeout(waiting))
      // The model may have taken minutes, and the calls' output is scrubbed as it streams.
      await secrets.refresh()
      const results = await runCalls(run, turn.id, calls)
      if (calls.length && turn.loops.isStuckAfter(calls, results)) throw new CofreError(STUCK)
    }
  } finally {
    conversation.close()
  }
}

/** Adds the waiting messages to the transcript, each with its attachments. Gives the last one's id. */
async function startQueuedTurns(run: Run): Promise<string | undefined> {
  const { root, session } = run
  let turnId: string | undefined
  for (let message = run.takeQueued(); message; message = run.takeQueued()) {
    turnId = message.id
    const { found: attachments, missing } = findAttachments(root, message.text)
    const expanded = await expandCustomCommand(run, message.text).catch(() => undefined)
    session.transcript.append({
      type: 'user',
      ...message,
      expanded,
      at: Date.now(),
      attachments: attachments.map(({ path }) => ({ path })),
    })
    session.transcript.record('scrubbed', message.removed)
    if (missing.length) session.transcript.append({ type: 'notice', message: notAttached(missing) })
    for (const warning of run.secrets.warnings()) session.transcript.noticeOnce(warning)
    const reads = attachments.map(({ path, tool }) => ({ callId: newCallId(), tool, args: { path } }))
    for (const read of reads) session.transcript.append({ type: 'tool_call', replyId: turnId, ...read })
    await runCalls(run, turnId, reads)
  }
  return turnId
}

/** One reply. Compaction happens here, where every earlier call has its result. */
async function step(run: Run, system: string, conversation: Conversation): Promise<ToolCall[]> {
  const model = await run.model()
  if (conversation.tokens(system.length + run.tools.characters) > model.contextWindow * COMPACT_AT) {
    await compact(run, model, conversation.messages)
  }
  try {
    return await nextReply(run, model, system, conversation)
  } catch (error) {
    const tooLong = error instanceof ModelError && error.remedy === 'compact'
    if (!tooLong || !(await compact(run, model, conversation.messages))) throw error
    return nextReply(run, model, system, conversation)
  }
}
