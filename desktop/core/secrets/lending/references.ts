import { DOLLAR } from '../dotenv/loaders.ts'
import type { Values } from './target.ts'

const MAX_DEPTH = 4
const MAX_LENGTH = 16_000

/**
 * Fills in what each value refers to, as Prisma, Next and Compose do, but from its own file alone: a file
 * that a command made must not be able to refer to a secret in another. A name that the file lacks
 * stays as text, since it may be part of a password.
 */
export function expanded(stored: Values, unescapes: boolean): Map<string, string> {
  const expand = (value: string, depth: number): string =>
    value
      .replace(DOLLAR, (text, braced?: string, fallback?: string, bare?: string) => {
        if (text === '\\$') return unescapes ? '$' : text
        const other = stored.get(braced ?? bare!)
        if (!other && fallback !== undefined) return fallback
        return other === undefined || depth > MAX_DEPTH ? text : expand(other, depth + 1)
      })
      .slice(0, MAX_LENGTH)
  return new Map([...stored].map(([name, value]) => [name, expand(value, 0)]))
}

/** These names, and all that their values refer to. */
export function withReferences(names: string[], stored: Values): string[] {
  const found = new Set(names)
  for (const name of found) {
    for (const [, braced, , bare] of stored.get(name)?.matchAll(DOLLAR) ?? []) {
      if (stored.has(braced ?? bare ?? '')) found.add(braced ?? bare!)
    }
  }
  return [...found]
}
