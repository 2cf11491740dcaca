import * as z from 'zod'
import { browserOf } from './browser/actions.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const browserConsoleTool = defineTool({
  name: 'browser_console',
  description: "Read the page's console, errors and failed requests.",
  schema: z.object({}),
  uses: ['workbench'],
  effects: () => [],
  run: async (_, context) => scrubbedResult(context, (await browserOf(context)).console()),
})
