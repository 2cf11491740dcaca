import { parseEnv } from 'node:util'
import { readDotenv } from './entries.ts'

/** No loader, and no shell that sources the file, gives these a meaning. */
const SAFE = /^[\w.,:/@%+=-]*$/

/** Lines after the value, whose quotes a spelling that is left open would reach. */
const FOLLOWING = `\nW='"'\nX="'"\nY=\`\`\nZ=1\n`

function readsBack(spelling: string, value: string): boolean {
  const text = `V=${spelling}${FOLLOWING}`
  return [readDotenv(text), parseEnv(text)].every(
    ({ V, W, X, Z }) => V === value && W === '"' && X === "'" && Z === '1',
  )
}

/** The ways to write a value that dotenv and Node both read back exactly, best first. */
export function spellingsOf(value: string, firstQuote?: string): string[] {
  if (SAFE.test(value)) return [value]
  const candidates = [`'${value}'`, `\`${value}\``, `"${value}"`, value, `"${value.replaceAll('\n', '\\n')}"`]
  // dotenv reads a last backslash as escaping the quote, if a later line happens to close it.
  if (value.endsWith('\\')) candidates.unshift(value)
  if (firstQuote !== undefined && value.includes('$')) candidates.unshift(firstQuote + value + firstQuote)
  return [...new Set(candidates)].filter((spelling) => readsBack(spelling, value))
}

/** The best way to write a value. One that has none is left empty. */
export const spell = (value: string): string => spellingsOf(value)[0] ?? ''
