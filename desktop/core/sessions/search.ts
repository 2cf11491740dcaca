import type { SessionEvent } from '../../../shared-schema/session.ts'
import { validEvents } from './history.ts'

/** The arguments that say what a call acts on. */
const SUBJECTS = ['path', 'from', 'to', 'pattern', 'command', 'url', 'serviceName']

const plain = (text: string) =>
  text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ')

const withoutMarks = (text: string) =>
  text.replace(/\]\([^()\s]{0,2000}\)|[*_`~#>[\]\\]/g, '').replace(/ +/g, ' ')

/** Tells the texts that have the query. Case, accents, line breaks and Markdown marks do not matter. */
export function matcher(query: string): (text: string) => boolean {
  const wanted = plain(query).trim()
  const unmarked = withoutMarks(wanted).trim()
  return (given) => {
    const text = plain(given)
    return text.includes(wanted) || (unmarked !== '' && withoutMarks(text).includes(unmarked))
  }
}

/** What the chat shows of a session: messages, replies and the subjects of calls, less what was rewound. */
export const shownTexts = (events: SessionEvent[]): string[] =>
  validEvents(events).flatMap((event) => {
    if (event.type === 'user' || event.type === 'text') return [event.text]
    const args = event.type === 'tool_call' ? (event.args as Record<string, unknown> | null) : null
    return SUBJECTS.map((name) => args?.[name]).filter((value) => typeof value === 'string')
  })
