import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { JsonStore } from '../base/json-store.ts'

/** Already scrubbed; `removed` names the secrets taken out. */
const Message = z.object({
  id: z.string(),
  text: z.string(),
  removed: z.array(z.string()),
  images: z.array(z.string()).optional(),
})
export type Message = z.infer<typeof Message>

const Stored = z.object({ version: z.literal(1), messages: z.array(Message) })

/** The messages that the agent has not taken up yet. They are kept in the session's folder. */
export class MessageQueue {
  readonly #store: JsonStore<z.infer<typeof Stored>>
  readonly #onError: (error: unknown) => void
  /** Left by an earlier run of Cofre. Things may have changed since, so only the user sends these. */
  #held: Message[] = []
  #waiting: Message[] = []
  #loaded = false
  #fileExists = false

  constructor(sessionDir: string, onError: (error: unknown) => void) {
    this.#store = new JsonStore(join(sessionDir, 'queue.json'), Stored, { version: 1, messages: [] })
    this.#onError = onError
  }

  get messages(): (Message & { held?: boolean })[] {
    return [...this.#held.map((message) => ({ ...message, held: true })), ...this.#waiting]
  }

  get hasWaiting(): boolean {
    return this.#waiting.length > 0
  }

  /** Only the first call reads the file. */
  load(): void {
    if (this.#loaded) return
    this.#held = this.#store.read().messages
    this.#fileExists = this.#held.length > 0
    this.#loaded = true
  }

  /** The caller saves it if it has to wait: most are taken at once. */
  add(message: Message): void {
    this.#waiting.push(message)
  }

  take(): Message | undefined {
    const message = this.#waiting.shift()
    if (message) this.save()
    return message
  }

  remove(id: string): void {
    this.#held = this.#held.filter((message) => message.id !== id)
    this.#waiting = this.#waiting.filter((message) => message.id !== id)
    this.save()
  }

  /** Empties the queue, and gives the texts. */
  drain(): string[] {
    const texts = [...this.#held.splice(0), ...this.#waiting.splice(0)].map(({ text }) => text)
    this.save()
    return texts
  }

  /** Keeps what waits for the next run of Cofre. */
  hold(): void {
    if (!this.hasWaiting) return
    this.#held.push(...this.#waiting.splice(0))
    this.save()
  }

  /** A full disk must not lose the messages that are in memory, so this never throws. */
  save(): void {
    const messages = [...this.#held, ...this.#waiting]
    try {
      if (messages.length) this.#store.update(() => ({ version: 1, messages }))
      else if (this.#fileExists) rmSync(this.#store.path, { force: true })
      this.#fileExists = messages.length > 0
    } catch (error) {
      this.#onError(error)
    }
  }
}
