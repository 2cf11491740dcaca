import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { SessionEvent } from '../../../shared-schema/session.ts'
import { turnsOf } from './history.ts'
import type { Transcript } from './transcript.ts'

/** A copy of the title beside the log, so that listing sessions reads no log. */
export const titlePath = (sessionDir: string): string => join(sessionDir, 'title.txt')

export const titleOf = (events: readonly SessionEvent[]): string =>
  events.findLast((event) => event.type === 'title')?.title ?? ''

/** A text as a title: one short line. */
function asTitle(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim()
  return line.length > 80 ? `${line.slice(0, 79).toWellFormed()}…` : line
}

/** `text` is already scrubbed. */
export function saveTitle(transcript: Transcript, sessionDir: string, text: string): void {
  const title = asTitle(text)
  transcript.append({ type: 'title', title })
  writeFileSync(titlePath(sessionDir), title, { mode: 0o600 })
}

/** Whether the title was made from this message, and no message is left. */
export const isLeftoverTitle = (events: readonly SessionEvent[], text: string): boolean =>
  asTitle(text) === titleOf(events) && !turnsOf(events).length
