import * as z from 'zod'
import { ProcessName } from '../../../shared-schema/dev-server.ts'
import { commandEffect } from './commands/effect.ts'
import { describeProcess } from './commands/process-status.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const startProcessTool = defineTool({
  name: 'start_process',
  description:
    'Start a named command that keeps running beside the dev server, such as an API, a worker or `stripe listen`, with the same stand-ins and loans. Returns once it listens or ends, or after `waitSeconds` (3).',
  schema: z.object({
    name: ProcessName,
    command: z.string().trim().min(1).max(10_000),
    waitSeconds: z.number().min(0).max(600).optional(),
  }),
  uses: ['workbench', 'permissions'],
  effects: ({ command }, { permissions }) =>
    commandEffect({ kind: 'command', command, lasting: true }, permissions),
  async run({ name, command, waitSeconds = 3 }, context) {
    const { workbench, ruling, signal } = context
    const processes = await workbench.processes()
    const started = await processes.start(name, command, ruling.verdict)
    const process = processes.get(name)
    context.record('hidden', process.hidden)
    const status = await process.settled(started ? waitSeconds * 1000 : 0, signal)
    if (signal.aborted && started) await process.stop()
    signal.throwIfAborted()
    const text = `${describeProcess(name, status)}\n${process.log.tail(40, process.logStart)}`
    return scrubbedResult(context, text.trim(), status.phase === 'failed')
  },
})
