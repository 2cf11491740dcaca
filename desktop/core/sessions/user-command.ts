import { randomUUID } from 'node:crypto'
import { PassThrough, type Readable } from 'node:stream'
import type { OutsideEvent } from '../../../shared-schema/sandbox.ts'
import type { EventOf, SessionState } from '../../../shared-schema/session.ts'
import { CofreError, messageOf } from '../base/errors.ts'
import { OutputFeed } from './output-feed.ts'
import type { Prompts } from './prompts.ts'
import type { Transcript } from './transcript.ts'

type CommandEvent = EventOf<'user_command'>

/** How much of the output's end the model may be given. */
const MAX_SHARED_CHARS = 9000

/** What the model is told of a command that the user ran. */
export function describeUserCommand({ command, status, exitCode, output }: CommandEvent): string {
  const end = {
    running: 'It had not ended, so it may or may not have taken effect: check before repeating it.',
    stopped:
      'It was stopped before it ended, so it may have taken effect in part: check before repeating it.',
    exited: `Exit code: ${exitCode}. It has run, so do not repeat it unless that is needed.`,
  }[status]
  const shared =
    output === undefined ? 'Its output was not shared.' : `Its output:\n\n${output || '(no output)'}`
  return `The user ran this command themselves, outside the sandbox, with their real credentials:\n$ ${command}\n${end} ${shared}`
}

/** Starts the command outside the sandbox. */
type Launch = (options: {
  signal: AbortSignal
  input: Readable
  onScrubbed(names: string[]): void
}) => Promise<AsyncIterable<OutsideEvent>>

interface Current {
  record: CommandEvent
  input: PassThrough
  stop: AbortController
  feed: OutputFeed
  ended: Promise<void>
  /** Gives its result to the agent's call, for as long as one waits on this command. */
  answerCall?: () => void
}

/**
 * "Run it myself" in one session. The command belongs to the session, so it outlives a window.
 * The transcript gets its exit code; the real output stays in memory, and only a scrubbed copy can be shared.
 */
export class UserCommand {
  readonly #transcript: Transcript
  readonly #prompts: Prompts
  readonly #onChange: () => void
  #current: Current | undefined

  constructor(transcript: Transcript, prompts: Prompts, onChange: () => void) {
    this.#transcript = transcript
    this.#prompts = prompts
    this.#onChange = onChange
  }

  get state(): SessionState['userCommand'] {
    const { callId, command } = this.#current?.record ?? {}
    return callId && command ? { callId, command } : undefined
  }

  /** With `promptId`, it runs in place of the call that waits for that approval. */
  async start(command: string, launch: Launch, promptId?: string): Promise<void> {
    const [input, stop, feed] = [new PassThrough(), new AbortController(), new OutputFeed()]
    const onScrubbed = (names: string[]) => this.#transcript.record('scrubbed', names)
    const events = await launch({ input, signal: stop.signal, onScrubbed })
    if (this.#current)
      throw conflict('Another command of yours is still open.', 'Outro comando seu ainda está aberto.')
    const result = Promise.withResolvers<CommandEvent>()
    const call = promptId ? this.#prompts.takeOver(promptId, result.promise) : undefined
    const callId = call?.callId ?? randomUUID()
    const record: CommandEvent = { type: 'user_command', callId, command, status: 'running', exitCode: null }
    const current: Current = { record, input, stop, feed, ended: Promise.resolve() }
    if (call) {
      const answerCall = () => {
        call.signal.removeEventListener('abort', answerCall)
        current.answerCall = undefined
        result.resolve(current.record)
      }
      current.answerCall = answerCall
      call.signal.addEventListener('abort', answerCall)
    }
    this.#current = current
    this.#transcript.append(record)
    current.ended = this.#watch(current, events)
    this.#onChange()
  }

  /** The real output so far, then what follows, then the exit. */
  follow(): AsyncIterable<OutsideEvent> {
    return this.#requireCurrent().feed.follow()
  }

  /** Null ends the input. */
  type(text: string | null): void {
    const { input } = this.#requireCurrent()
    if (input.writableEnded) return
    if (text === null) input.end()
    else input.write(text)
  }

  async stop(): Promise<void> {
    this.#current?.stop.abort()
    await this.#current?.ended
  }

  /** Closes a command that has ended. Returns whether a waiting call was answered, so that the agent goes on. */
  finish(share: boolean): boolean {
    const current = this.#requireCurrent()
    const { answerCall, feed } = current
    if (!feed.exit) throw conflict('The command is still running.', 'O comando ainda está em execução.')
    if (share) {
      current.record = { ...current.record, output: feed.exit.scrubbed }
      if (!answerCall) this.#transcript.append(current.record)
    }
    answerCall?.()
    this.#current = undefined
    this.#onChange()
    return Boolean(answerCall)
  }

  async #watch(current: Current, events: AsyncIterable<OutsideEvent>): Promise<void> {
    let exit = { exitCode: null as number | null, scrubbed: '' }
    try {
      for await (const event of events) {
        if (event.type === 'output') current.feed.push(event.text)
        else exit = event
      }
    } catch (error) {
      current.feed.push(`${messageOf(error)}\n`)
    }
    const { exitCode } = exit
    const text = exit.scrubbed.trimEnd()
    const status = exitCode === null || current.stop.signal.aborted ? 'stopped' : 'exited'
    current.record = { ...current.record, status, exitCode: status === 'exited' ? exitCode : null }
    this.#transcript.append(current.record)
    current.feed.end({
      type: 'exit',
      exitCode: current.record.exitCode,
      scrubbed:
        text.length > MAX_SHARED_CHARS ? `[…]\n${text.slice(-MAX_SHARED_CHARS).toWellFormed()}` : text,
    })
  }

  #requireCurrent(): Current {
    if (this.#current) return this.#current
    const text = { en: 'No command of yours is open.', pt: 'Nenhum comando seu está aberto.' }
    throw new CofreError(text, { kind: 'not-found' })
  }
}

const conflict = (en: string, pt: string) => new CofreError({ en, pt }, { kind: 'conflict' })
