import * as z from 'zod'
import { answer } from './answer.ts'
import { browserOf, elementAction, Ref } from './browser-effect.ts'
import { defineTool } from './tool.ts'

export const browserTypeTool = defineTool({
  name: 'browser_type',
  description: "Replace a field's text. `submit` then presses Enter.",
  schema: z.object({ ref: Ref, text: z.string().max(10_000), submit: z.boolean().optional() }),
  uses: ['workbench'],
  effects: ({ ref, text, submit }, context) =>
    elementAction(context, ref, ({ en, pt }) => ({
      en: `Type ${JSON.stringify(text)} into ${en}${submit ? ' and press Enter' : ''}`,
      pt: `Digitar ${JSON.stringify(text)} em ${pt}${submit ? ' e pressionar Enter' : ''}`,
    })),
  async run({ ref, text, submit }, context) {
    const { signal } = context
    const browser = await browserOf(context)
    const page = await browser.act(ref, signal, async (element) => {
      await element.fill(text, { signal })
      if (submit) await element.press('Enter', { signal })
    })
    return answer(context, page)
  },
})
