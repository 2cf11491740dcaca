// Pixels cannot be scrubbed, so the model gets a screenshot only while nothing in the browser can be a real value.
import { setTimeout as sleep } from 'node:timers/promises'
import type { BrowserContext, Page, Response } from 'playwright-core'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { portOf } from './address.ts'

/** Why what this port of the machine serves may hold a real value. Undefined if it has only stand-ins. */
export type PortCheck = (port: number) => Localized | undefined

const LOCAL = ['localhost', '127.0.0.1', '[::1]']
/** A page makes these itself, from what it already has. */
const OWN_SCHEMES = ['about:', 'blob:', 'data:', 'chrome-error:']

const READ_MS = 20_000

const otherSite = (site: string): Localized => ({
  en: `This browser has loaded content from ${site}, which may hold real values.`,
  pt: `Este navegador carregou conteúdo de ${site}, que pode conter valores reais.`,
})
const UNREAD = {
  en: 'The page is too busy to be searched for secrets.',
  pt: 'A página está ocupada demais para a busca de segredos.',
}
export const USER_PASSWORD = {
  en: 'The page holds a password that the agent did not type.',
  pt: 'A página contém uma senha que o agente não digitou.',
}
const ON_THE_PAGE = { en: 'The page holds a secret value.', pt: 'A página contém um valor secreto.' }

/** Notes where a browser gets its content. One doubtful source counts until it closes: pages keep data in storage. */
export class Exposure {
  #reason: Localized | undefined
  readonly #checkPort: PortCheck
  readonly #scrubber: Scrubber

  constructor(context: BrowserContext, checkPort: PortCheck, scrubber: Scrubber) {
    this.#checkPort = checkPort
    this.#scrubber = scrubber
    context.on('response', (response) => isPublicStyle(response) || this.#note(response.url()))
    context.on('page', (page) =>
      page.on('websocket', (socket) => socket.on('framereceived', () => this.#note(socket.url()))),
    )
  }

  /** Why a screenshot of the page, as it is now, is not for the model. */
  async of(page: Page, signal: AbortSignal): Promise<Localized | undefined> {
    // The browser's own pages, which the user can open by hand, make no request.
    for (const frame of page.frames()) if (!/^(?:http|$)/.test(frame.url())) this.#note(frame.url())
    if (this.#reason) return this.#reason
    // A server with stand-ins can still pass on a real value: from a database, or another server that it proxies.
    const texts = await Promise.race([textsOf(page), sleep(READ_MS, undefined, { signal, ref: false })])
    if (!texts) return UNREAD
    return this.#reason ?? (texts.some((text) => this.#scrubber.find(text).length) ? ON_THE_PAGE : undefined)
  }

  #note(address: string): void {
    const url = URL.parse(address)
    if (this.#reason || (url && OWN_SCHEMES.includes(url.protocol))) return
    this.#reason =
      url && LOCAL.includes(url.hostname) ? this.#checkPort(portOf(url)) : otherSite(url?.host || address)
  }
}

/** A web font or a style sheet from a CDN, in a profile that has signed in nowhere. */
function isPublicStyle(response: Response): boolean {
  const { protocol, hostname } = new URL(response.url())
  const isStyle = ['font', 'stylesheet'].includes(response.request().resourceType())
  return isStyle && protocol === 'https:' && !LOCAL.includes(hostname)
}

/** Every string in the page: text, attributes and field values, in frames and shadow trees too. */
async function textsOf(page: Page): Promise<string[]> {
  const context = page.context()
  // Only a frame in another process has a session of its own. The page's covers the rest.
  const ofFrames = page
    .frames()
    .slice(1)
    .map((frame) => context.newCDPSession(frame).catch(() => undefined))
  const sessions = await Promise.all([context.newCDPSession(page), ...ofFrames])
  const texts = sessions
    .filter((session) => session !== undefined)
    .map(async (session) => {
      const { strings, documents } = await session.send('DOMSnapshot.captureSnapshot', { computedStyles: [] })
      await session.detach()
      // As it is drawn, a value can be split over several elements.
      const drawn = documents.map(({ layout }) => layout.text.map((at) => strings[at] ?? '').join(''))
      return [...drawn, strings.join('\n')]
    })
  return (await Promise.all(texts)).flat()
}
