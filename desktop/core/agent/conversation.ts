import type { SessionEvent } from '../../../shared-schema/session.ts'
import { scrubEvent } from '../secrets/scrub-event.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { INTERRUPTED, standing } from '../sessions/history.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { accountOf } from '../sessions/user-command.ts'
import type { StoredMessage } from './images.ts'
import { expandCommand } from './prompt.ts'

type Of<Role> = Extract<StoredMessage, { role: Role }>

/** On the low side for code, so that the estimate errs towards compacting early. */
export const CHARS_PER_TOKEN = 3.5

/** About what an image of the largest size costs, in characters of text. */
const IMAGE_CHARS = 1600 * CHARS_PER_TOKEN

export const sizeOf = (message: StoredMessage): number =>
  message.text.length +
  (message.imageFiles?.length ?? 0) * IMAGE_CHARS +
  (message.role === 'assistant' ? JSON.stringify(message.calls).length : 0)

/** The transcript as messages for a model. Every call has its result, right after its reply. */
class Fold {
  messages: StoredMessage[] = []
  readonly callIds = new Set<string>()
  /** Characters in all messages, and tokens by the provider's last count plus what came since. */
  chars = 0
  counted = 0
  #user: { id: string; message: Of<'user'> } | undefined
  #reply: { id: string; message: Of<'assistant'> } | undefined
  readonly #results = new Map<string, (text: string, failed: boolean, images?: string[]) => void>()
  /** What the user ran with no call waiting on it, by call id. It is told with their next message. */
  readonly #untold = new Map<string, string>()

  add(event: SessionEvent): void {
    switch (event.type) {
      case 'user': {
        const text = [...this.#untold.values(), event.expanded ?? expandCommand(event.text)].join('\n\n')
        this.#untold.clear()
        this.#user = { id: event.id, message: { role: 'user', text, imageFiles: event.images } }
        this.messages.push(this.#user.message)
        return this.#grow(text, event.images)
      }
      case 'user_command':
        if (!this.#results.has(event.callId))
          this.#untold.set(event.callId, `<note>\n${accountOf(event)}\n</note>`)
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
        if (!event.subagent) this.counted = event.input + event.output
        return
      case 'compaction': {
        const summary = `The conversation so far, summarised to save room:\n\n${event.summary}`
        this.messages = [
          { role: 'user', text: summary },
          ...this.messages.slice(this.messages.length - event.kept),
        ]
        this.chars = this.messages.reduce((sum, message) => sum + sizeOf(message), 0)
        this.counted = 0
      }
    }
  }

  #call(call: Extract<SessionEvent, { type: 'tool_call' }>): void {
    this.#replyWith(call.replyId).calls.push(call)
    const result: Of<'tool'> = { role: 'tool', callId: call.callId, text: INTERRUPTED, failed: true }
    this.messages.push(result)
    this.#results.set(call.callId, (text, failed, imageFiles) =>
      Object.assign(result, { text: text || '(no output)', failed, imageFiles }),
    )
    this.#grow(JSON.stringify(call.args ?? ''))
  }

  #attach(message: Of<'user'>, call: Extract<SessionEvent, { type: 'tool_call' }>): void {
    this.#results.set(call.callId, (text, _failed, images) => {
      if (images) message.imageFiles = [...(message.imageFiles ?? []), ...images]
      message.text += `\n\n<attached ${JSON.stringify(call.args)}>\n${text}\n</attached>`
    })
  }

  #replyWith(id: string): Of<'assistant'> {
    if (this.#reply?.id !== id) {
      this.#reply = { id, message: { role: 'assistant', text: '', reasoning: [], calls: [] } }
      this.messages.push(this.#reply.message)
    }
    return this.#reply.message
  }

  #grow(text: string, images: string[] = []): void {
    const size = text.length + images.length * IMAGE_CHARS
    this.chars += size
    this.counted += size / CHARS_PER_TOKEN
  }
}

/** Follows a transcript, so that a step costs what it adds and not the whole history. */
export class Conversation {
  readonly #transcript: Transcript
  readonly #scrubber: Scrubber
  readonly #unfollow: () => void
  #current: { fold: Fold; version: number } | undefined

  constructor(transcript: Transcript, scrubber: Scrubber) {
    this.#transcript = transcript
    this.#scrubber = scrubber
    this.#unfollow = transcript.appended.on((event) => {
      if (event.type === 'retry') this.#current = undefined
      else this.#current?.fold.add(event)
    })
  }

  get messages(): readonly StoredMessage[] {
    return this.#fold().messages
  }

  /** About how many tokens a request would hold, with `fixedChars` of system prompt and tools. */
  tokens(fixedChars: number): number {
    const { chars, counted } = this.#fold()
    return Math.round(Math.max(counted, (chars + fixedChars) / CHARS_PER_TOKEN))
  }

  hasCall(callId: string): boolean {
    return this.#fold().callIds.has(callId)
  }

  close(): void {
    this.#unfollow()
  }

  /** A value learned since may stand in an older message, so the history is then scrubbed again. */
  #fold(): Fold {
    if (this.#current?.version !== this.#scrubber.version) {
      this.#current = { fold: new Fold(), version: this.#scrubber.version }
      for (const event of standing(this.#transcript.events)) {
        // What only the user sees is most of a log, and need not be scrubbed for this.
        if (event.type === 'tool_output' || event.type === 'approval') continue
        const read = event.type === 'tool_result' ? { ...event, view: undefined } : event
        this.#current.fold.add(scrubEvent(this.#scrubber, read))
      }
    }
    return this.#current.fold
  }
}
