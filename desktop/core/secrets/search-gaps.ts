import { blank, blankMarkers } from './mask.ts'
import type { Finding } from './scrubber.ts'

/** Ripgrep sees other bytes than these in the real file. */
const MISREAD = /^\uFEFF+|\uFFFD+/g

type Widening = [asked: RegExp, widen: RegExp]

const WORD_BOUNDARY = /\\[bB<>]/

/**
 * A gap's edge looks like the edge of a line, which in the real file it is not. So on each side the gap grows
 * until what the pattern asks about an edge has the real file's answer: to the line's own edge for an anchor,
 * or else over the word, and the ASCII character that ends it, for a word boundary.
 */
const SIDES: [before: Widening[], after: Widening[]] = [
  [
    [/\$|\\z/, /(?<=^|\n)[^\n]*\0/g],
    [WORD_BOUNDARY, /(?:^|[^\0\w\x80-\uFFFF])[\0\w\x80-\uFFFF]*\0/g],
  ],
  [
    [/(?<!\[)\^|\\A/, /\0[^\n]*\n?/g],
    [WORD_BOUNDARY, /\0[\0\w\x80-\uFFFF]*(?:\r\n|[^])?/g],
  ],
]

/**
 * The scrubbed text, byte for byte, with NULs wherever a search must not look. Whatever the pattern matches
 * between two gaps, it matches in the real file, whatever the secrets are.
 */
export function withGaps(text: string, secrets: Finding[], regex = ''): string {
  const syntax = regex.replace(/\\[^AzbB<>]/g, '_')
  let gapped = blankMarkers(text, secrets).replace(MISREAD, blank)
  for (const side of SIDES) {
    const [, widen] = side.find(([asked]) => asked.test(syntax)) ?? []
    if (widen) gapped = gapped.replace(widen, blank)
  }
  return gapped
}
