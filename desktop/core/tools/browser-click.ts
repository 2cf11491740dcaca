import * as z from 'zod'
import { answer } from './answer.ts'
import { browserOf, elementAction, Ref } from './browser-effect.ts'
import { defineTool } from './tool.ts'

export const browserClickTool = defineTool({
  name: 'browser_click',
  description: 'Click an element.',
  schema: z.object({ ref: Ref }),
  uses: ['workbench'],
  effects: ({ ref }, context) =>
    elementAction(context, ref, ({ en, pt }) => ({ en: `Click ${en}`, pt: `Clicar em ${pt}` })),
  async run({ ref }, context) {
    const { signal } = context
    const browser = await browserOf(context)
    return answer(context, await browser.act(ref, signal, (element) => element.click({ signal })))
  },
})
