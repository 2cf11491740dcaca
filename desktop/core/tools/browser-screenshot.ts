import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { browserOf } from './browser-effect.ts'
import { defineTool } from './tool.ts'

export const browserScreenshotTool = defineTool({
  name: 'browser_screenshot',
  description: 'Show the user a screenshot of the page. You will not see it.',
  schema: z.object({ fullPage: z.boolean().optional() }),
  uses: ['workbench'],
  effects: () => [],
  async run({ fullPage = false }, context) {
    const browser = await browserOf(context)
    const image = await browser.screenshot(fullPage, context.signal)
    const file = `${randomUUID()}.png`
    await mkdir(context.session.dir, { recursive: true, mode: 0o700 })
    await writeFile(join(context.session.dir, file), image, { mode: 0o600 })
    // Pixels cannot be scrubbed, so the image is only in the view.
    return {
      text: 'The user was shown a screenshot.',
      view: { kind: 'screenshot', file, url: browser.url ?? '' },
    }
  },
})
