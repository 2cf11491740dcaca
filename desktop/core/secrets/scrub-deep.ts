import { stripVTControlCharacters } from 'node:util'
import type { Scrubber } from './scrubber.ts'

/** A copy of JSON data with every name and text in it scrubbed. */
export function scrubDeep<Data>(scrubber: Scrubber, data: Data, onFound?: (name: string) => void): Data {
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return scrubber.scrub(withoutHidingColours(scrubber, value), onFound)
    if (Array.isArray(value)) return value.map(visit)
    if (typeof value !== 'object' || value === null) return value
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [visit(name), visit(item)]))
  }
  return visit(data) as Data
}

/** Colour codes can split a secret, as `grep --color` does. A text keeps them only if it holds none. */
function withoutHidingColours(scrubber: Scrubber, text: string): string {
  if (!text.includes('\x1b')) return text
  const plain = stripVTControlCharacters(text)
  return scrubber.find(plain).length ? plain : text
}
