import {
  type AgentContext,
  methods,
  type PermissionOption,
  type ToolCallContent,
} from '@agentclientprotocol/sdk'
import * as z from 'zod'
import type { ApprovalAnswer, EventOf } from '../../../shared-schema/session.ts'
import type { Preview } from '../../../shared-schema/tool-view.ts'
import { codeContent, diffContent, textContent } from './updates.ts'

const Selected = z.object({ outcome: z.object({ outcome: z.literal('selected'), optionId: z.string() }) })

type Choice = PermissionOption & { answer: ApprovalAnswer }

function choicesFor({ grant, asksAuthor, offersKeep }: EventOf<'approval'>): Choice[] {
  const no: Choice = { optionId: 'reject', name: 'No', kind: 'reject_once', answer: { allow: false } }
  const yes: Choice = { optionId: 'allow', name: 'Yes', kind: 'allow_once', answer: { allow: true } }
  // A client that approves everything by itself picks `allow_once`, which must not uncover the file.
  if (asksAuthor) {
    const answer = { allow: true, madeByCommand: true }
    return [
      { ...yes, name: 'Keep it covered' },
      { optionId: 'made', name: 'The command made it', kind: 'allow_always', answer },
      no,
    ]
  }
  if (offersKeep) {
    const answer = { allow: true, keep: true }
    return [
      { ...yes, name: 'Set them aside' },
      { optionId: 'keep', name: 'They are mine: keep them', kind: 'allow_always', answer },
    ]
  }
  const name = `Always allow in this project: ${grant?.join(', ')}`
  const always: Choice = {
    optionId: 'always',
    name,
    kind: 'allow_always',
    answer: { allow: true, always: true },
  }
  return grant?.length ? [yes, always, no] : [yes, no]
}

function describe(root: string, preview: Preview): { title: string; content: ToolCallContent[] } {
  if (preview.kind === 'diff')
    return { title: `Change ${preview.diff.path}`, content: diffContent(root, preview.diff) }
  if (preview.kind === 'command') return { title: preview.command, content: [codeContent(preview.command)] }
  return { title: preview.summary.en, content: preview.detail ? [codeContent(preview.detail)] : [] }
}

/** Any reply but one of the choices offered is a no. */
export async function askEditor(
  client: AgentContext,
  { sessionId, root }: { sessionId: string; root: string },
  approval: EventOf<'approval'>,
): Promise<ApprovalAnswer> {
  const choices = choicesFor(approval)
  const { title, content } = describe(root, approval.preview)
  if (approval.verdict !== 'diff') content.push(textContent(approval.reason.en))
  const reply = await client
    .request(methods.client.session.requestPermission, {
      sessionId,
      toolCall: { toolCallId: approval.callId, title, content },
      options: choices.map(({ optionId, name, kind }) => ({ optionId, name, kind })),
    })
    .catch(() => undefined)
  const chosen = Selected.safeParse(reply).data?.outcome.optionId
  return choices.find(({ optionId }) => optionId === chosen)?.answer ?? { allow: false }
}
