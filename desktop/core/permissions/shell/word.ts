// A word is one argument, as its program gets it. The value of a variable or a substitution is not known before
// the line runs, so a Unicode noncharacter, which no real text holds, stands in its place.
import { quote } from '../../base/quote.ts'

/** Could be anything: an option, or a whole command. */
export const UNKNOWN = '\uFDD0'
/** Unknown, but only a name: a loop's file, or the current branch. */
export const SOME_NAME = '\uFDD1'

export const isKnown = (word: string): boolean => !word.includes(UNKNOWN) && !word.includes(SOME_NAME)

export const mayBeOption = (word: string): boolean =>
  /^-*\w*\uFDD0[^/]*$/.test(word) && /^[-\uFDD0]/.test(word)

/** A word for a message, with `…` for each unknown part. */
export const spell = (word: string): string => word.replace(/[\uFDD0\uFDD1]/g, '…')

/** A word as source text again, quoted only where it must be. */
export function toSource(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  // Easier to read in a prompt, where nothing in it is special between double quotes.
  if (word.includes("'") && isKnown(word) && !/["$`\\!]/.test(word)) return `"${word}"`
  return quote(word).replaceAll(UNKNOWN, `'"$_"'`)
}

/** What `{`, `,` and `}` become where no quote protects them. */
export const BRACES: Record<string, string> = { '{': '\uFDD2', ',': '\uFDD3', '}': '\uFDD4' }

const MAX_EXPANSIONS = 256
const INNERMOST = /\uFDD2([^\uFDD2\uFDD4]*)\uFDD4/
const plainBraces = (word: string) =>
  word.replaceAll('\uFDD2', '{').replaceAll('\uFDD3', ',').replaceAll('\uFDD4', '}')

/** Expands `a{b,c}`. Undefined if that makes too many words. */
export function expandBraces(word: string): string[] | undefined {
  const done = new Set<string>()
  const pending = [word]
  for (let steps = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (++steps > 2 * MAX_EXPANSIONS) return undefined
    const found = INNERMOST.exec(next)
    if (!found) {
      done.add(plainBraces(next))
      continue
    }
    const [whole, inside = ''] = found
    const choices = inside.includes('\uFDD3')
      ? inside.split('\uFDD3')
      : [/^\w+\.\.\w+/.test(inside) ? SOME_NAME : `{${inside}}`]
    for (const choice of choices.toReversed()) {
      pending.push(next.slice(0, found.index) + choice + next.slice(found.index + whole.length))
    }
  }
  return [...done]
}

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  a: '\x07',
  b: '\b',
  e: '\x1B',
  f: '\f',
  v: '\v',
}

/** The text of `$'…'`, which ends at a NUL. */
export const decodeEscapes = (text: string): string =>
  text
    .replace(/\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[0-7]{1,3}|c?.)/gs, (_, code: string) => {
      if (/^[0-7]/.test(code)) return String.fromCharCode(parseInt(code, 8) % 256)
      if (/^[xuU]./.test(code)) return String.fromCodePoint(Math.min(parseInt(code.slice(1), 16), 0xfdd0))
      return code.length > 1 ? UNKNOWN : (ESCAPES[code] ?? code)
    })
    .replace(/\0.*/s, '')
