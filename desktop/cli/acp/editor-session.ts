import * as acp from '@agentclientprotocol/sdk'
import type { EventOf, SessionEvent } from '../../../shared-schema/session.ts'
import { type CardPage, serveCard } from '../../api/card-page/server.ts'
import { findCommands } from '../../core/agent/instructions/commands.ts'
import type { Project } from '../../core/project.ts'
import { validEvents } from '../../core/sessions/history.ts'
import type { Session } from '../../core/sessions/session.ts'
import { openInBrowser } from '../open-in-browser.ts'
import { messageFrom } from './message.ts'
import { askEditor } from './permission.ts'
import { agentSays, codeContent, updatesFor } from './updates.ts'

const OUTPUT_TAIL = 4000
const BUILT_IN = [
  { name: 'te2e', description: 'Test the app in a browser' },
  { name: 'compact', description: 'Summarise the conversation to free context' },
]

/** One session, as an editor follows it. */
export class EditorSession {
  readonly session: Session
  readonly #project: Project
  readonly #client: acp.AgentContext
  readonly #unfollow: () => void
  readonly #cards = new Map<string, Promise<CardPage>>()
  readonly #waiting = new Set<string>()
  /** An update replaces a call's content, so the end of its output is kept. */
  readonly #output = new Map<string, string>()
  #sent: Promise<void> = Promise.resolve()
  #unsaid: string | undefined

  constructor(project: Project, session: Session, client: acp.AgentContext) {
    this.session = session
    this.#project = project
    this.#client = client
    this.#unfollow = session.transcript.appended.on((event) => this.#follow(event))
  }

  /** The editor's own MCP servers come with their secrets in their environment, so they are not started. */
  greet(editorServers: acp.McpServer[]): void {
    const names = editorServers.map(({ name }) => name).join(', ')
    if (names)
      this.#unsaid = `Cofre does not start the editor's MCP servers (${names}). Add one with \`cofre mcp add\`.\n\n`
    // After the reply that names the session, before which an editor drops its updates.
    setImmediate(async () => {
      const own = await findCommands(this.#project).catch(() => [])
      const availableCommands = [...BUILT_IN, ...own].map(({ name, description }) => ({ name, description }))
      this.#send({ sessionUpdate: 'available_commands_update', availableCommands })
    })
  }

  async replay(): Promise<void> {
    for (const event of validEvents((await this.session.snapshot()).events)) {
      if (event.type === 'user')
        this.#send({ sessionUpdate: 'user_message_chunk', content: { type: 'text', text: event.text } })
      for (const update of updatesFor(this.#project.root, event)) this.#send(update)
    }
    await this.#sent
  }

  async prompt(blocks: acp.ContentBlock[]): Promise<acp.PromptResponse> {
    const { text, images } = await messageFrom(this.#project.root, this.session.dir, blocks)
    if (this.#unsaid) this.#send(agentSays(this.#unsaid))
    this.#unsaid = undefined
    if (text === '/compact') this.session.compact()
    else await this.session.send(text, images)
    await this.session.idle()
    await this.#sent
    const { events } = this.session.transcript
    const outcome = events.findLast((event) => event.type === 'done')?.outcome
    if (outcome === 'failed') throw new Error(events.findLast((event) => event.type === 'error')?.message.en)
    return { stopReason: outcome === 'stopped' ? 'cancelled' : 'end_turn' }
  }

  async close(): Promise<void> {
    await this.session.stop()
    this.#unfollow()
  }

  #follow(event: SessionEvent): void {
    for (const update of updatesFor(this.#project.root, event)) this.#send(update)
    if (event.type === 'tool_output') {
      const tail = ((this.#output.get(event.callId) ?? '') + event.text).slice(-OUTPUT_TAIL)
      this.#output.set(event.callId, tail)
      this.#send({
        sessionUpdate: 'tool_call_update',
        toolCallId: event.callId,
        status: 'in_progress',
        content: [codeContent(tail)],
      })
    }
    if (event.type === 'tool_result') this.#output.delete(event.callId)
    if (event.type === 'approval') void this.#approve(event)
    if (event.type === 'credentials')
      this.#showCard(event).catch((error: unknown) => this.session.prompts.failCard(event.id, error))
    if (event.type === 'answered') {
      this.#waiting.delete(event.id)
      this.#cards.get(event.id)?.then(
        (page) => page.close(),
        () => {},
      )
      this.#cards.delete(event.id)
    }
  }

  async #approve(approval: EventOf<'approval'>): Promise<void> {
    this.#waiting.add(approval.id)
    const answer = await askEditor(
      this.#client,
      { sessionId: this.session.id, root: this.#project.root },
      approval,
    )
    if (this.#waiting.has(approval.id)) this.session.prompts.answer(approval.id, answer)
  }

  /** The link is not in the transcript, so the model never has it. */
  async #showCard(card: EventOf<'credentials'>): Promise<void> {
    const serving = serveCard(this.#project, this.session, card)
    this.#cards.set(card.id, serving)
    const { url } = await serving
    this.#send(
      agentSays(`\n\nEnter the credentials on this one-time page, and not in the editor: <${url}>\n\n`),
    )
    await openInBrowser(this.#project.host, url)
  }

  #send(update: acp.SessionUpdate): void {
    // A failure means that the editor has gone, which ends Cofre too.
    this.#sent = this.#client
      .notify(acp.methods.client.session.update, { sessionId: this.session.id, update })
      .catch(() => {})
  }
}
