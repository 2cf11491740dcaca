import type { Tool } from '@modelcontextprotocol/client'
import type { McpServer, McpStatus } from '../../../shared-schema/mcp.ts'
import type { Question } from '../../../shared-schema/session.ts'
import { CofreError } from '../base/errors.ts'
import { Queue } from '../base/queue.ts'
import { answerServer } from './elicitation.ts'
import { Link } from './link.ts'
import type { McpParts } from './parts.ts'
import { resultText } from './result-text.ts'

const START_MS = 30_000
/** A call may take longer while the server reports progress. */
const SILENCE_MS = 60_000
const CALL_MS = 10 * 60_000
const MAX_TOOLS = 1000

interface Caller {
  signal: AbortSignal
  ask(question: Question): Promise<boolean | undefined>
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
  #caller: Caller | undefined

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

  /** Tries the first start. A server that failed it is not tried again, or each message would wait for it. */
  async ready(): Promise<void> {
    const untried = !this.#link || this.#problem?.code === 'needs-sign-in'
    await (untried ? this.#open() : this.#opening)?.catch(() => {})
  }

  /** The result is not yet scrubbed. */
  call(
    name: string,
    args: Record<string, unknown>,
    caller: Caller,
  ): Promise<{ text: string; failed: boolean }> {
    return this.#calls.run(async () => {
      const { signal } = caller
      const link = this.#link?.isUsable && !this.#opening ? this.#link : await this.#open()
      link.expectReply()
      this.#caller = caller
      try {
        const limits = { timeout: SILENCE_MS, resetTimeoutOnProgress: true, maxTotalTimeout: CALL_MS }
        const result = await link.client.callTool(
          { name, arguments: args },
          { ...limits, signal, onprogress() {} },
        )
        return {
          text: [resultText(result), ...link.loanProblems].join('\n\n'),
          failed: result.isError === true,
        }
      } catch (error) {
        signal.throwIfAborted()
        throw await this.#fail(link, error)
      } finally {
        this.#caller = undefined
      }
    })
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('This MCP server was removed or restarted.'))
    await this.#opening?.catch(() => {})
    await this.#link?.client.close()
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
    const link = (this.#link = new Link(this.#parts, this.server, async (question) =>
      this.#caller?.ask(question),
    ))
    const { client } = link
    const signal = AbortSignal.any([this.#closing.signal, AbortSignal.timeout(START_MS)])
    const list = async (options = {}) => {
      const { tools } = client.getServerCapabilities()?.tools
        ? await client.listTools(undefined, options)
        : { tools: [] }
      this.tools = tools.slice(0, MAX_TOOLS)
    }
    client.setRequestHandler('elicitation/create', ({ params }) =>
      answerServer(this.server.name, params, this.#caller?.ask),
    )
    client.setNotificationHandler('notifications/tools/list_changed', () =>
      list().then(this.#onChange, () => {}),
    )
    try {
      await link.open(signal)
      await list({ signal })
      this.#problem = undefined
      return link
    } catch (error) {
      const problem = await this.#fail(link, error)
      await client.close()
      link.closed = true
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
