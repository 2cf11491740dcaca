import type { Tool } from '@modelcontextprotocol/client'
import type { McpServer, McpStatus } from '../../../shared-schema/mcp.ts'
import { CofreError } from '../base/errors.ts'
import { Queue } from '../base/queue.ts'
import type { Ask } from '../sandbox/request.ts'
import { CallLimits } from './call-limits.ts'
import { answerServer } from './elicitation.ts'
import { Link } from './link.ts'
import type { McpParts } from './parts.ts'
import { resultText } from './result-text.ts'
import { unlessAborted } from './unless-aborted.ts'

const START_MS = 30_000
/** After a start that took longer than this to fail, `ready` retries in the background instead of waiting. */
const SLOW_FAILURE_MS = 5000
/** The longest that a timer can wait. */
const NO_TIMEOUT = 2 ** 31 - 1
const MAX_TOOLS = 1000

interface Caller {
  signal: AbortSignal
  ask: Ask
}

interface CallResult {
  /** Not yet scrubbed. */
  text: string
  failed: boolean
  /** The files that the sandbox keeps from the server. */
  hidden: string[]
}

/** One server over its runs: one that ends is started again by the next call. */
export class Connection {
  readonly server: McpServer
  /** As the server described them, not yet scrubbed. */
  tools: Tool[] = []
  readonly #parts: McpParts
  readonly #onChange: () => void
  /** One call at a time, so that a server's question reaches the session that called. */
  readonly #calls = new Queue()
  readonly #closing = new AbortController()
  #link: Link | undefined
  #opening: Promise<Link> | undefined
  #problem: CofreError | undefined
  /** Asks in the session of the call under way. */
  #ask: Ask | undefined
  #hasStarted = false
  #slowToFail = false

  constructor(parts: McpParts, server: McpServer, onChange: () => void) {
    this.#parts = parts
    this.server = server
    this.#onChange = onChange
  }

  get status(): Pick<McpStatus, 'state' | 'tools' | 'problem'> {
    const tools = this.tools.map(({ name }) => this.#parts.secrets.scrubber.scrub(name))
    if (this.#opening) return { state: 'starting', tools }
    if (this.#link && !this.#link.closed) return { state: 'ready', tools }
    if (!this.#problem) return { state: 'idle', tools }
    return {
      state: this.#problem.code === 'needs-sign-in' ? 'needs-sign-in' : 'failed',
      tools,
      problem: this.#problem.text,
    }
  }

  /** It was removed, or has made way for a restart. */
  get isClosed(): boolean {
    return this.#closing.signal.aborted
  }

  /** Starts a server that has not listed its tools yet, or that waits for a sign-in. */
  async ready(): Promise<void> {
    const due = !this.#hasStarted || this.#problem?.code === 'needs-sign-in'
    const settled = (due ? this.#open() : this.#opening)?.catch(() => {})
    if (!this.#slowToFail) await settled
  }

  call(name: string, args: Record<string, unknown>, caller: Caller): Promise<CallResult> {
    const queued = this.#calls.run(() => this.#call(name, args, caller))
    return unlessAborted(queued, caller.signal)
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('This MCP server was removed or restarted.'))
    await this.#opening?.catch(() => {})
    await this.#link?.client.close()
  }

  async #call(name: string, args: Record<string, unknown>, { signal, ask }: Caller): Promise<CallResult> {
    signal.throwIfAborted()
    const last = this.#link
    const link = last && (await last.isUsable()) && !this.#opening ? last : await this.#open()
    signal.throwIfAborted()
    link.beginCall()
    const limits = new CallLimits()
    this.#ask = (question, withdrawn = limits.signal) =>
      limits.pausedFor(() => ask(question, AbortSignal.any([withdrawn, limits.signal])))
    try {
      const result = await link.client.callTool(
        { name, arguments: args },
        {
          timeout: NO_TIMEOUT,
          signal: AbortSignal.any([signal, limits.signal]),
          onprogress: limits.onProgress,
        },
      )
      return {
        text: [resultText(result), ...link.loanProblems].join('\n\n'),
        failed: result.isError === true,
        hidden: link.hidden,
      }
    } catch (error) {
      signal.throwIfAborted()
      throw await this.#fail(link, error)
    } finally {
      this.#ask = undefined
      limits.end()
    }
  }

  #open(): Promise<Link> {
    this.#opening ??= this.#start().finally(() => {
      this.#opening = undefined
      this.#onChange()
    })
    this.#onChange()
    return this.#opening
  }

  async #start(): Promise<Link> {
    this.#closing.signal.throwIfAborted()
    await this.#link?.client.close()
    const link = (this.#link = new Link(this.#parts, this.server, async (...question) =>
      this.#ask?.(...question),
    ))
    const began = performance.now()
    const { client } = link
    const signal = AbortSignal.any([this.#closing.signal, AbortSignal.timeout(START_MS)])
    const list = async (options = {}) => {
      const { tools } = client.getServerCapabilities()?.tools
        ? await client.listTools(undefined, options)
        : { tools: [] }
      this.tools = tools.slice(0, MAX_TOOLS)
    }
    client.setRequestHandler('elicitation/create', ({ params }) =>
      answerServer(this.server.name, params, this.#ask),
    )
    client.setNotificationHandler('notifications/tools/list_changed', () =>
      list().then(this.#onChange, () => {}),
    )
    try {
      await link.open(signal)
      await list({ signal })
      this.#problem = undefined
      this.#hasStarted = true
      this.#slowToFail = false
      return link
    } catch (error) {
      const problem = await this.#fail(link, error)
      await client.close()
      link.closed = true
      this.#slowToFail = performance.now() - began > SLOW_FAILURE_MS
      throw (this.#problem = problem)
    }
  }

  async #fail(link: Link, error: unknown): Promise<CofreError> {
    const problem = error instanceof CofreError ? error : await link.fail(error)
    if (link.closed) this.#problem = problem
    this.#onChange()
    return problem
  }
}
