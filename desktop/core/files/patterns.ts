// Long regular expressions are built from short ones. Each helper gives source text, for `new RegExp`.

type Part = RegExp | string

const sourceOf = (part: Part): string => (typeof part === 'string' ? part : part.source)

export const anyOf = (...parts: Part[]): string => `(?:${parts.map(sourceOf).join('|')})`

export const inOrder = (...parts: Part[]): string => parts.map(sourceOf).join('')

/** Any of a list of patterns that white space parts. */
export const anyWord = (list: string): string => anyOf(...list.trim().split(/\s+/))
