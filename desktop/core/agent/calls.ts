import { describeIssues } from '../base/errors.ts'
import { argsObject, type ToolCall } from '../models/model.ts'
import type { Effect } from '../permissions/effects.ts'
import {
  admit,
  admitEffect,
  type Admitted,
  type GateContext,
  judge,
  type Judged,
  PLAN_MODE,
  Refused,
} from '../permissions/gate.ts'
import type { BoundCall, BoundTool, Running, ToolResult } from '../tools/tool.ts'
import { type Outcome, recordResult } from './call-result.ts'
import { folderInstructions } from './instructions/agents-md.ts'
import { LiveOutput } from './live-output.ts'
import type { Run } from './run.ts'

const MAX_PARALLEL_READS = 8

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
    if (!onlyReads || reading.length >= MAX_PARALLEL_READS) await Promise.all(reading.splice(0))
    const working = preparing.then((prepared) => execute(run, turnId, call, prepared))
    const ended = recordResult(run, call, working).then((text) => void (results[at] = text))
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
    const result = await inCheckpoint(run, turnId, admitted, () => bound.run(running))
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

/** A call that can change the project runs inside the turn's checkpoint, once no dev server holds real values. */
async function inCheckpoint(
  run: Run,
  turnId: string,
  { effects, ruling }: Admitted,
  work: () => Promise<ToolResult>,
) {
  const paths = effects.flatMap(changedPaths)
  const mayWriteAnywhere = effects.some(
    (effect) => effect.kind === 'command' || (effect.kind === 'action' && effect.reach === 'project'),
  )
  if (!mayWriteAnywhere && !paths.length) return work()
  const note = await run.beforeChange()
  const turn = { sessionId: run.session.id, turnId }
  const result = await (ruling.verdict === 'auto'
    ? work()
    : run.checkpoint(turn, mayWriteAnywhere ? 'all' : paths, work))
  return note ? { ...result, text: `${result.text}\n\n${note}` } : result
}
