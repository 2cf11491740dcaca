import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  writeSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { SESSION_FORMAT, SessionEvent, SessionHeader } from '../../../shared-schema/session.ts'
import { tooNew } from '../base/json-store.ts'
import { parseJson } from '../base/json.ts'

export const logPath = (sessionDir: string): string => join(sessionDir, 'log.jsonl')

/** Adds an event, joining the pieces of one stream so that a long session stays a short list. */
export function pushMerging(events: SessionEvent[], event: SessionEvent): void {
  const last = events.at(-1)
  const continues =
    (event.type === 'text' && last?.type === 'text' && last.replyId === event.replyId) ||
    (event.type === 'tool_output' && last?.type === 'tool_output' && last.callId === event.callId)
  if (continues) events[events.length - 1] = { ...last, text: last.text + event.text }
  else events.push(event)
}

/** Reads a log. A line that a crash tore is passed over, wherever later writes have left it. */
export function readLog(sessionDir: string): { header?: SessionHeader; events: SessionEvent[] } {
  const path = logPath(sessionDir)
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []
  const header = SessionHeader.safeParse(parseJson(lines[0] ?? '')).data
  if (header && header.version > SESSION_FORMAT) throw tooNew(path)
  const events: SessionEvent[] = []
  let streamed: { start: string; event: { text: string } } | undefined
  for (const line of lines.slice(1)) {
    // Most lines are one token of a reply, and differ from the line before only in their text. These skip the schema.
    const more =
      streamed &&
      line.slice(0, streamed.start.length) === streamed.start &&
      line.endsWith('"}') &&
      parseJson(line.slice(streamed.start.length, -1))
    if (streamed && typeof more === 'string') {
      streamed.event.text += more
      continue
    }
    const parsed = SessionEvent.safeParse(parseJson(line))
    if (parsed.success) pushMerging(events, parsed.data)
    const event = events.at(-1)
    streamed =
      event?.type === 'text'
        ? { start: JSON.stringify({ ...event, text: '' }).slice(0, -3), event }
        : undefined
  }
  return { header, events }
}

/** The append-only file of one session. It is made with its first event. */
export class LogFile {
  readonly #dir: string
  readonly #header: SessionHeader
  #fd: number | undefined
  /** How much of the file this process has read or written. */
  #size = 0
  /** What a full disk has not taken yet. It goes before the next event, so the log has no gap. */
  #unwritten = Buffer.alloc(0)

  constructor(sessionDir: string, identity: { id: string; project: string }) {
    this.#dir = sessionDir
    this.#header = { type: 'session', version: SESSION_FORMAT, ...identity, createdAt: Date.now() }
  }

  /** The events, unless the file is as this process last knew it. */
  readIfChanged(): SessionEvent[] | undefined {
    const size = statSync(logPath(this.#dir), { throwIfNoEntry: false })?.size ?? 0
    if (size === this.#size) return undefined
    const { events } = readLog(this.#dir)
    this.#size = size
    return events
  }

  /** Returns once the system has the line, so what is shown afterwards survives `kill -9`. */
  append(event: SessionEvent): void {
    this.#unwritten = Buffer.concat([this.#unwritten, Buffer.from(`${JSON.stringify(event)}\n`)])
    const fd = this.#fd ?? this.#open()
    while (this.#unwritten.length) {
      const written = writeSync(fd, this.#unwritten)
      this.#size += written
      this.#unwritten = this.#unwritten.subarray(written)
    }
  }

  close(): void {
    // Opening it again would take a half-written line for a torn one.
    if (this.#fd === undefined || this.#unwritten.length) return
    closeSync(this.#fd)
    this.#fd = undefined
  }

  #open(): number {
    const path = logPath(this.#dir)
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    const fd = (this.#fd = openSync(path, 'a+', 0o600))
    const size = fstatSync(fd).size
    const last = Buffer.alloc(1)
    const torn = size > 0 && readSync(fd, last, 0, 1, size - 1) && last.toString() !== '\n'
    const start = size === 0 ? `${JSON.stringify(this.#header)}\n` : torn ? '\n' : ''
    this.#unwritten = Buffer.concat([Buffer.from(start), this.#unwritten])
    return fd
  }
}
