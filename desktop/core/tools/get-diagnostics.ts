import * as z from 'zod'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const getDiagnosticsTool = defineTool({
  name: 'get_diagnostics',
  description:
    'Get type and linter problems (TypeScript, JavaScript, Python), for the project or one `path`. Use it after editing code.',
  schema: z.object({ path: z.string().optional() }),
  uses: ['workbench'],
  // It runs with the project read-only and no network.
  effects: () => [],
  async run({ path = '.' }, context) {
    const diagnostics = await context.workbench.diagnostics()
    const { text, failed } = await diagnostics.report(path, context.signal)
    return scrubbedResult(context, text, failed)
  },
})
