import type { EventOf, SessionEvent } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Evidence, Item, ItemBody, ToolItem, Usage } from './items.ts'
import { MAX_OUTPUT } from './terminal-text.ts'

const CHANGING_TOOLS = new Set(['write_file', 'create_file', 'edit_file', 'delete_file', 'move_file'])
/** These may change files even when they fail. */
const COMMAND_TOOLS = new Set(['run_command', 'start_dev_server', 'start_process'])

/** Folds a session's events into what the chat shows. An event costs the same however many came before. */
export class Timeline {
  readonly items: Item[] = []
  readonly evidence = new Map<string, Evidence>()
  usage: Usage = { input: 0, cached: 0, output: 0, cost: 0, unpriced: 0 }

  #nextKey = 0
  /** Positions in `items` of the calls that have no result yet. */
  #calls = new Map<string, number>()
  /** A refusal's reason in the user's language comes just before its result, as evidence. */
  #refusals: Localized[] = []
  #turn?: { id: string; changed: boolean }

  apply(event: SessionEvent): void {
    switch (event.type) {
      case 'user': {
        this.#endTurn(false)
        this.#turn = { id: event.id, changed: false }
        const { id: turnId, text, removed, images } = event
        return this.#add({ kind: 'user', turnId, text, removed, images })
      }
      case 'text':
      case 'reasoning':
        return this.#write(event)
      case 'tool_call':
        this.#calls.set(event.callId, this.items.length)
        return this.#add({ kind: 'tool', tool: event.tool, args: event.args, output: '' }, event.replyId)
      case 'approval':
      case 'credentials':
        return this.#change(event.callId, () => ({ prompt: event }))
      case 'answered':
        for (const callId of this.#calls.keys()) {
          this.#change(callId, ({ prompt, asked }) =>
            prompt?.id === event.id
              ? {
                  prompt: undefined,
                  answer: event.outcome,
                  asked: prompt.type === 'approval' ? prompt : asked,
                }
              : undefined,
          )
        }
        return
      case 'tool_output':
        return this.#change(event.callId, ({ output }) => ({
          output: (output + event.text).slice(-MAX_OUTPUT),
        }))
      case 'tool_result': {
        const item = this.items[this.#calls.get(event.callId) ?? -1]
        const unanswered =
          item?.kind === 'tool' && (item.answer === 'expired' || item.answer === 'taken-over')
        const ran = event.status !== 'refused' && event.status !== 'declined' && !unanswered
        const runsCode = COMMAND_TOOLS.has(event.tool) || event.tool.startsWith('mcp__')
        const mayHaveWritten = runsCode ? ran : event.status === 'ok' && CHANGING_TOOLS.has(event.tool)
        if (this.#turn && mayHaveWritten) this.#turn.changed = true
        const refusal = event.status === 'refused' ? this.#refusals.shift() : undefined
        return this.#finish(event.callId, { ...event, refusal })
      }
      case 'user_command':
        return this.#ranByUser(event)
      case 'retry':
        return this.#retry(event)
      case 'usage':
        this.usage = {
          input: this.usage.input + event.input,
          cached: this.usage.cached + event.cached,
          output: this.usage.output + event.output,
          cost: this.usage.cost + (event.cost ?? 0),
          unpriced: this.usage.unpriced + Number(event.cost === undefined),
          context: event.subagent
            ? this.usage.context
            : { used: event.input + event.output, size: event.contextWindow },
        }
        return
      case 'evidence':
        if (event.kind === 'refused' && event.reason) this.#refusals.push(event.reason)
        for (const name of event.names) {
          const id = `${event.kind} ${name}`
          const before = this.evidence.get(id)
          const reason = event.reason ?? before?.reason
          this.evidence.set(id, { kind: event.kind, name, reason, count: (before?.count ?? 0) + 1 })
        }
        return
      case 'notice':
      case 'error':
        return this.#add({ kind: event.type, message: event.message })
      case 'compaction':
        this.usage = { ...this.usage, cost: this.usage.cost + (event.cost ?? 0), context: undefined }
        return this.#add({ kind: 'compaction', summary: event.summary })
      case 'rewind':
        return this.#rewind(event.turnId)
      case 'done':
        return this.#endTurn(event.outcome === 'stopped')
      case 'title':
        return
    }
  }

  #add(body: ItemBody, replyId?: string): void {
    this.items.push({ ...body, key: this.#nextKey++, replyId })
  }

  #write({ type, replyId, text }: EventOf<'text' | 'reasoning'>): void {
    const last = this.items.at(-1)
    if (last?.kind === type && last.replyId === replyId) {
      this.items[this.items.length - 1] = { ...last, text: last.text + text }
    } else if (text.trim()) {
      this.#add({ kind: type, text }, replyId)
      // Reasoning is stored once its reply has ended, but it came before the text.
      if (type === 'reasoning' && last?.kind === 'text' && last.replyId === replyId)
        this.items.push(...this.items.splice(-2, 1))
    }
  }

  #change(callId: string, update: (item: ToolItem) => Partial<ToolItem> | undefined): void {
    const index = this.#calls.get(callId) ?? -1
    const item = this.items[index]
    if (item?.kind !== 'tool') return
    const change = update(item)
    if (change) this.items[index] = { ...item, ...change }
  }

  /** It shows on the call that it replaces, or else on a line of its own. */
  #ranByUser(byUser: EventOf<'user_command'>): void {
    const { callId, command, status } = byUser
    const isEarlier = (item: Item) => item.kind === 'tool' && item.byUser?.callId === callId
    const index = this.#calls.get(callId) ?? (status === 'running' ? -1 : this.items.findLastIndex(isEarlier))
    const item = this.items[index]
    if (item?.kind === 'tool') this.items[index] = { ...item, args: { command }, byUser }
    else this.#add({ kind: 'tool', tool: 'run_command', args: { command }, output: '', byUser })
  }

  #finish(callId: string, result: ToolItem['result']): void {
    this.#change(callId, () => ({ prompt: undefined, result }))
    this.#calls.delete(callId)
  }

  /** What the failed reply had shown goes, and only the latest of several attempts stays. */
  #retry({ replyId, attempt, delayMs, reason }: EventOf<'retry'>): void {
    const kept = this.items.findLastIndex((item) => item.replyId !== replyId && item.kind !== 'retry')
    this.#cut(kept + 1)
    this.#add({ kind: 'retry', attempt, delayMs, reason })
  }

  #rewind(turnId: string): void {
    const start = this.items.findLastIndex((item) => item.kind === 'user' && item.turnId === turnId)
    if (start < 0) return
    this.#cut(start)
    this.#turn = undefined
    this.usage = { ...this.usage, context: undefined }
  }

  #cut(length: number): void {
    this.items.length = length
    for (const [callId, index] of this.#calls) if (index >= length) this.#calls.delete(callId)
  }

  #endTurn(stopped: boolean): void {
    // Calls are left open when Cofre is killed.
    for (const callId of this.#calls.keys()) this.#finish(callId, { status: 'stopped', text: '' })
    this.#refusals = []
    const turn = this.#turn
    this.#turn = undefined
    if (turn && (stopped || turn.changed)) {
      this.#add({ kind: 'turn-end', turnId: turn.id, stopped, changed: turn.changed })
    }
  }
}
