import type { Host, Place } from '../base/host.ts'
import type { TestBrowser } from './browser/test-browser.ts'
import type { DevServer } from './dev-server/dev-server.ts'
import type { Diagnostics } from './diagnostics/diagnostics.ts'
import type { WorkbenchParts } from './parts.ts'

/** How long an idle session keeps its browser, so that "go on" finds the page as it was. */
const BROWSER_IDLE_MS = 10 * 60_000

/** What stays alive between a project's tool calls: its dev server, diagnostics and test browser. */
export class Workbench {
  readonly #host: Host
  readonly #place: Place
  readonly #parts: WorkbenchParts
  readonly #browsers = new Map<string, { browser: Promise<TestBrowser>; idle?: NodeJS.Timeout }>()
  #devServer: Promise<DevServer> | undefined
  #diagnostics: Promise<Diagnostics> | undefined

  constructor(host: Host, place: Place, parts: WorkbenchParts) {
    this.#host = host
    this.#place = place
    this.#parts = parts
  }

  devServer(): Promise<DevServer> {
    return (this.#devServer ??= import('./dev-server/dev-server.ts').then(
      ({ DevServer }) => new DevServer(this.#host, this.#place, this.#parts),
    ))
  }

  diagnostics(): Promise<Diagnostics> {
    return (this.#diagnostics ??= import('./diagnostics/diagnostics.ts').then(
      ({ Diagnostics }) => new Diagnostics(this.#place.root, this.#parts),
    ))
  }

  /** Each session has its own, so that none acts on a page that another's prompt described. */
  browser(sessionId: string): Promise<TestBrowser> {
    const known = this.#browsers.get(sessionId)
    clearTimeout(known?.idle)
    const browser =
      known?.browser ??
      import('./browser/test-browser.ts').then(
        ({ TestBrowser }) => new TestBrowser(this.#host, this.#place.root, this.#parts.secrets.scrubber),
      )
    this.#browsers.set(sessionId, { browser })
    return browser
  }

  async closeBrowser(sessionId: string): Promise<void> {
    const known = this.#browsers.get(sessionId)
    this.#browsers.delete(sessionId)
    clearTimeout(known?.idle)
    await (await known?.browser)?.close()
  }

  /** Runs before each write or command of the agent's, which must not meet real values. */
  async beforeAgentChange(sessionId: string): Promise<void> {
    await (await this.#devServer)?.leaveRealValues(sessionId)
  }

  /** Runs when a session goes idle. */
  async afterRun(sessionId: string): Promise<void> {
    const known = this.#browsers.get(sessionId)
    if (known) known.idle ??= setTimeout(() => void this.closeBrowser(sessionId), BROWSER_IDLE_MS).unref()
  }

  async close(): Promise<void> {
    await Promise.all([
      this.#devServer?.then((server) => server.stop()),
      this.#diagnostics?.then((diagnostics) => diagnostics.close()),
      ...[...this.#browsers.keys()].map((sessionId) => this.closeBrowser(sessionId)),
    ])
  }
}
