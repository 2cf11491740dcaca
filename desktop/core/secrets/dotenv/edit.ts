import { isDeepStrictEqual, parseEnv } from 'node:util'
import type { Quote } from '../../../../shared-schema/credentials.ts'
import { entriesOf, lineAt, readDotenv, type Entry } from './entries.ts'
import { moreLines, newlineOf } from './lines.ts'
import { problemsOf } from './problems.ts'
import { spellingsOf } from './spelling.ts'

const BOM = '\uFEFF'

interface EditOptions {
  /** What messages call the file. */
  file?: string
  /** The quote to try first for a name. Some loaders expand `$` only under certain quotes. */
  quotes?: Record<string, Quote>
}

/**
 * Sets names in a dotenv text, or removes those given as null, and keeps every other byte.
 * Throws unless dotenv and Node both read the new values exactly and every other name as before.
 */
export function editDotenv(
  source: string,
  changes: Record<string, string | null>,
  { file = '.env', quotes = {} }: EditOptions = {},
): string {
  const problems = problemsOf(file)
  const bom = source.startsWith(BOM) ? BOM : ''
  let text = source.slice(bom.length)
  const carriageReturn = text.search(/\r(?!\r*\n)/)
  if (carriageReturn >= 0) throw problems.bareCarriageReturn(lineAt(text, carriageReturn))
  const unclosed = entriesOf(text).find(
    (entry) => !Object.hasOwn(changes, entry.name) && isUnclosed(text, entry),
  )
  if (unclosed) throw problems.unclosedQuote(lineAt(text, unclosed.start))
  // While a padded blank is left, Node cannot see the line after it, so those are filled first.
  const blanks = paddedBlanks(text).flatMap(({ name }) => (Object.hasOwn(changes, name) ? [name] : []))
  for (const name of new Set([...blanks, ...Object.keys(changes)]))
    text = change(
      text,
      name,
      changes[name] ?? null,
      file,
      Object.hasOwn(quotes, name) ? quotes[name] : undefined,
    )
  return bom + text
}

/** The empty values with a space after the `=`. Node takes the whole of the next line for such a value. */
const paddedBlanks = (text: string): Entry[] =>
  entriesOf(text).filter(({ valueStart }) =>
    /^[ \t](?:[\r\n]|$)/.test(text.slice(valueStart - 1, valueStart + 1)),
  )

const unpadded = (text: string, blanks: Entry[]): string =>
  blanks.reduceRight(
    (rest, { valueStart }) => rest.slice(0, valueStart).trimEnd() + rest.slice(valueStart),
    text,
  )

const rawValue = (text: string, { valueStart, end }: Entry): string => text.slice(valueStart, end)

/** A `#` ends an unquoted value, so the closing quote is looked for on the whole line. */
function isUnclosed(text: string, entry: Entry): boolean {
  const value = rawValue(text, entry) + restOfLine(text, entry.end)
  return /^["'`]/.test(value) && !value.includes(value[0]!, 1)
}

function restOfLine(text: string, from: number): string {
  const end = text.indexOf('\n', from)
  return text.slice(from, end < 0 ? text.length : end + 1)
}

function change(text: string, name: string, value: string | null, file: string, quote?: Quote): string {
  const problems = problemsOf(file)
  const entries = entriesOf(text)
  const own = entries.filter((entry) => entry.name === name)
  const spellings = value === null ? [null] : value.includes('\0') ? [] : spellingsOf(value, quote)
  if (!spellings.length) throw problems.noSpelling(name, value ?? '')
  const ownBlanks = paddedBlanks(text).filter((entry) => entry.name === name)
  const blanks = paddedBlanks(text).filter((entry) => entry.name !== name)
  const before = unpadded(text, ownBlanks)
  for (const spelling of spellings) {
    const edited = spelling === null ? without(text, own) : assign(text, own, name, spelling)
    if (readsAs(edited, before, name, value)) return edited
  }
  const blank = blanks.findLast(({ start }) => start < (own.at(-1)?.start ?? text.length)) ?? ownBlanks[0]
  if (blank) throw problems.paddedBlank(lineAt(text, blank.start))
  const suspect = entries.find((entry) => /["'`]/.test(entry.value)) ?? own[0]
  throw problems.misread(name, lineAt(text, suspect?.start ?? text.length))
}

const without = (text: string, own: Entry[]): string =>
  own.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + rest.slice(end + restOfLine(rest, end).length),
    text,
  )

/** Loaders take the rest of `PASSWORD=ab#Hj3` for a comment, but it is the old value's tail, and goes with it. */
function withoutTail(text: string, entry: Entry): string {
  const after = text.slice(entry.end)
  if (/^["'`]/.test(rawValue(text, entry)) || /\s/.test(text[entry.end - 1]!)) return after
  return after.replace(/^#\S.*?(?=[ \t]+#|[ \t]*(?:[\r\n]|$))/, '')
}

function assign(text: string, own: Entry[], name: string, spelling: string): string {
  const value = spelling.replaceAll('\n', newlineOf(text))
  if (!own.length) return text + moreLines(text, [`${name}=${value}`])
  return own.reduceRight((rest, entry) => {
    const { start, valueStart, end } = entry
    // Only dotenv reads `NAME: value`, or a name with a no-break space or a byte-order mark beside it.
    const lead = rest
      .slice(start, valueStart)
      .replace(/:[ \t]+$/, '=')
      .replace(/[\u00A0\uFEFF]/g, '')
    const after = withoutTail(rest, entry)
    if (!after.startsWith('#')) return rest.slice(0, start) + lead + value + after
    // A comment is set off by a space, so that it is never taken for a tail.
    const gap = valueStart === end ? (/[ \t]*$/.exec(lead)?.[0] ?? '') : ''
    return rest.slice(0, start) + lead.slice(0, lead.length - gap.length) + value + (gap || ' ') + after
  }, text)
}

/** Whether dotenv and Node both read `value` for the name, and every other name as before. */
function readsAs(edited: string, before: string, name: string, value: string | null): boolean {
  return [readDotenv, parseEnv].every((read) => {
    const { [name]: written, ...others } = read(edited)
    // Node takes an invisible space, or the `export` of an empty `export NAME=`, for part of the name.
    const kept = Object.entries(read(before)).filter(
      ([key]) => ![name, `export ${name}`].includes(key.trim()),
    )
    return written === (value ?? undefined) && isDeepStrictEqual(others, Object.fromEntries(kept))
  })
}
