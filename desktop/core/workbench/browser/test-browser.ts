import type { Browser, BrowserContext, Locator, Page } from 'playwright-core'
import { messageOf } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { clip } from '../line-buffer.ts'
import { checkAddress, OWN_ADDRESS, portOf } from './address.ts'
import { launchBrowser } from './launch.ts'
import { PageLog } from './page-log.ts'
import { settle } from './settle.ts'
import { type Snapshot, snapshotText, takeSnapshot } from './snapshot.ts'

const OBSTACLES =
  /element is not (?:visible|enabled|editable|stable)|intercepts pointer events|did not find some options/

/** Playwright's messages quote the page in cut pieces, which the scrubber would miss: keep only the cause. */
function plainError(error: unknown): Error {
  const message = messageOf(error)
  const cause = (message.split('\n')[0] ?? '').replace(/^\w+\.\w+: (?:Error: )?/, '').replace(/<.*….*/, '')
  if (/no usable sandbox|sandboxing failed/i.test(message)) {
    return new Error(
      'The browser cannot start its own sandbox here. Ask the user to install it from a system package.',
    )
  }
  const obstacle = OBSTACLES.exec(message)?.[0].replace(/^intercepts/, 'another element intercepts')
  return new Error(obstacle ? `${cause} Cause: ${obstacle}.` : cause)
}

/** One session's browser for `/te2e`. Whatever it returns has been scrubbed. */
export class TestBrowser {
  readonly #host: Host
  readonly #root: string
  readonly #scrubber: Scrubber
  readonly #log: PageLog
  #open: { browser: Browser; context: BrowserContext; closedPorts: number[] } | undefined
  #shown: Snapshot | undefined
  #refusedOwn = false

  constructor(host: Host, root: string, scrubber: Scrubber) {
    this.#host = host
    this.#root = root
    this.#scrubber = scrubber
    this.#log = new PageLog(scrubber)
  }

  /** The role and name that a ref had in the last snapshot. */
  element(ref: string): string | undefined {
    return this.#shown?.elements.get(ref)
  }

  get focused(): string | undefined {
    return this.#shown?.focused
  }

  get url(): string | undefined {
    const url = this.#open?.context.pages().at(-1)?.url()
    return url && clip(this.#scrubber.scrub(url), 500)
  }

  async navigate(address: string, signal: AbortSignal): Promise<string> {
    const url = checkAddress(address, this.#host.ownPorts)
    if (!this.#usable()) await this.#launch()
    const [first, ...popups] = this.#open?.context.pages() ?? []
    await Promise.all(popups.map((popup) => popup.close()))
    if (!first) await this.#open?.context.newPage()
    let status = 0
    const text = await this.#perform(signal, async (page) => {
      status = (await page.goto(url.href, { signal, timeout: 60_000 }))?.status() ?? 0
    })
    return status >= 400 ? `HTTP status ${status}\n${text}` : text
  }

  /** Acts on an element, if it is still what the prompt named. */
  act(ref: string, signal: AbortSignal, action: (element: Locator) => Promise<unknown>): Promise<string> {
    return this.#perform(signal, async (page) => {
      const named = this.element(ref)
      if (!named) throw new Error(`The last snapshot has no ref ${ref}. Take one with browser_snapshot.`)
      if ((await takeSnapshot(page, this.#scrubber, signal)).elements.get(ref) !== named) {
        throw new Error(`${named} has changed or gone since the last snapshot. Take another.`)
      }
      await action(page.getByRef(ref))
    })
  }

  press(key: string, signal: AbortSignal): Promise<string> {
    return this.#perform(signal, async (page) => {
      if ((await takeSnapshot(page, this.#scrubber, signal)).focused !== this.focused) {
        throw new Error('The focus has moved since the last snapshot. Take another.')
      }
      await page.keyboard.press(key)
    })
  }

  async snapshot(signal: AbortSignal, from?: number): Promise<string> {
    const page = this.#page()
    try {
      // The browser's own error page is no part of the app, and its buttons lead into the browser's settings.
      const loaded = /^(?:https?|about|blob):/.test(page.url())
      this.#shown = loaded ? await takeSnapshot(page, this.#scrubber, signal) : undefined
      const news = [
        ...this.#log.news(),
        ...(this.#refusedOwn ? [`A request was refused. ${OWN_ADDRESS}`] : []),
      ]
      this.#refusedOwn = false
      if (!this.#shown)
        return ['The page could not be loaded. Go on with browser_navigate.', ...news].join('\n')
      const title = clip(this.#scrubber.scrub(await page.title()), 200)
      return [`URL: ${this.url}`, `Title: ${title}`, ...news, snapshotText(this.#shown, from)].join('\n')
    } catch (error) {
      throw plainError(error)
    }
  }

  console(): string {
    this.#page()
    this.#log.news()
    return this.#log.lines.tail(200) || 'The console is empty.'
  }

  screenshot(fullPage: boolean, signal: AbortSignal): Promise<Buffer> {
    return this.#page()
      .screenshot({ type: 'png', fullPage, signal })
      .catch((error) => Promise.reject(plainError(error)))
  }

  async close(): Promise<void> {
    const browser = this.#open?.browser
    this.#open = this.#shown = undefined
    await browser?.close()
  }

  /** A browser is told of Cofre's ports as it starts, so one that predates a port is not used again. */
  #usable(): boolean {
    const open = this.#open
    return (
      !!open?.browser.isConnected() &&
      [...this.#host.ownPorts].every((port) => open.closedPorts.includes(port))
    )
  }

  async #launch(): Promise<void> {
    await this.close()
    const closedPorts = [...this.#host.ownPorts]
    const browser = await launchBrowser(this.#host, this.#root, closedPorts).catch((error) =>
      Promise.reject(plainError(error)),
    )
    const context = await browser.newContext({
      acceptDownloads: false,
      viewport: { width: 1280, height: 800 },
    })
    context.setDefaultTimeout(10_000)
    context.on('page', (page) => this.#log.watch(page))
    context.on('requestfailed', (request) => {
      const url = URL.parse(request.url())
      if (url && closedPorts.includes(portOf(url))) this.#refusedOwn = true
    })
    this.#open = { browser, context, closedPorts }
  }

  /** The newest tab, as a user would see it: a popup while it is open, then its opener again. */
  #page(): Page {
    const page = this.#usable() && this.#open?.context.pages().at(-1)
    if (!page) throw new Error('No page is open. Open one with browser_navigate.')
    return page
  }

  async #perform(signal: AbortSignal, action: (page: Page) => Promise<unknown>): Promise<string> {
    const page = this.#page()
    try {
      await settle(page.context(), signal, () => action(page))
    } catch (error) {
      const unreachable = messageOf(error).includes('net::')
      // The browser's error page comes a moment later, and would interrupt the next navigation.
      if (unreachable) await page.waitForEvent('framenavigated', { timeout: 2000 }).catch(() => {})
      const refused = unreachable && this.#refusedOwn
      this.#refusedOwn = false
      throw refused ? new Error(OWN_ADDRESS) : plainError(error)
    }
    return this.snapshot(signal)
  }
}
