import * as z from 'zod'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const readDevServerLogsTool = defineTool({
  name: 'read_dev_server_logs',
  description: "Read the dev server's status and the last `lines` of its log.",
  schema: z.object({ lines: z.int().min(1).optional() }),
  uses: ['workbench'],
  effects: () => [],
  async run({ lines = 100 }, context) {
    const server = await context.workbench.devServer()
    await server.restarted(context.signal)
    const { phase, url, problem, values } = server.status()
    const status = {
      running: `Running at ${url} with ${values === 'stand-ins' ? 'stand-ins for secrets' : 'real values'}.`,
      starting: 'Starting: not listening yet.',
      down: problem?.en,
      failed: problem?.en,
      stopped: 'No dev server is running. Start one with start_dev_server.',
    }[phase]
    return scrubbedResult(context, `${status}\n${server.log.tail(lines)}`.trim())
  },
})
