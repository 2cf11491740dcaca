import * as z from 'zod'
import { answer } from './answer.ts'
import { browserAction, browserOf } from './browser-effect.ts'
import { defineTool } from './tool.ts'

const PASTE = /(?:Control|Meta).*\+(?:Key)?V\b|Shift.*\+(?:Insert|Numpad0)|Paste/i

export const browserPressKeyTool = defineTool({
  name: 'browser_press_key',
  description: 'Press a key, such as Enter, Escape or Shift+Tab.',
  schema: z.object({ key: z.string().min(1).max(50) }),
  uses: ['workbench'],
  async effects({ key }, context) {
    if (PASTE.test(key))
      throw new Error("Pasting is refused: the user's clipboard may hold a secret. Use browser_type.")
    const { focused, url } = await browserOf(context)
    const summary = {
      en: `Press ${key} on ${focused ?? 'the page'}`,
      pt: `Pressionar ${key} ${focused ? `em ${focused}` : 'na página'}`,
    }
    return [browserAction(summary, url)]
  },
  async run({ key }, context) {
    const browser = await browserOf(context)
    return answer(context, await browser.press(key, context.signal))
  },
})
