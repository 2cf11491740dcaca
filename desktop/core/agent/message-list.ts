import type { SessionEvent } from '../../../shared-schema/session.ts'
import { INTERRUPTED } from '../sessions/history.ts'
import { describeUserCommand } from '../sessions/user-command.ts'
import type { StoredMessage } from './images.ts'
import { expandE2eCommand } from './instructions/e2e-command.ts'

type MessageOf<Role> = Extract<StoredMessage, { role: Role }>

/** On the low side for code, so that the estimate errs towards compacting early. */
export const CHARS_PER_TOKEN = 3.5

/** About what an image of the largest size costs, in characters of text. */
const IMAGE_CHARS = 1600 * CHARS_PER_TOKEN

export const sizeOf = (message: StoredMessage): number =>
  message.text.length +
  (message.imageFiles?.length ?? 0) * IMAGE_CHARS +
  (message.role === 'assistant' ? JSON.stringify(message.calls).length : 0)

/** The transcript as messages for a model. Every call has its result, right after its reply. */
export class MessageList {
  messages: StoredMessage[] = []
  readonly callIds = new Set<string>()
  chars = 0
  /** The provider's last count, plus an estimate of what was added since. */
  tokens = 0
  #user: { id: string; message: MessageOf<'user'> } | undefined
  #reply: { id: string; message: MessageOf<'assistant'> } | undefined
  /** For each call that has no result yet, the way to fill it in. */
  readonly #results = new Map<string, (text: string, failed: boolean, images?: string[]) => void>()
  /** Notes on commands that the user ran with no call waiting, by call id. They go with the next user message. */
  readonly #pendingNotes = new Map<string, string>()

  add(event: SessionEvent): void {
    switch (event.type) {
      case 'user': {
        const text = [...this.#pendingNotes.values(), event.expanded ?? expandE2eCommand(event.text)].join(
          '\n\n',
        )
        this.#pendingNotes.clear()
        this.#user = { id: event.id, message: { role: 'user', text, imageFiles: event.images } }
        this.messages.push(this.#user.message)
        return this.#grow(text, event.images)
      }
      case 'user_command':
        if (!this.#results.has(event.callId))
          this.#pendingNotes.set(event.callId, `<note>\n${describeUserCommand(event)}\n</note>`)
        return
      case 'text':
        this.#replyWith(event.replyId).text += event.text
        return this.#grow(event.text)
      case 'reasoning':
        return void this.#replyWith(event.replyId).reasoning.push(event)
      case 'tool_call':
        this.callIds.add(event.callId)
        return event.replyId === this.#user?.id ? this.#attach(this.#user.message, event) : this.#call(event)
      case 'tool_result':
        this.#results.get(event.callId)?.(event.text, event.status !== 'ok', event.images)
        this.#results.delete(event.callId)
        return this.#grow(event.text, event.images)
      case 'usage':
        if (!event.subagent) this.tokens = event.input + event.output
        return
      case 'compaction': {
        const summary = `The conversation so far, summarised to save room:\n\n${event.summary}`
        this.messages = [
          { role: 'user', text: summary },
          ...this.messages.slice(this.messages.length - event.kept),
        ]
        this.chars = this.messages.reduce((sum, message) => sum + sizeOf(message), 0)
        this.tokens = 0
      }
    }
  }

  #call(call: Extract<SessionEvent, { type: 'tool_call' }>): void {
    this.#replyWith(call.replyId).calls.push(call)
    const result: MessageOf<'tool'> = { role: 'tool', callId: call.callId, text: INTERRUPTED, failed: true }
    this.messages.push(result)
    this.#results.set(call.callId, (text, failed, imageFiles) =>
      Object.assign(result, { text: text || '(no output)', failed, imageFiles }),
    )
    this.#grow(JSON.stringify(call.args ?? ''))
  }

  #attach(message: MessageOf<'user'>, call: Extract<SessionEvent, { type: 'tool_call' }>): void {
    this.#results.set(call.callId, (text, _failed, images) => {
      if (images) message.imageFiles = [...(message.imageFiles ?? []), ...images]
      message.text += `\n\n<attached ${JSON.stringify(call.args)}>\n${text}\n</attached>`
    })
  }

  #replyWith(id: string): MessageOf<'assistant'> {
    if (this.#reply?.id !== id) {
      this.#reply = { id, message: { role: 'assistant', text: '', reasoning: [], calls: [] } }
      this.messages.push(this.#reply.message)
    }
    return this.#reply.message
  }

  #grow(text: string, images: string[] = []): void {
    const size = text.length + images.length * IMAGE_CHARS
    this.chars += size
    this.tokens += size / CHARS_PER_TOKEN
  }
}
