import type { SessionEvent } from '../../../shared-schema/session.ts'
import { CLOSING } from '../base/closing.ts'

/** The events that no rewind or retry has voided. */
export function standing(events: readonly SessionEvent[]): SessionEvent[] {
  const retried = new Set(events.flatMap((event) => (event.type === 'retry' ? [event.replyId] : [])))
  const kept: SessionEvent[] = []
  for (const event of events) {
    if (event.type === 'rewind') {
      const start = kept.findLastIndex((earlier) => earlier.type === 'user' && earlier.id === event.turnId)
      if (start >= 0) kept.length = start
    } else if (event.type !== 'text' || !retried.has(event.replyId)) kept.push(event)
  }
  return kept
}

export const titleOf = (events: readonly SessionEvent[]): string =>
  events.findLast((event) => event.type === 'title')?.title ?? ''

/** A text as a title: one short line. */
export function asTitle(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim()
  return line.length > 80 ? `${line.slice(0, 79).toWellFormed()}…` : line
}

export const INTERRUPTED = CLOSING.message

/** The events that close whatever a crash left open. */
export function looseEnds(events: readonly SessionEvent[], sessionId: string): SessionEvent[] {
  const lastRun = events.slice(events.findLastIndex(({ type }) => type === 'done') + 1)
  const ends = new Map<string, SessionEvent>()
  for (const event of lastRun) {
    if (event.type === 'approval' || event.type === 'credentials') {
      ends.set(event.id, { type: 'answered', id: event.id, outcome: 'expired' })
    } else if (event.type === 'tool_call') {
      const { callId, tool } = event
      ends.set(callId, { type: 'tool_result', callId, tool, status: 'stopped', text: INTERRUPTED })
    } else if (event.type === 'answered') ends.delete(event.id)
    else if (event.type === 'tool_result') ends.delete(event.callId)
  }
  if (!lastRun.some(({ type }) => type === 'user')) return []
  return [...[...ends.values()].reverse(), { type: 'done', sessionId, outcome: 'stopped' }]
}
