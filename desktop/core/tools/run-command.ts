import * as z from 'zod'
import { CommandLine } from '../../../shared-schema/sandbox.ts'
import { CLOSING } from '../base/closing.ts'
import { HeadAndTail } from '../base/head-and-tail.ts'
import type { LentSetup } from '../broker/lease.ts'
import type { SandboxExit } from '../sandbox/sandbox.ts'
import { plainStream } from '../secrets/plain-stream.ts'
import { commandEffect } from './commands/effect.ts'
import { LoanReport } from './commands/loan-report.ts'
import { beforeCommand, markerWarnings } from './commands/marker-warnings.ts'
import { standInNote } from './commands/stand-in-note.ts'
import { newlySealedNotes } from './editing/newly-sealed.ts'
import { defineTool } from './tool.ts'

const DEFAULT_SECONDS = 300
const MAX_SECONDS = 3600
/** Past this the output is taken to be endless, and the command is stopped. */
const MAX_OUTPUT = 256 * 1024 * 1024

function describeEnd(
  { ended, exitCode }: SandboxExit,
  seconds: number,
  flooded: boolean,
  signal: AbortSignal,
): string {
  if (flooded) return 'The command was stopped: it printed more than 256 MB.'
  if (ended === 'stopped')
    return signal.reason === CLOSING ? CLOSING.message : 'The user stopped the command.'
  if (ended === 'timeout') {
    return `The command was stopped at its time limit of ${seconds} s. Pass a larger timeoutSeconds, or use start_dev_server for one that stays running.`
  }
  if (ended) return "The command was stopped because a secret file, or git's settings, changed while it ran."
  return exitCode === 0 ? '' : `Exit code ${exitCode ?? 'unknown'}`
}

export const runCommandTool = defineTool({
  name: 'run_command',
  description:
    'Runs a bash command in the project folder, in a sandbox with no input. Dotenv and settings files hold stand-ins in ' +
    'place of secrets, and other sealed files are unreadable. Only the project, $TMPDIR and the home folder can be ' +
    "written; the last two are the sandbox's own, not the user's, and the file tools cannot see them. " +
    'Every process ends with the command, so use start_dev_server or start_process for one that must keep running.',
  schema: z.object({
    command: CommandLine,
    timeoutSeconds: z.number().positive().max(MAX_SECONDS).optional().describe(`Default ${DEFAULT_SECONDS}`),
  }),
  uses: ['secrets', 'sandbox', 'broker', 'files', 'permissions', 'workbench'],
  effects: ({ command }, { permissions }) => commandEffect({ kind: 'command', command }, permissions),

  async run({ command, timeoutSeconds = DEFAULT_SECONDS }, context) {
    const { secrets, sandbox, broker, files, permissions, workbench, ruling, session, signal } = context
    const access = ruling.verdict === 'auto' ? 'look' : ruling.plainGit ? 'git' : 'work'
    if (access === 'work') await workbench.restarted(signal)
    // What git checks out is the user's own work, and calls for no note.
    const before = access === 'work' ? await beforeCommand(files) : undefined
    const scrubbed = new Set<string>()
    // Scrubbed before it is cut, so that no cut leaves half a secret that nothing would recognise.
    const stream = plainStream(secrets.scrubber, (name) => scrubbed.add(name))
    const kept = new HeadAndTail()
    const flood = new AbortController()
    let size = 0
    const start = (lent?: LentSetup) =>
      sandbox.start({
        ...lent,
        command,
        access,
        timeoutMs: Math.ceil(timeoutSeconds * 1000),
        signal: AbortSignal.any([signal, flood.signal]),
        ask: context.ask,
        notify: context.notify,
        onOutput(text) {
          if ((size += text.length) > MAX_OUTPUT) return flood.abort()
          kept.push(stream.push(text))
          context.output(text)
        },
      })
    const loans = new LoanReport()
    const borrower = {
      command,
      sessionId: session.id,
      ask: context.ask,
      onUse: loans.onUse,
      onProblem: loans.onProblem,
    }
    // Git has the loans too, for its hooks: husky's first one runs the tests.
    const running = await (access === 'look' ? start() : broker.serve(borrower, start)).catch(
      (error: unknown) => {
        before?.feed.close()
        throw error
      },
    )
    context.record('hidden', running.hidden)
    const exit = await running.exited
    const written = await before?.feed.take().finally(before.feed.close)
    kept.push(stream.end())
    context.record('scrubbed', [...scrubbed])
    const output = String(kept).trimEnd()
    const parts = [
      output,
      describeEnd(exit, timeoutSeconds, flood.signal.aborted, signal),
      ...exit.notes,
      ...loans.notes(output),
    ]
    const mayRunHooks = access === 'git' && Boolean(exit.exitCode) && /\bcommit\b/.test(command)
    if ((before || mayRunHooks) && !loans.failed) {
      const ran = { command, output, failed: Boolean(exit.exitCode), hidden: running.hidden }
      parts.push((await standInNote(ran, context)) ?? '')
    }
    if (before && written) {
      const paths = await permissions.paths()
      const warnings = await markerWarnings(written, before.at, paths)
      for (const warning of warnings) context.notify(warning)
      parts.push(...newlySealedNotes(before.sensitive, paths.sensitive), ...warnings.map(({ en }) => en))
    }
    return {
      text: parts.filter(Boolean).join('\n\n') || '(no output)',
      view: { kind: 'command', command, exitCode: exit.exitCode, uses: loans.uses },
      failed: exit.exitCode !== 0,
    }
  },
})
