import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { saveImage } from '../files/images/store.ts'
import { browserOf } from './browser/actions.ts'
import { defineTool } from './tool.ts'

export const browserScreenshotTool = defineTool({
  name: 'browser_screenshot',
  description:
    'Take a screenshot of the page for the user. You get it too, unless a real value could be on it.',
  schema: z.object({ fullPage: z.boolean().optional() }),
  uses: ['workbench', 'secrets'],
  effects: () => [],
  async run({ fullPage = false }, context) {
    const browser = await browserOf(context)
    await context.secrets.refresh()
    const { image, withheld } = await browser.screenshot(fullPage, context.signal)
    const file = `${randomUUID()}.png`
    await mkdir(context.session.dir, { recursive: true, mode: 0o700 })
    await writeFile(join(context.session.dir, file), image, { mode: 0o600 })
    const view = { kind: 'screenshot', file, url: browser.url ?? '', withheld } as const
    if (withheld)
      return { text: `Only the user was shown the screenshot. ${withheld.en} Use browser_snapshot.`, view }
    const copy = await saveImage(context.session.dir, image)
    return {
      text: 'The user was shown this screenshot too.',
      images: [copy.file],
      view: { ...view, shared: true },
    }
  },
})
