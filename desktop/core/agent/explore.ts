import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import * as z from 'zod'
import type { SessionEvent } from '../../../shared-schema/session.ts'
import { validEvents } from '../sessions/history.ts'
import { LogFile } from '../sessions/log-file.ts'
import { Transcript } from '../sessions/transcript.ts'
import type { BoundTool, Running } from '../tools/tool.ts'
import type { Run } from './run.ts'

const READING_TOOLS = ['read_file', 'list_directory', 'search_files', 'glob', 'list_env_names', 'run_command']
const MAX_STEPS = 40
const MAX_REPORT_CHARS = 20_000
const READ_ONLY = { autoApproveDiffs: false, approveAll: false, plan: true }

const Task = z.object({
  task: z.string().min(1).max(20_000).describe('The whole question: it sees nothing else'),
})

const ROLE = `# Your role
You are a subagent, and can only read. Answer the question that the main agent gives you. Your last message is
all that it gets: say what you found, with paths and line numbers, and what you could not find.`

function lastReply(events: readonly SessionEvent[]): string {
  const texts = validEvents(events).filter((event) => event.type === 'text')
  return texts.flatMap(({ replyId, text }) => (replyId === texts.at(-1)?.replyId ? [text] : [])).join('')
}

/** A loop of its own, in plan mode. Its prompts, evidence and cost go to the session that started it. */
async function explore(
  parent: Run,
  loop: (run: Run) => Promise<void>,
  callId: string,
  task: string,
  { output }: Running,
) {
  const { session, secrets } = parent
  const id = randomUUID()
  const dir = join(session.dir, 'subagents', id)
  const transcript = new Transcript(new LogFile(dir, { id, project: parent.root }), secrets.scrubber)
  const limit = new AbortController()
  let steps = 0
  transcript.appended.on((event) => {
    if (event.type === 'tool_call') output(`${event.tool} ${JSON.stringify(event.args)}\n`)
    if (event.type === 'evidence') session.transcript.append(event)
    if (event.type !== 'usage') return
    session.transcript.append({ ...event, subagent: true })
    if (++steps > MAX_STEPS) limit.abort()
  })
  const queue = [{ id, text: secrets.scrubber.scrub(task), removed: [] }]
  try {
    await loop({
      ...parent,
      subagent: { callId, role: ROLE },
      tools: parent.tools.copy(READING_TOOLS),
      session: { id: session.id, dir, transcript, mode: READ_ONLY, prompts: session.prompts },
      signal: AbortSignal.any([parent.signal, limit.signal]),
      takeQueued: () => queue.shift(),
      setActivity() {},
    })
  } catch (error) {
    if (!limit.signal.aborted) throw error
  } finally {
    transcript.closeFile()
  }
  const report = lastReply(transcript.events).slice(0, MAX_REPORT_CHARS)
  if (!limit.signal.aborted) return { text: report || 'The subagent gave no report.', failed: !report }
  return {
    text: `The subagent was stopped after ${MAX_STEPS} steps. Ask something narrower.\n${report}`,
    failed: true,
  }
}

export const EXPLORE = {
  name: 'explore',
  description:
    'Gives a question about the project to a read-only subagent, and returns its report, so that a wide search ' +
    'does not fill your context. Several calls in one reply run side by side.',
  schema: Task,
}

export const exploreTool = (parent: Run, loop: (run: Run) => Promise<void>): BoundTool => ({
  ...EXPLORE,
  call: (args, { callId }) => ({
    effects: () => [{ kind: 'read', path: '.' }],
    run: (running) => explore(parent, loop, callId, Task.parse(args).task, running),
  }),
})
