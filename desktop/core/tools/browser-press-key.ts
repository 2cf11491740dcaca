import * as z from 'zod'
import { describePress, Key, refusePaste } from '../workbench/browser/actions.ts'
import { browserAction, browserOf } from './browser/actions.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const browserPressKeyTool = defineTool({
  name: 'browser_press_key',
  description: 'Press a key, such as Enter, Escape or Shift+Tab.',
  schema: z.object({ key: Key }),
  uses: ['workbench'],
  async effects({ key }, context) {
    refusePaste(key)
    const { focused, shownUrl } = await browserOf(context)
    return [browserAction(describePress(key, focused), shownUrl)]
  },
  async run({ key }, context) {
    const browser = await browserOf(context)
    return scrubbedResult(context, await browser.press(key, context.signal))
  },
})
