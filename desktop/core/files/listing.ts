import type { PathClass } from './path-class.ts'

/** A name on a line of its own, even if it holds a line break. */
export const printable = (name: string): string => (/\p{Cc}/u.test(name) ? JSON.stringify(name) : name)

export const marked = (name: string, found: PathClass): string =>
  found.class === 'open' ? printable(name) : `${printable(name)} [${found.class}]`

/** The first few names of a list, and how many more there are. */
export const someOf = (names: readonly string[], most = 5): string =>
  names.slice(0, most).map(printable).join(', ') +
  (names.length > most ? `, … (+${names.length - most})` : '')
