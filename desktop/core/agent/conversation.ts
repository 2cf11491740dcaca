import { scrubEvent } from '../secrets/scrub-event.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { validEvents } from '../sessions/history.ts'
import type { Transcript } from '../sessions/transcript.ts'
import type { StoredMessage } from './images.ts'
import { CHARS_PER_TOKEN, MessageList } from './message-list.ts'

/** Follows a transcript, so that a step costs what it adds and not the whole history. */
export class Conversation {
  readonly #transcript: Transcript
  readonly #scrubber: Scrubber
  readonly #unfollow: () => void
  #current: { list: MessageList; version: number } | undefined

  constructor(transcript: Transcript, scrubber: Scrubber) {
    this.#transcript = transcript
    this.#scrubber = scrubber
    this.#unfollow = transcript.appended.on((event) => {
      // A retry voids the text of its reply, so the list is built again.
      if (event.type === 'retry') this.#current = undefined
      else this.#current?.list.add(event)
    })
  }

  get messages(): readonly StoredMessage[] {
    return this.#list().messages
  }

  /** About how many tokens a request would hold, with `fixedChars` of system prompt and tools. */
  tokens(fixedChars: number): number {
    const { chars, tokens } = this.#list()
    return Math.round(Math.max(tokens, (chars + fixedChars) / CHARS_PER_TOKEN))
  }

  hasCall(callId: string): boolean {
    return this.#list().callIds.has(callId)
  }

  close(): void {
    this.#unfollow()
  }

  /** A value learned since may stand in an older message, so the history is then scrubbed again. */
  #list(): MessageList {
    if (this.#current?.version !== this.#scrubber.version) {
      this.#current = { list: new MessageList(), version: this.#scrubber.version }
      for (const event of validEvents(this.#transcript.events)) {
        // What only the user sees is most of a log, and need not be scrubbed for this.
        if (event.type === 'tool_output' || event.type === 'approval') continue
        const forModel = event.type === 'tool_result' ? { ...event, view: undefined } : event
        this.#current.list.add(scrubEvent(this.#scrubber, forModel))
      }
    }
    return this.#current.list
  }
}
