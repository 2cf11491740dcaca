import * as z from 'zod'
import { browserOf } from './browser/actions.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const browserSnapshotTool = defineTool({
  name: 'browser_snapshot',
  description: "Read the page's accessibility tree, with refs. `from` is a line to start at.",
  schema: z.object({ from: z.int().min(1).optional() }),
  uses: ['workbench'],
  effects: () => [],
  async run({ from }, context) {
    const browser = await browserOf(context)
    return scrubbedResult(context, await browser.snapshot(context.signal, from))
  },
})
