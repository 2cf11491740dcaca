// A session's events, which are already scrubbed, in the protocol's terms.
import { resolve } from 'node:path'
import type { SessionUpdate, ToolCallContent, ToolKind } from '@agentclientprotocol/sdk'
import type { EventOf, SessionEvent } from '../../../shared-schema/session.ts'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import { fenced } from '../../core/base/fenced.ts'

const MAX_TITLE = 200

const KINDS: [RegExp, ToolKind][] = [
  [/^mcp__/, 'other'],
  [/^(write|create|edit)_file$/, 'edit'],
  [/^delete_file$/, 'delete'],
  [/^move_file$/, 'move'],
  [/^(search_files|glob|explore)$/, 'search'],
  [/^(read_|list_|get_)/, 'read'],
  [/^(run_command|start_|stop_|git_remote)/, 'execute'],
  [/^(fetch_url|browser_)/, 'fetch'],
  [/^update_todos$/, 'think'],
]

export const textContent = (text: string): ToolCallContent => ({
  type: 'content',
  content: { type: 'text', text },
})

/** As code, so that an editor renders none of it as Markdown. */
export const codeContent = (text: string): ToolCallContent => textContent(fenced(text))

export const agentSays = (text: string): SessionUpdate => ({
  sessionUpdate: 'agent_message_chunk',
  content: { type: 'text', text },
})

export function diffContent(root: string, { path, change, hunks }: FileDiff): ToolCallContent[] {
  const side = (lines: string[], other: string) =>
    lines.flatMap((line) => (line.startsWith(other) ? [] : [`${line.slice(1)}\n`])).join('')
  return hunks.map(({ lines }) => ({
    type: 'diff',
    path: resolve(root, path),
    oldText: change === 'created' ? null : side(lines, '+'),
    newText: side(lines, '-'),
  }))
}

function started(root: string, { callId, tool, args }: EventOf<'tool_call'>): SessionUpdate {
  const { path, command, pattern, url, from, task } = Object(args) as Record<string, unknown>
  const subject = [command, pattern, path, url, from, task].find((value) => typeof value === 'string') ?? ''
  return {
    sessionUpdate: 'tool_call',
    toolCallId: callId,
    title: `${tool} ${subject}`.trim().split('\n')[0]!.slice(0, MAX_TITLE),
    kind: KINDS.find(([names]) => names.test(tool))?.[1] ?? 'other',
    status: 'pending',
    rawInput: args,
    locations: typeof path === 'string' ? [{ path: resolve(root, path) }] : [],
  }
}

function ended(root: string, { callId, status, text, view }: EventOf<'tool_result'>): SessionUpdate[] {
  const content = view?.kind === 'diff' ? diffContent(root, view.diff) : [codeContent(text)]
  const updates: SessionUpdate[] = [
    {
      sessionUpdate: 'tool_call_update',
      toolCallId: callId,
      status: status === 'ok' ? 'completed' : 'failed',
      content,
    },
  ]
  if (view?.kind !== 'todos') return updates
  return [
    ...updates,
    { sessionUpdate: 'plan', entries: view.todos.map((todo) => ({ ...todo, priority: 'medium' })) },
  ]
}

export function updatesFor(root: string, event: SessionEvent): SessionUpdate[] {
  switch (event.type) {
    case 'text':
      return [agentSays(event.text)]
    case 'reasoning':
      return event.text
        ? [{ sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: event.text } }]
        : []
    case 'tool_call':
      return [started(root, event)]
    case 'tool_result':
      return ended(root, event)
    case 'user':
      return event.removed.length
        ? [agentSays(`Cofre kept ${event.removed.join(', ')} from the model.\n\n`)]
        : []
    case 'notice':
      return [agentSays(`\n\n${event.message.en}\n\n`)]
    case 'retry':
      return [agentSays(`\n\n${event.reason.en} Trying again.\n\n`)]
    case 'usage':
      return event.subagent
        ? []
        : [{ sessionUpdate: 'usage_update', used: event.input + event.output, size: event.contextWindow }]
    case 'title':
      return [{ sessionUpdate: 'session_info_update', title: event.title }]
    default:
      return []
  }
}
