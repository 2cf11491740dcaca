import { randomUUID } from 'node:crypto'
import type { Restored } from '../../../shared-schema/checkpoints.ts'
import type { SessionState } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Mode } from '../../../shared-schema/verdict.ts'
import { CLOSING } from '../base/closing.ts'
import { CofreError, textOf } from '../base/errors.ts'
import { Queue } from '../base/queue.ts'
import { scrubEvent } from '../secrets/scrub-event.ts'
import type { Finding } from '../secrets/scrubber.ts'
import { eventsAfterCrash, turnsFrom, turnsOf } from './history.ts'
import { LogFile } from './log-file.ts'
import { MessageQueue } from './message-queue.ts'
import { endOf, notSaved, type Outcome } from './outcome.ts'
import type { SessionParts, SessionRun } from './parts.ts'
import { Prompts } from './prompts.ts'
import { lockedElsewhere, lockSession } from './session-lock.ts'
import { isLeftoverTitle, saveTitle, titleOf } from './title.ts'
import { Transcript } from './transcript.ts'
import { UserCommand } from './user-command.ts'

/** One conversation: its transcript, and what is under way in it. */
export class Session {
  readonly id: string
  readonly dir: string
  readonly transcript: Transcript
  readonly prompts: Prompts
  readonly userCommand: UserCommand
  mode: Mode = { autoApproveDiffs: false, approveAll: false, plan: false }
  readonly #parts: SessionParts
  readonly #queue: MessageQueue
  #activity: Localized | undefined
  #running: { stop: AbortController; ended: Promise<Outcome> } | undefined
  #rewinding = false
  /** Send and Stop take effect in the order given, though a message must first wait for the scrubber. */
  readonly #sendsAndStops = new Queue()

