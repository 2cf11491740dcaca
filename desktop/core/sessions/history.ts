import type { EventOf, SessionEvent } from '../../../shared-schema/session.ts'
import { CLOSING } from '../base/closing.ts'
import { CofreError } from '../base/errors.ts'

/** The events that no rewind or retry has voided. */
export function validEvents(events: readonly SessionEvent[]): SessionEvent[] {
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

/** The user's messages that stand. Each starts a turn. */
export const turnsOf = (events: readonly SessionEvent[]): EventOf<'user'>[] =>
  validEvents(events).filter((event) => event.type === 'user')

/** A turn and those after it: what a rewind to it undoes. */
export function turnsFrom(events: readonly SessionEvent[], turnId: string): string[] {
  const turns = turnsOf(events).map(({ id }) => id)
  if (!turns.includes(turnId)) {
    throw new CofreError(
      { en: 'That turn is not in this session.', pt: 'Essa etapa não está nesta sessão.' },
      { kind: 'not-found' },
    )
  }
  return turns.slice(turns.indexOf(turnId))
}

export const INTERRUPTED = CLOSING.message

/** The events that close whatever a crash left open. */
export function eventsAfterCrash(events: readonly SessionEvent[], sessionId: string): SessionEvent[] {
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
