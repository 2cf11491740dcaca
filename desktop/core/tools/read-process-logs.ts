import * as z from 'zod'
import { ProcessName } from '../../../shared-schema/dev-server.ts'
import { describeProcess } from './commands/process-status.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const readProcessLogsTool = defineTool({
  name: 'read_process_logs',
  description:
    "Read a background process's status and the last `lines` of its log. With no `name`, list them all.",
  schema: z.object({ name: ProcessName.optional(), lines: z.int().min(1).optional() }),
  uses: ['workbench'],
  effects: () => [],
  async run({ name, lines = 100 }, context) {
    const processes = await context.workbench.processes()
    if (!name) {
      const all = [...processes.all].map(([name, process]) => describeProcess(name, process.status()))
      return { text: all.join('\n') || 'There is no background process.' }
    }
    const process = processes.get(name)
    await process.restarted(context.signal)
    return scrubbedResult(
      context,
      `${describeProcess(name, process.status())}\n${process.log.tail(lines)}`.trim(),
    )
  },
})
