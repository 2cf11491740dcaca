import type { Browser, BrowserContext, Page } from 'playwright-core'
import type { Localized } from '../../../../shared-schema/text.ts'
import { messageOf } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { clip } from '../clip.ts'
import { ActionLog } from './action-log.ts'
import { applyAction, describeAction, describeOpen, describePress, type ElementAction } from './actions.ts'
import { checkAddress, OWN_ADDRESS, portOf } from './address.ts'
import { plainError } from './errors.ts'
import { Exposure, type PortCheck, USER_PASSWORD } from './exposure.ts'
import { launchBrowser } from './launch.ts'
import { PageLog } from './page-log.ts'
import { settle } from './settle.ts'
import { type Snapshot, snapshotText, takeSnapshot } from './snapshot.ts'

const OTHER_PAGE = 'The browser has gone to another page since the snapshot that the user was asked about.'

/** One session's browser for `/te2e`. Whatever text it returns has been scrubbed. */
export class TestBrowser {
  readonly actionLog: ActionLog
  readonly #host: Host
  readonly #root: string
  readonly #scrubber: Scrubber
  readonly #checkPort: PortCheck
  readonly #log: PageLog
  /** The texts that the agent has typed. */
  readonly #typed = new Set<string>()
  #open: { browser: Browser; context: BrowserContext; closedPorts: number[]; exposure: Exposure } | undefined
  #shown: Snapshot | undefined
  #refusedOwn = false

  constructor(host: Host, root: string, scrubber: Scrubber, checkPort: PortCheck) {
    this.#checkPort = checkPort
    this.#host = host
    this.#root = root
    this.#scrubber = scrubber
    this.#log = new PageLog(scrubber)
    this.actionLog = new ActionLog((text) => scrubber.scrub(text))
  }

  /** The role and name that a ref had in the last snapshot. */
  element(ref: string): string | undefined {
    return this.#shown?.elements.get(ref)
  }

  requireElement(ref: string): string {
    const named = this.element(ref)
    if (!named) throw new Error(`The last snapshot has no ref ${ref}. Take one with browser_snapshot.`)
    return named
  }

  get focused(): string | undefined {
    return this.#shown?.focused
  }

  get url(): string | undefined {
    return this.#cleanUrl(this.#open?.context.pages().at(-1)?.url())
  }

  /** The page of the last snapshot: the only one that an action may land on. */
  get shownUrl(): string | undefined {
    return this.#cleanUrl(this.#shown?.url)
  }

  async navigate(address: string, signal: AbortSignal): Promise<string> {
    const url = checkAddress(address, this.#host.ownPorts)
    if (!this.#usable()) await this.#launch()
    const [first, ...popups] = this.#open?.context.pages() ?? []
    await Promise.all(popups.map((popup) => popup.close()))
    if (!first) await this.#open?.context.newPage()
    let status = 0
    await this.#perform(describeOpen(url.href), signal, async (page) => {
      status = (await page.goto(url.href, { signal, timeout: 60_000 }))?.status() ?? 0
    })
    this.actionLog.opened = true
    const text = await this.snapshot(signal)
    return status >= 400 ? `HTTP status ${status}\n${text}` : text
  }

