import type { EventOf } from '../../../shared-schema/session.ts'
import { CLOSING } from '../base/closing.ts'
import { CofreError, messageOf } from '../base/errors.ts'
import type { ToolCall } from '../models/model.ts'
import { Declined, Refused } from '../permissions/gate.ts'
import { TakenOver } from '../sessions/prompts.ts'
import { describeUserCommand } from '../sessions/user-command.ts'
import { notYetSent } from './instructions/agents-md.ts'
import type { Run } from './run.ts'

export type Outcome = Pick<EventOf<'tool_result'>, 'status' | 'text' | 'images' | 'view' | 'sealedSource'> & {
  /** The `AGENTS.md` texts of the folders that the call read or wrote in. */
  instructions?: string[]
}

function outcomeOfUserCommand(ran: EventOf<'user_command'>): Outcome {
  const { command, exitCode } = ran
  const status = exitCode === null ? 'stopped' : exitCode ? 'error' : 'ok'
  return { status, text: describeUserCommand(ran), view: { kind: 'command', command, exitCode } }
}

function outcomeOfError(error: unknown, { signal }: Run): Outcome | Promise<Outcome> {
  if (error instanceof TakenOver) return error.ended.then(outcomeOfUserCommand)
  if (signal.reason === CLOSING) return { status: 'stopped', text: CLOSING.message }
  if (signal.reason instanceof CofreError) return { status: 'stopped', text: signal.reason.message }
  if (signal.aborted) return { status: 'stopped', text: 'The user stopped this call before it ended.' }
  if (error instanceof Refused)
    return { status: 'refused', text: `Refused: ${error.message}`, sealedSource: error.sealedSource }
  return { status: error instanceof Declined ? 'declined' : 'error', text: messageOf(error) }
}

/** Appends the call's result to the transcript, also if `working` fails. Resolves to its text. */
export async function recordResult(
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
    return outcomeOfError(error, run)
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
  const text = [result.text, ...notYetSent(instructions, transcript.events)].join('\n\n')
  transcript.append({ type: 'tool_result', callId, tool, ...result, text })
  return outcome.text
}

/** What the evidence calls a refused call: its file or command, where it has one. */
function subjectOf(tool: string, args: unknown): string {
  const { path, from, command } = args as Record<string, unknown>
  const subject = path ?? from ?? command
  return typeof subject === 'string' ? subject : tool
}
