import * as z from 'zod'
import { describeOpen } from '../workbench/browser/actions.ts'
import { checkAddress, servedFile } from '../workbench/browser/address.ts'
import { browserAction, browserOf } from './browser/actions.ts'
import { scrubbedResult } from './scrubbed-result.ts'
import { defineTool } from './tool.ts'

export const browserNavigateTool = defineTool({
  name: 'browser_navigate',
  description: 'Open an http(s) URL in the test browser. Every browser action returns a new snapshot.',
  schema: z.object({ url: z.string().max(8000) }),
  uses: ['host', 'place', 'workbench'],
  effects(args, { host, place }) {
    const url = checkAddress(args.url, host.ownPorts)
    const open = browserAction(describeOpen(url.href))
    const path = servedFile(url, place.root)
    return path ? [open, { kind: 'read', path }] : [open]
  },
  async run({ url }, context) {
    await (await context.workbench.devServer()).restarted(context.signal)
    const browser = await browserOf(context)
    return scrubbedResult(context, await browser.navigate(url, context.signal))
  },
})