  /** Does each action while its page and its element are still what the prompt named. If none is done, it throws. */
  async act(actions: ElementAction[], signal: AbortSignal): Promise<{ text: string; finished: boolean }> {
    const page = this.#page()
    let reloaded = false
    const onLoad = () => (reloaded = true)
    page.on('domcontentloaded', onLoad)
    let done = 0
    try {
      for (const action of actions) {
        const named = this.requireElement(action.ref)
        if (this.#page() !== page || reloaded) throw new Error(OTHER_PAGE)
        if ((await this.#lookAgain(signal)).elements.get(action.ref) !== named)
          throw new Error(`${named} has changed or gone since the last snapshot. Take another.`)
        if (action.action === 'type') this.#typed.add(action.text)
        await this.#perform(describeAction(action, named), signal, () =>
          applyAction(action, page.getByRef(action.ref), signal),
        )
        done++
      }
    } catch (error) {
      if (done === 0 || signal.aborted) throw error
      const stopped = `Only ${done} of ${actions.length} actions were done. ${messageOf(error)}`
      return { text: await this.snapshot(signal, 1, [stopped]), finished: false }
    } finally {
      page.off('domcontentloaded', onLoad)
    }
    return { text: await this.snapshot(signal), finished: true }
  }

  async press(key: string, signal: AbortSignal): Promise<string> {
    if ((await this.#lookAgain(signal)).focused !== this.focused)
      throw new Error('The focus has moved since the last snapshot. Take another.')
    await this.#perform(describePress(key, this.focused), signal, (page) => page.keyboard.press(key))
    return this.snapshot(signal)
  }

  async snapshot(signal: AbortSignal, from?: number, notes: string[] = []): Promise<string> {
    const page = this.#page()
    try {
      // The browser's own error page is no part of the app, and its buttons lead into the browser's settings.
      const loaded = /^(?:https?|about|blob):/.test(page.url())
      this.#shown = loaded ? await takeSnapshot(page, this.#scrubber, this.#typed, signal) : undefined
      const notices = [
        ...this.actionLog.takeNotices(),
        ...notes,
        ...this.#log.takeNotices(),
        ...(this.#refusedOwn ? [`A request was refused. ${OWN_ADDRESS}`] : []),
      ]
      this.#refusedOwn = false
      if (!this.#shown)
        return ['The page could not be loaded. Go on with browser_navigate.', ...notices].join('\n')
      const title = clip(this.#scrubber.scrub(await page.title()), 200)
      return [`URL: ${this.url}`, `Title: ${title}`, ...notices, snapshotText(this.#shown, from)].join('\n')
    } catch (error) {
      throw plainError(error)
    }
  }

  console(): string {
    this.#page()
    this.#log.takeNotices()
    return this.#log.lines.tail(200) || 'The console is empty.'
  }

  /** `withheld` says why the image is not for the model. */
  async screenshot(fullPage: boolean, signal: AbortSignal): Promise<{ image: Buffer; withheld?: Localized }> {
    const page = this.#page()
    const { exposure } = this.#open!
    try {
      // The page can change while it is drawn.
      const before = await exposure.of(page, signal)
      const image = await page.screenshot({ type: 'png', fullPage, signal })
      const withheld = before ?? (await exposure.of(page, signal))
      if (withheld) return { image, withheld }
      const { hasUserPassword } = await takeSnapshot(page, this.#scrubber, this.#typed, signal)
      return { image, withheld: hasUserPassword ? USER_PASSWORD : undefined }
    } catch (error) {
      throw plainError(error)
    }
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
    this.#open = {
      browser,
      context,
      closedPorts,
      exposure: new Exposure(context, this.#checkPort, this.#scrubber),
    }
  }

  /** The newest tab, as a user would see it: a popup while it is open, then its opener again. */
  #page(): Page {
    const page = this.#usable() && this.#open?.context.pages().at(-1)
    if (!page) throw new Error('No page is open. Open one with browser_navigate.')
    return page
  }

  #cleanUrl(url: string | undefined): string | undefined {
    return url && clip(this.#scrubber.scrub(url), 500)
  }

  /** The page as it is now, if it is still the one of the last snapshot. */
  async #lookAgain(signal: AbortSignal): Promise<Snapshot> {
    const now = await takeSnapshot(this.#page(), this.#scrubber, this.#typed, signal).catch((error) =>
      Promise.reject(plainError(error)),
    )
    if (now.url !== this.#shown?.url) throw new Error(OTHER_PAGE)
    return now
  }

  async #perform(
    summary: Localized,
    signal: AbortSignal,
    action: (page: Page) => Promise<unknown>,
  ): Promise<void> {
    const page = this.#page()
    try {
      await this.actionLog.record(summary, () => settle(page.context(), signal, () => action(page)))
    } catch (error) {
      const unreachable = messageOf(error).includes('net::')
      // The browser's error page comes a moment later, and would interrupt the next navigation.
      if (unreachable) await page.waitForEvent('framenavigated', { timeout: 2000 }).catch(() => {})
      const refused = unreachable && this.#refusedOwn
      this.#refusedOwn = false
      throw refused ? new Error(OWN_ADDRESS) : plainError(error)
    }
  }
}
