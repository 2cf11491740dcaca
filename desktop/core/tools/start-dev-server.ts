import * as z from 'zod'
import { commandEffect } from './commands/effect.ts'
import { standInNote } from './commands/stand-in-note.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

async function commandFor(given: string | undefined, root: string): Promise<string> {
  return given?.trim() || (await import('../workbench/dev-server/find-script.ts')).findDevCommand(root)
}

export const startDevServerTool = defineTool({
  name: 'start_dev_server',
  description:
    "Start the dev server (by default, package.json's dev script) and return its URL once it is up. It keeps running, with stand-ins for secrets and with what use_credentials has lent.",
  schema: z.object({
    command: z.string().max(10_000).optional(),
    waitSeconds: z.number().min(1).max(600).optional(),
  }),
  uses: ['place', 'workbench', 'permissions', 'files', 'secrets', 'broker'],
  async effects({ command }, { place, permissions }) {
    const line = await commandFor(command, place.root)
    return commandEffect({ kind: 'command', command: line, lasting: true }, permissions)
  },
  async run({ command, waitSeconds = 60 }, context) {
    const { place, workbench, ruling, signal } = context
    const server = await workbench.devServer()
    const line = await commandFor(command, place.root)
    const started = await server.start(line, ruling.verdict)
    context.record('hidden', server.hidden)
    const { phase, url, problem } = await server.settled(waitSeconds * 1000, signal)
    if (signal.aborted && started) await server.stop()
    signal.throwIfAborted()
    const outcome = {
      running: `The dev server is ${started ? 'up' : 'already running'} at ${url}`,
      starting: `The dev server is not listening after ${waitSeconds} seconds. It is still running: read its logs, or stop it.`,
      down: problem?.en,
      failed: problem?.en,
      stopped: 'The dev server was stopped before it was up.',
    }[phase]
    const output = server.log.tail(40, server.logStart)
    const note = await standInNote(
      { command: line, output, failed: phase === 'failed', hidden: server.hidden },
      context,
    )
    return scrubbedResult(
      context,
      [outcome, output, note].filter(Boolean).join('\n').trim(),
      phase !== 'running',
    )
  },
})
