import * as z from 'zod'
import { answer } from './answer.ts'
import { browserOf } from './browser-effect.ts'
import { defineTool } from './tool.ts'

export const browserConsoleTool = defineTool({
  name: 'browser_console',
  description: "Read the page's console, errors and failed requests.",
  schema: z.object({}),
  uses: ['workbench'],
  effects: () => [],
  run: async (_, context) => answer(context, (await browserOf(context)).console()),
})
