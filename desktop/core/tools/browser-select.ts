import * as z from 'zod'
import { answer } from './answer.ts'
import { browserOf, elementAction, Ref } from './browser-effect.ts'
import { defineTool } from './tool.ts'

export const browserSelectTool = defineTool({
  name: 'browser_select',
  description: 'Choose an option of a <select> by its label or value.',
  schema: z.object({ ref: Ref, option: z.string().max(1000) }),
  uses: ['workbench'],
  effects: ({ ref, option }, context) =>
    elementAction(context, ref, ({ en, pt }) => ({
      en: `Choose ${JSON.stringify(option)} in ${en}`,
      pt: `Escolher ${JSON.stringify(option)} em ${pt}`,
    })),
  async run({ ref, option }, context) {
    const { signal } = context
    const browser = await browserOf(context)
    return answer(
      context,
      await browser.act(ref, signal, (element) => element.selectOption(option, { signal })),
    )
  },
})
