import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { SessionId, type SessionSummary } from '../../../shared-schema/session.ts'
import { CofreError } from '../base/errors.ts'
import { namesIn } from '../base/folders.ts'
import { logPath, readLog } from './log-file.ts'
import type { SessionParts } from './parts.ts'
import { matcher, shownTexts } from './search.ts'
import { lockSession } from './session-lock.ts'
import { Session } from './session.ts'
import { titlePath } from './title.ts'

export const noSuchSession = (id: string): CofreError =>
  new CofreError({ en: `There is no session ${id}.`, pt: `Não há uma sessão ${id}.` }, { kind: 'not-found' })

/** The sessions of one project. */
export class Sessions {
  readonly #parts: SessionParts
  readonly #folder: string
  readonly #open = new Map<string, Session>()

  constructor(parts: SessionParts) {
    this.#parts = parts
    this.#folder = join(parts.place.dataDir, 'sessions')
  }

  /** Nothing is stored until its first message. */
  create(): Session {
    return this.#add(randomUUID())
  }

  get(id: string): Session {
    const stored = SessionId.safeParse(id).success && existsSync(logPath(join(this.#folder, id)))
    if (!stored && !this.#open.has(id)) throw noSuchSession(id)
    const session = this.#open.get(id) ?? this.#add(id)
    session.load()
    return session
  }

  running(): Session[] {
    return [...this.#open.values()].filter(({ state }) => state.running)
  }

  /** The latest first. `query` is looked for in titles and in what the chat shows. */
  async list(query = ''): Promise<SessionSummary[]> {
    const matches = matcher(query)
    const found: SessionSummary[] = []
    for (const id of namesIn(this.#folder)) {
      const summary = this.#summary(id)
      if (!summary) continue
      if (matches(summary.title) || (await this.#textsOf(id)).some(matches)) found.push(summary)
    }
    return found.sort((a, b) => b.updatedAt - a.updatedAt)
  }

  async delete(id: string): Promise<void> {
    const session = this.get(id)
    await session.close()
    lockSession(session.dir)
    session.transcript.closeFile()
    this.#open.delete(id)
    rmSync(session.dir, { recursive: true, force: true })
    await this.#parts.checkpoints.forget(id)
    this.#parts.host.events.emit({ type: 'changed', topic: 'sessions', projectId: this.#parts.place.id })
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((session) => session.close()))
  }

  #add(id: string): Session {
    const session = new Session(this.#parts, id, join(this.#folder, id))
    this.#open.set(id, session)
    return session
  }

  #summary(id: string): SessionSummary | undefined {
    const dir = join(this.#folder, id)
    const stats = SessionId.safeParse(id).success && statSync(logPath(dir), { throwIfNoEntry: false })
    if (!stats) return undefined
    const title = existsSync(titlePath(dir)) ? readFileSync(titlePath(dir), 'utf8') : id
    const { running = false, waiting = false } = this.#open.get(id)?.state ?? {}
    return {
      id,
      title: this.#parts.secrets.scrubber.scrub(title),
      updatedAt: stats.mtimeMs,
      running,
      waiting,
    }
  }

  async #textsOf(id: string): Promise<string[]> {
    // A search of many logs must not hold up a reply that is streaming.
    await setImmediate()
    return shownTexts(readLog(join(this.#folder, id)).events)
  }
}
