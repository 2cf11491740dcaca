import type { EventOf } from '../../../shared-schema/session.ts'
import { CLOSING } from '../base/closing.ts'
import { CofreError, describeIssues, messageOf } from '../base/errors.ts'
import { argsObject, type ToolCall } from '../models/model.ts'
import type { Effect } from '../permissions/effects.ts'
import {
  admit,
  admitEffect,
  type Admitted,
  Declined,
  type GateContext,
  judge,
  type Judged,
  PLAN_MODE,
  Refused,
} from '../permissions/gate.ts'
import { TakenOver } from '../sessions/prompts.ts'
import { accountOf } from '../sessions/user-command.ts'
import type { BoundCall, BoundTool, Running, ToolResult } from '../tools/tool.ts'
import { folderInstructions, unseen } from './instructions/agents-md.ts'
import { LiveOutput } from './live-output.ts'
import type { Run } from './run.ts'

/** Reads that run side by side. */
const MAX_TOGETHER = 8

type Outcome = Pick<EventOf<'tool_result'>, 'status' | 'text' | 'images' | 'view' | 'sealedSource'> & {
  /** Those of the folders that the call read or wrote in. */
  instructions?: string[]
}

interface Prepared {
  bound: BoundCall
  judged: Judged
  context: GateContext
}

/**
 * Runs one reply's calls, judging each in order. Reads that need no prompt run side by side;
 * any other call waits for those before it, and holds up those after. Resolves to the results' texts.
 */
export async function runCalls(run: Run, turnId: string, calls: ToolCall[]): Promise<string[]> {
  const results: string[] = []
  const reading: Promise<void>[] = []
  for (const [at, call] of calls.entries()) {
    const preparing = prepare(run, call)
    const onlyReads = await preparing.then(
      ({ judged }) => isRead(judged),
      () => true,
    )
    if (!onlyReads || reading.length >= MAX_TOGETHER) await Promise.all(reading.splice(0))
    const working = preparing.then((prepared) => execute(run, turnId, call, prepared))
    const ended = report(run, call, working).then((text) => void (results[at] = text))
    // It is awaited below; until then, its failure must not count as unhandled.
    ended.catch(() => {})
    if (onlyReads) reading.push(ended)
    else await ended
  }
  await Promise.all(reading)
  return results
}

const isRead = ({ effects, ruling }: Judged) =>
  ruling.verdict === 'auto' && effects.some(({ kind }) => kind !== 'action')

/** Some models give null for every optional argument that they do not need. An MCP tool may ask for one. */
function withoutNulls(args: unknown, { parameters }: BoundTool): unknown {
  if (args !== argsObject(args)) return args
  const takesNull = (name: string) =>
    /"null"|"nullable":true/.test(JSON.stringify(Object(parameters?.properties)[name] ?? {}))
  return Object.fromEntries(Object.entries(args).filter(([name, value]) => value !== null || takesNull(name)))
}

async function prepare(run: Run, call: ToolCall): Promise<Prepared> {
  const { session, signal } = run
  signal.throwIfAborted()
  const tool = run.tools.get(call.tool)
  if (typeof call.args === 'string') {
    throw new Error(
      `The arguments of ${tool.name} are not a valid JSON object; they may have been cut off. Send them again, shorter if need be.`,
    )
  }
  const parsed = tool.schema.safeParse(withoutNulls(call.args, tool))
  if (!parsed.success)
    throw new Error(`Wrong arguments for ${tool.name}. ${describeIssues(parsed.error).slice(0, 2000)}`)
  const callId = run.subagent?.callId ?? call.callId
  const bound = tool.call(parsed.data, { callId, session: { id: session.id, dir: session.dir }, signal })
  const context: GateContext = {
    permissions: run.permissions,
    scrubber: run.secrets.scrubber,
    mode: () => session.mode,
    sessionGrants: session.prompts.grants,
    ask: (question) => session.prompts.ask({ ...question, callId, tool: tool.name }, signal),
  }
  return { bound, context, judged: await judge(bound, context) }
}

