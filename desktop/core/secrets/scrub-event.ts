import type { SessionEvent } from '../../../shared-schema/session.ts'
import { scrubDeep } from './scrub-deep.ts'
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
const FROM_MODEL = new Set(['args', 'echo'])

/** A copy of the event with every text in it scrubbed, so that a new field is covered unasked. */
export function scrubEvent<Event extends SessionEvent>(
  scrubber: Scrubber,
  event: Event,
  onFound?: (name: string) => void,
): Event {
  const visit = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(visit)
    if (typeof value !== 'object' || value === null) return scrubDeep(scrubber, value, onFound)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visitField(key, item)]))
  }
  const visitField = (key: string, item: unknown): unknown => {
    if (STRUCTURE.has(key)) return item
    return FROM_MODEL.has(key) ? scrubDeep(scrubber, item, onFound) : visit(item)
  }
  return visit(event) as Event
}
