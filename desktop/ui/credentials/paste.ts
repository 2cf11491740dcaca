import type { Quote } from '../../../shared-schema/credentials.ts'
import { BROWSER_PREFIX } from '../../../shared-schema/env-names.ts'

export interface PastedValue {
  value: string
  /** Set if the value came from a dotenv line, where `$` has a meaning. */
  quote?: Quote
}

/** As dotenv files, shells and PowerShell spell it. */
const LEAD = /^ *(?:export +|set +|\$env:)?([A-Za-z_][\w.-]{0,199}) *(?:=(?!=)|:(?= )) */
const QUOTED = /(?:"((?:\\"|[^"])*)"|'([^']*)'|`([^`]*)`|[“‘]([^“”‘’\n]*)[”’])[;,]? *(?:#.*)?$/
const BARE = /(?![ "'`“‘])(-----BEGIN [^]*?-----END .*|.*)/
const SPACE = String.raw`[ \t\u00A0]`
const ASSIGNMENT = new RegExp(
  `${LEAD.source}(?:${QUOTED.source}|${BARE.source})`.replace(/ (?=[*+)])/g, SPACE),
  'gm',
)

function valueOf([, , double, single, backtick, curly, bare = '']: RegExpExecArray): PastedValue {
  if (double !== undefined) return { value: double.replaceAll('\\n', '\n'), quote: '"' }
  if (backtick !== undefined) return { value: backtick, quote: '`' }
  const literal = single ?? curly
  if (literal !== undefined) return { value: literal, quote: "'" }
  // A `#` inside a password is more likely than a comment with no space before it.
  return { value: bare.replace(/(?:^#\s|\s#).*|^#$/, '').trim(), quote: '' }
}

/** The `NAME=value` lines of a paste, and the numbers of its lines that are neither that nor comments. */
export function readLines(pasted: string) {
  const text = pasted.replace(/\r\n?/g, '\n').replace(/[\u200B\u2060\uFEFF]/g, '')
  const assignments = new Map([...text.matchAll(ASSIGNMENT)].map((match) => [match[1]!, valueOf(match)]))
  const strayLines = text
    .replace(ASSIGNMENT, (assignment) => assignment.replace(/[^\n]/g, ''))
    .split('\n')
    .flatMap((line, at) => (/^\s*(?:#|```|$)/.test(line) ? [] : [at + 1]))
  return { assignments, strayLines }
}

/** What a paste into one field means for its card. */
export type FieldPaste =
  /** Lines that name fields of the card. */
  | { kind: 'spread'; values: Map<string, PastedValue>; unused: string[]; strayLines: number[] }
  /** One value with quotes around it, or after a name that is not the card's. */
  | { kind: 'unwrapped'; value: PastedValue; name?: string }
  /** Several lines, none with a name of the card. */
  | { kind: 'choice'; values: Map<string, PastedValue> }

/** Undefined if the text is just a value. */
export function readFieldPaste(pasted: string, ids: string[]): FieldPaste | undefined {
  const { assignments, strayLines } = readLines(pasted)
  const filled = new Map([...assignments].filter(([, { value }]) => value))
  const values = new Map<string, PastedValue>()
  const unused: string[] = []
  for (const [name, value] of filled) {
    const id = ids.includes(name) ? name : ids.find((id) => !filled.has(id) && stem(id) === stem(name))
    if (id) values.set(id, value)
    else unused.push(name)
  }
  if (values.size) return { kind: 'spread', values, unused, strayLines }

  if (!strayLines.length && [...filled].some(([name, value]) => isVariable(name, value))) {
    const [name, value] = [...filled][0]!
    return filled.size > 1 ? { kind: 'choice', values: filled } : { kind: 'unwrapped', value, name }
  }
  const quoted = readLines(`V=${pasted}`)
  const { value, quote } = quoted.assignments.get('V') ?? {}
  const isWhole = quoted.assignments.size === 1 && !quoted.strayLines.length
  return value && quote && isWhole ? { kind: 'unwrapped', value: { value } } : undefined
}

/** Docs give a publishable key under the prefix of their own framework. */
const stem = (name: string) => name.toUpperCase().replace(BROWSER_PREFIX, '')

/** A password or a connection string such as `Server=db;User=me` can have an `=` too. */
function isVariable(name: string, { value, quote }: PastedValue): boolean {
  if (quote) return true
  if (/;\s*\w+=/.test(value)) return false
  return /^[A-Z][A-Z0-9]*_[A-Z0-9_]+$/.test(name) || /^[a-z][a-z0-9+]*:\/\//.test(value)
}