async function execute(
  run: Run,
  turnId: string,
  { callId, tool }: ToolCall,
  { bound, judged, context }: Prepared,
): Promise<Outcome> {
  const { secrets, session, signal } = run
  const admitted = await admit(bound, judged, context)
  signal.throwIfAborted()
  const output = new LiveOutput(session.transcript, secrets.scrubber, callId)
  const running: Running = {
    ruling: admitted.ruling,
    change: admitted.change,
    output: (text) => output.push(text),
    progress: run.setActivity,
    record: (kind, names) => session.transcript.record(kind, names),
    require: (effect) => admitEffect(effect, context),
    ask: (question, withdrawn = signal) =>
      session.prompts.confirm(
        { callId: run.subagent?.callId ?? callId, tool },
        question,
        AbortSignal.any([signal, withdrawn]),
      ),
    notify: (message) => session.transcript.append({ type: 'notice', message }),
    async showCard(request) {
      if (session.mode.plan) throw new Refused(PLAN_MODE)
      return session.prompts.showCard(callId, request, signal)
    },
  }
  try {
    const result = await tracked(run, turnId, admitted, () => bound.run(running))
    const view =
      result.view ?? (admitted.diff && !result.failed ? { kind: 'diff', diff: admitted.diff } : undefined)
    const status = result.failed ? (signal.aborted ? 'stopped' : 'error') : 'ok'
    const paths = admitted.effects.flatMap((effect) => ('path' in effect ? [effect.path] : []))
    return {
      status,
      text: result.text,
      images: result.images,
      view,
      instructions: await folderInstructions(run, paths),
    }
  } finally {
    output.end()
    run.setActivity(undefined)
  }
}

function changedPaths(effect: Effect): string[] {
  if (effect.kind === 'move') return [effect.from, effect.to]
  return effect.kind === 'write' || effect.kind === 'delete' ? [effect.path] : []
}

/** Whatever can change the project runs inside the turn's checkpoint, and never beside real values. */
async function tracked(
  run: Run,
  turnId: string,
  { effects, ruling }: Admitted,
  work: () => Promise<ToolResult>,
) {
  const paths = effects.flatMap(changedPaths)
  const commands = effects.some(
    (effect) => effect.kind === 'command' || (effect.kind === 'action' && effect.reach === 'project'),
  )
  if (!commands && !paths.length) return work()
  const note = await run.beforeChange()
  const turn = { sessionId: run.session.id, turnId }
  const result = await (ruling.verdict === 'auto'
    ? work()
    : run.checkpoint(turn, commands ? 'all' : paths, work))
  return note ? { ...result, text: `${result.text}\n\n${note}` } : result
}

function outcomeOfUser(ran: EventOf<'user_command'>): Outcome {
  const { command, exitCode } = ran
  const status = exitCode === null ? 'stopped' : exitCode ? 'error' : 'ok'
  return { status, text: accountOf(ran), view: { kind: 'command', command, exitCode } }
}

function outcomeOf(error: unknown, { signal }: Run): Outcome | Promise<Outcome> {
  if (error instanceof TakenOver) return error.ended.then(outcomeOfUser)
  if (signal.reason === CLOSING) return { status: 'stopped', text: CLOSING.message }
  if (signal.reason instanceof CofreError) return { status: 'stopped', text: signal.reason.message }
  if (signal.aborted) return { status: 'stopped', text: 'The user stopped this call before it ended.' }
  if (error instanceof Refused)
    return { status: 'refused', text: `Refused: ${error.message}`, sealedSource: error.sealedSource }
  return { status: error instanceof Declined ? 'declined' : 'error', text: messageOf(error) }
}

/** Every call gets a result, whatever became of it. */
async function report(
  run: Run,
  { callId, tool, args }: ToolCall,
  working: Promise<Outcome>,
): Promise<string> {
  const { transcript } = run.session
  let outcome = await working.catch((error: unknown) => {
    if (error instanceof Refused) {
      transcript.append({
        type: 'evidence',
        kind: 'refused',
        names: [subjectOf(tool, args)],
        reason: error.text,
      })
    }
    return outcomeOf(error, run)
  })
  try {
    // The call may have come across a secret that appeared while it ran.
    await run.secrets.refresh()
  } catch (error) {
    outcome = {
      status: 'error',
      text: `The result is withheld, since it could not be scrubbed: ${messageOf(error)}`,
    }
  }
  const { instructions = [], ...result } = outcome
  const text = [result.text, ...unseen(instructions, transcript.events)].join('\n\n')
  transcript.append({ type: 'tool_result', callId, tool, ...result, text })
  return outcome.text
}

/** What the evidence calls a refused call: its file or command, where it has one. */
function subjectOf(tool: string, args: unknown): string {
  const { path, from, command } = args as Record<string, unknown>
  const subject = path ?? from ?? command
  return typeof subject === 'string' ? subject : tool
}
