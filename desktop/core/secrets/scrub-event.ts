import { stripVTControlCharacters } from 'node:util'
import type { SessionEvent } from '../../../shared-schema/session.ts'
import type { Scrubber } from './scrubber.ts'

/** Fields that hold Cofre's own fixed words and ids, which a short secret must not mangle. */
const STRUCTURE = new Set([
  'type',
  'kind',
  'status',
  'verdict',
  'outcome',
  'change',
  'id',
  'replyId',
  'callId',
  'turnId',
  'sessionId',
])
/** Fields whose whole content, names included, comes from the model. */
const FREE = new Set(['args', 'echo'])

/** Colour codes can split a secret, as `grep --color` does. A text keeps them only if it holds none. */
function uncovered(scrubber: Scrubber, text: string): string {
  if (!text.includes('\x1b')) return text
  const plain = stripVTControlCharacters(text)
  return scrubber.find(plain).length ? plain : text
}

/** A copy of the event with every text in it scrubbed, so that a new field is covered unasked. */
export function scrubEvent<Event extends SessionEvent>(
  scrubber: Scrubber,
  event: Event,
  onFound?: (name: string) => void,
): Event {
  const visit = (value: unknown, free: boolean): unknown => {
    if (typeof value === 'string') return scrubber.scrub(uncovered(scrubber, value), onFound)
    if (Array.isArray(value)) return value.map((item) => visit(item, free))
    if (typeof value !== 'object' || value === null) return value
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) =>
        free
          ? [visit(key, true), visit(item, true)]
          : [key, STRUCTURE.has(key) ? item : visit(item, FREE.has(key))],
      ),
    )
  }
  return visit(event, false) as Event
}
