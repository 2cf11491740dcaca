import type {
  Concern,
  CredentialField,
  CredentialSubmission,
  FieldOutcome,
  Mark,
} from '../../../../shared-schema/credentials.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import { CofreError } from '../../base/errors.ts'
import { readEnv } from '../dotenv/env-file.ts'
import type { MarkChanges } from '../marks.ts'
import { isBoolean, isNothing } from '../values/plain.ts'
import { isPublic } from '../values/visibility.ts'
import { checkValues, concern } from './checks.ts'
import { loaderNotes } from './notes.ts'

export interface Card {
  askedBy: 'agent' | 'user'
  fields: CredentialField[]
  file?: string
}

/** A paste brings along space, invisible characters and the line endings of its system. */
const tidy = (value: string): string =>
  value
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200B\u2060\uFEFF]/g, '')
    .trim()
    .toWellFormed()

/**
 * The mark of a new value, where the user chose none. The agent picks its card's names, so those prove nothing.
 * A name that was made public is judged again, since that choice was about its old value.
 */
export function markFor(askedBy: Card['askedBy'], name: string, value: string, before?: Mark): Mark | null {
  if (before === 'secret') return before
  const isPlain =
    askedBy === 'agent' ? isBoolean(value) || isNothing(value) : isPublic(name, value, undefined)
  return isPlain ? (before ?? null) : 'secret'
}

/** What speaks against saving these values in a file, and what the user should know of them. */
export function reviewValues(
  root: string,
  file: string,
  values: ReadonlyMap<string, string>,
  verbatim?: CredentialSubmission['verbatim'],
): Concern[] {
  const existing = readEnv(root, file)
  return [...checkValues(values, existing), ...loaderNotes({ root, file, values, existing, verbatim })]
}

/** What a card would save, and what speaks against it. */
export function reviewCard(
  root: string,
  { askedBy, fields, file }: Required<Card>,
  submission: CredentialSubmission,
  markOf: (name: string) => Mark | undefined,
) {
  const existing = readEnv(root, file)
  const given = new Map(Object.entries(submission.values))
  const typed = fields.map(({ id }) => [id, tidy(given.get(id) ?? '')] as const)
  const values = new Map(typed.filter(([, value]) => value))
  const outcomes = fields.map(({ id }): FieldOutcome => ({
    name: id,
    status: values.has(id) ? 'written' : existing.get(id) ? 'kept' : 'skipped',
  }))
  const concerns = fields
    .filter(({ required }, at) => required && outcomes[at]?.status === 'skipped')
    .map(({ id }) => concern('error', 'missing', [id], `${id} is required.`, `${id} é obrigatório.`))
  if ([...given.keys()].some((name) => !fields.some(({ id }) => id === name))) {
    const ids = fields.map(({ id }) => id).join(', ')
    concerns.push(
      concern('error', 'invalid', [], `This card takes only ${ids}.`, `Este cartão aceita apenas ${ids}.`),
    )
  }
  concerns.push(...reviewValues(root, file, values, submission.verbatim))
  const chosen = (name: string) =>
    (['secret', 'public'] as const).find((mark) => submission[mark]?.includes(name))
  const marks: MarkChanges = Object.fromEntries(
    [...values].map(([name, value]) => [name, chosen(name) ?? markFor(askedBy, name, value, markOf(name))]),
  )
  return { values, outcomes, concerns, marks }
}

/** Throws the messages of these concerns, if there are any. */
export function refuse(concerns: Concern[]): void {
  if (!concerns[0]) return
  const text = (language: keyof Localized) => concerns.map(({ message }) => message[language]).join(' ')
  throw new CofreError(
    { en: `${text('en')} Nothing was saved.`, pt: `${text('pt')} Nada foi salvo.` },
    { kind: 'invalid', code: concerns[0].code },
  )
}
