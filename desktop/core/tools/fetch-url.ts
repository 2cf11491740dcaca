import * as z from 'zod'
import type { Effect } from '../permissions/effects.ts'
import { servedFile } from '../workbench/browser/address.ts'
import { defineTool, type ToolContext } from './tool.ts'

const MAX_CHARS = 40_000

function effectsOf(url: URL, isPrivate: boolean, { place }: ToolContext<'place'>): Effect[] {
  const action = { kind: 'action', detail: url.href, reach: 'reads' } as const
  if (!isPrivate) {
    const reason = {
      en: 'The site learns each address that is fetched. Yes allows this host for the rest of the session.',
      pt: 'O site fica sabendo de cada endereço buscado. Sim libera este host até o fim da sessão.',
    }
    const summary = { en: `Fetch pages from ${url.host}`, pt: `Buscar páginas em ${url.host}` }
    return [{ ...action, verdict: 'ask', summary, reason, askOnce: true }]
  }
  const reason = {
    en: 'This address is on this computer or a private network, where services often trust whoever asks.',
    pt: 'Este endereço fica neste computador ou em uma rede privada, onde serviços costumam confiar em quem pede.',
  }
  const summary = { en: `Fetch ${url.href}`, pt: `Buscar ${url.href}` }
  // A dev server serves the project's files, sealed ones too, under any name or address of this computer.
  const path = servedFile(new URL(`http://localhost${url.pathname}`), place.root)
  return [
    { ...action, verdict: 'forced', summary, reason },
    ...(path ? [{ kind: 'read' as const, path }] : []),
  ]
}

export const fetchUrlTool = defineTool({
  name: 'fetch_url',
  description: `Reads a web page as Markdown, ${MAX_CHARS} characters at a time. It sends no credential and runs no script.`,
  schema: z.object({
    url: z.string().max(4000),
    offset: z.number().int().min(0).optional().describe('The character to start at'),
  }),
  uses: ['host', 'place', 'secrets'],

  async effects(args, context) {
    if (!context.host.settings.read().network) throw new Error('The user has turned the network off.')
    const { parseAddress, looksPrivate } = await import('../workbench/web/address.ts')
    const url = parseAddress(args.url)
    return effectsOf(url, looksPrivate(url), context)
  },

  async run({ url, offset = 0 }, context) {
    const { host, secrets, signal } = context
    const { parseAddress } = await import('../workbench/web/address.ts')
    const { download } = await import('../workbench/web/download.ts')
    const page = await download(parseAddress(url), {
      env: host.env,
      signal,
      async admit(next, isPrivate) {
        // The read first, so that a sealed file is refused before the user is asked about the address.
        for (const effect of effectsOf(next, isPrivate, context).reverse()) await context.require(effect)
      },
    })
    // Scrubbed as it came, and again as Markdown, where entities are decoded: both before the cut.
    const found: string[] = []
    const scrub = (text: string) => secrets.scrubber.scrub(text, (name) => found.push(name))
    let text = scrub(page.text)
    if (page.isHtml) text = scrub((await import('../workbench/web/markdown.ts')).toMarkdown(text, page.url))
    context.record('scrubbed', found)
    const end = offset + MAX_CHARS
    const more =
      end < text.length
        ? `\n\n[Characters ${offset}-${end} of ${text.length}. Go on with offset ${end}.]`
        : ''
    const body = text.slice(offset, end).toWellFormed() || '(no text)'
    return { text: `${page.url.href} (HTTP ${page.status})\n\n${body}${more}`, failed: page.status >= 400 }
  },
})
