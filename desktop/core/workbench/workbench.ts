import type { DevServerStatus } from '../../../shared-schema/dev-server.ts'
import type { Host, Place } from '../base/host.ts'
import type { TestBrowser } from './browser/test-browser.ts'
import type { DevServer } from './dev-server/dev-server.ts'
import type { Processes } from './dev-server/processes.ts'
import type { Diagnostics } from './diagnostics/diagnostics.ts'
import type { WorkbenchParts } from './parts.ts'

/** How long an idle session keeps its browser, so that "go on" finds the page as it was. */
const BROWSER_IDLE_MS = 10 * 60_000

const LEFT_REAL_VALUES =
  'The user was running the dev server with real values. This call switched it back: it was restarted with stand-ins, ' +
  'so what needs a real value now fails there unless that is lent (use_credentials).'

/** What stays alive between a project's tool calls: its dev server, background processes, diagnostics and test browser. */
export class Workbench {
  readonly #host: Host
  readonly #place: Place
  readonly #parts: WorkbenchParts
  readonly #browsers = new Map<string, { browser: Promise<TestBrowser>; idle?: NodeJS.Timeout }>()
  #devServer: Promise<DevServer> | undefined
  #processes: Promise<Processes> | undefined
  /** The same two, once loaded. */
  readonly #loaded: { devServer?: DevServer; processes?: Processes } = {}
  #diagnostics: Promise<Diagnostics> | undefined

  constructor(host: Host, place: Place, parts: WorkbenchParts) {
    this.#host = host
    this.#place = place
    this.#parts = parts
  }

  devServer(): Promise<DevServer> {
    return (this.#devServer ??= import('./dev-server/dev-server.ts').then(
      ({ DevServer }) => (this.#loaded.devServer = new DevServer(this.#host, this.#place, this.#parts)),
    ))
  }

  processes(): Promise<Processes> {
    return (this.#processes ??= import('./dev-server/processes.ts').then(
      ({ Processes }) => (this.#loaded.processes = new Processes(this.#host, this.#place, this.#parts)),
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
      Promise.all([import('./browser/test-browser.ts'), import('./dev-server/port-check.ts')]).then(
        ([{ TestBrowser }, { portCheck }]) =>
          new TestBrowser(
            this.#host,
            this.#place.root,
            this.#parts.secrets.scrubber,
            portCheck(() => this.#servers()),
          ),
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

  /** Runs before each write or command of the agent's, which must not meet real values. Gives a note for the model. */
  async beforeAgentChange(sessionId: string, signal?: AbortSignal): Promise<string | undefined> {
    const server = await this.#devServer
    if (!(await server?.leaveRealValues(sessionId))) return undefined
    await server?.restarted(signal)
    return LEFT_REAL_VALUES
  }

  /** Waits until the dev server and the background processes have the loans that the project has now. */
  async followLoans(signal: AbortSignal): Promise<DevServerStatus | undefined> {
    await Promise.all(
      this.#servers().map((server) => server.followLoans().then(() => server.restarted(signal))),
    )
    return this.#loaded.devServer?.status()
  }

  /** Waits for the servers that are restarting, which a command may be about to call. */
  async restarted(signal: AbortSignal): Promise<void> {
    await Promise.all(this.#servers().map((server) => server.restarted(signal)))
  }

  /** Which values the dev server has. Unlike `devServer`, it loads nothing. */
  async values(): Promise<DevServerStatus['values']> {
    return (await this.#devServer)?.status().values ?? 'stand-ins'
  }

  /** Runs when a session goes idle. */
  async afterRun(sessionId: string): Promise<void> {
    const known = this.#browsers.get(sessionId)
    if (known) known.idle ??= setTimeout(() => void this.closeBrowser(sessionId), BROWSER_IDLE_MS).unref()
  }

  async close(): Promise<void> {
    await Promise.all([
      this.#devServer?.then((server) => server.close()),
      this.#processes?.then((processes) => processes.close()),
      this.#diagnostics?.then((diagnostics) => diagnostics.close()),
      ...[...this.#browsers.keys()].map((sessionId) => this.closeBrowser(sessionId)),
    ])
  }

  #servers(): DevServer[] {
    const { devServer, processes } = this.#loaded
    return [...(devServer ? [devServer] : []), ...(processes?.all.values() ?? [])]
  }
}