  constructor(parts: SessionParts, id: string, dir: string) {
    this.id = id
    this.dir = dir
    this.#parts = parts
    this.#queue = new MessageQueue(dir, (error) => parts.host.log.error('queue not saved', error))
    this.transcript = new Transcript(
      new LogFile(dir, { id, project: parts.place.root }),
      parts.secrets.scrubber,
    )
    this.prompts = new Prompts(this.transcript, parts.secrets, () => this.#emitState(true))
    this.userCommand = new UserCommand(this.transcript, this.prompts, () => this.#emitState())
    this.transcript.unsaved.on((error) => this.#running?.stop.abort(notSaved(error)))
    this.transcript.appended.on((event) =>
      parts.host.events.emit({
        type: 'session',
        projectId: parts.place.id,
        sessionId: id,
        seq: this.transcript.seq,
        event,
      }),
    )
  }

  get state(): SessionState {
    return {
      running: Boolean(this.#running),
      waiting: this.prompts.waiting,
      mode: this.mode,
      queue: this.#queue.messages.map(({ id, text, held, images }) => ({
        id,
        text: this.scrub(text),
        held,
        images,
      })),
      activity: this.#activity,
      userCommand: this.userCommand.state,
    }
  }

  /** Brings the transcript up to date with the file, and closes what a crash left open. */
  load(): void {
    if (this.#running || this.#rewinding) return
    this.transcript.reload()
    if (lockedElsewhere(this.dir)) return
    this.#queue.load()
    for (const event of eventsAfterCrash(this.transcript.events, this.id)) this.transcript.append(event)
    this.transcript.closeFile()
  }

  /** The session as a window should show it: scrubbed again, since more may be known by now. */
  async snapshot() {
    await this.#parts.secrets.refresh()
    const events = this.transcript.events.map((event) => scrubEvent(this.#parts.secrets.scrubber, event))
    return { title: titleOf(events), events, seq: this.transcript.seq, state: this.state }
  }

  /**
   * Starts a turn, or queues the message for the agent's next step. Secrets in its text go no further.
   * `images` are files that `saveImage` made.
   */
  send(typed: string, images: string[] = []): Promise<{ text: string; removed: Finding[] }> {
    return this.#sendsAndStops.run(async () => {
      const { agent, secrets } = this.#parts
      await agent.requireModel()
      await secrets.refresh()
      const removed = secrets.scrubber.find(typed)
      const text = secrets.scrubber.scrub(typed)
      const waits = Boolean(this.#running)
      if (!waits) this.#start(agent.run)
      const names = [...new Set(removed.map(({ name }) => name))]
      this.#queue.add({ id: randomUUID(), text, removed: names, ...(images.length > 0 && { images }) })
      if (waits) this.#queue.save()
      if (!titleOf(this.transcript.events)) this.rename(text)
      this.#emitState()
      return { text, removed }
    })
  }

  compact(): void {
    this.#requireIdle()
    this.#start(this.#parts.agent.compact)
  }

  unqueue(id: string): void {
    this.#queue.remove(id)
    this.#emitState()
  }

  /** Resolves to how the run under way ended. */
  async idle(): Promise<Outcome | undefined> {
    return this.#running?.ended
  }

  /** Stops the agent, and hands back the messages that were still queued. */
  stop(): Promise<string[]> {
    // Now, and again after any `send` that came earlier and has not started its run yet.
    const unsent = this.#halt()
    return this.#sendsAndStops.run(async () => {
      unsent.push(...this.#halt())
      await this.idle()
      this.#dropTitleFrom(unsent[0])
      return unsent
    })
  }

  scrub(text: string): string {
    return this.#parts.secrets.scrubber.scrub(text)
  }

  /** Ends all that runs in the session, the user's own command too. Queued messages are kept. */
  async close(): Promise<void> {
    await this.userCommand.stop()
    const halt = () => {
      this.#running?.stop.abort(CLOSING)
      this.#queue.hold()
      return this.idle()
    }
    await Promise.all([halt(), this.#sendsAndStops.run(halt)])
  }

  setMode(change: Partial<Mode>): void {
    this.mode = { ...this.mode, ...change }
    this.prompts.allowUnder(this.mode)
    this.#emitState()
  }

  rename(given: string): void {
    saveTitle(this.transcript, this.dir, this.scrub(given))
    this.#emitState(true)
  }

  /**
   * Takes files and chat back to just before a turn, and hands back the messages queued after it.
   * A conflict with no choice made changes nothing.
   */
  async rewind(
    turnId: string,
    conflicts?: 'keep' | 'overwrite',
    keep?: string[],
  ): Promise<Restored & { rewound: boolean; unsent?: string[] }> {
    this.#requireIdle()
    const turns = turnsFrom(this.transcript.events, turnId)
    const unlock = lockSession(this.dir)
    this.#rewinding = true
    try {
      const result = await this.#parts.checkpoints.restore(this.id, turns, conflicts, keep)
      if (!conflicts && result.conflicts.length > 0) return { ...result, rewound: false }
      const [first] = turnsOf(this.transcript.events)
      this.transcript.append({ type: 'rewind', turnId })
      this.#dropTitleFrom(first?.text)
      const unsent = this.#queue.drain()
      this.#emitState()
      return { ...result, rewound: true, ...(unsent.length > 0 && { unsent }) }
    } finally {
      this.#rewinding = false
      unlock()
    }
  }

  /** A title made from the first message goes when that is taken back. The next message gives a new one. */
  #dropTitleFrom(text: string | undefined): void {
    if (text !== undefined && isLeftoverTitle(this.transcript.events, text)) this.rename('')
  }

  /** Aborts the run, and gives the texts that were queued. */
  #halt(): string[] {
    this.#running?.stop.abort()
    return this.#queue.drain()
  }

  #requireIdle(): void {
    if (!this.#running && !this.#rewinding) return
    const text = {
      en: 'This session is busy. Stop the agent first.',
      pt: 'Esta sessão está ocupada. Pare o agente primeiro.',
    }
    throw new CofreError(text, { kind: 'conflict' })
  }

  #start(work: (run: SessionRun) => Promise<void>): void {
    this.#requireIdle()
    const unlock = lockSession(this.dir)
    this.load()
    const stop = new AbortController()
    const run: SessionRun = {
      session: this,
      signal: stop.signal,
      takeQueued: () => this.#takeQueued(),
      setActivity: (activity) => this.#setActivity(activity),
    }
    this.#running = { stop, ended: this.#finish(run, work(run), unlock) }
    this.#emitState(true)
  }

  async #finish(run: SessionRun, working: Promise<void>, unlock: () => void): Promise<Outcome> {
    const { outcome, failure } = await endOf(working, run.signal)
    const { host, agent } = this.#parts
    await agent.afterRun(this.id).catch((error: unknown) => host.log.error('clean-up failed', error))
    this.#running = this.#activity = undefined
    if (failure) {
      host.log.error('run failed', failure.error)
      this.transcript.append({ type: 'error', message: textOf(failure.error) })
    }
    this.transcript.append({ type: 'done', sessionId: this.id, outcome })
    this.transcript.closeFile()
    if (this.#queue.hasWaiting) this.#queue.save()
    try {
      unlock()
      // A message can arrive after the loop's last look at the queue. If it cannot start, it stays queued.
      if (this.#queue.hasWaiting && !failure) this.#start(this.#parts.agent.run)
    } catch (error) {
      host.log.error('session not released', error)
    }
    this.#emitState(true)
    return outcome
  }

  #takeQueued() {
    const message = this.#queue.take()
    if (message) this.#emitState()
    return message
  }

  #setActivity(activity: Localized | undefined): void {
    if (activity === this.#activity) return
    this.#activity = activity
    this.#emitState()
  }

  /** `listed` says that the change shows in the list of sessions too. */
  #emitState(listed = false): void {
    const { host, place } = this.#parts
    const projectId = place.id
    host.events.emit({ type: 'session-state', projectId, sessionId: this.id, state: this.state })
    if (listed) host.events.emit({ type: 'changed', topic: 'sessions', projectId })
  }
}
