import { diffArrays } from 'diff'

/** A stretch of one line of code. */
export interface Span {
  text: string
  /** Its syntax colour. */
  token?: string
  /** Among the words that differ from the paired line. */
  changed?: boolean
}

type Range = [start: number, end: number]

const MAX_COMPARED = 1000
const MAX_EDITS = 40
const words = (line: string) => line.match(/[\p{L}\p{M}\p{N}_$]+|\s+|./gsu) ?? []

/** Where each of two lines differs from the other; nowhere if they have too little in common to compare. */
export function changedWords(before: string, after: string): { removed: Range[]; added: Range[] } {
  const none = { removed: [], added: [] }
  if (before.length > MAX_COMPARED || after.length > MAX_COMPARED) return none
  const parts = diffArrays(words(before), words(after), { maxEditLength: MAX_EDITS })
  if (!parts) return none
  const ranges = { removed: [] as Range[], added: [] as Range[] }
  const position = { removed: 0, added: 0 }
  let common = 0
  for (const part of parts) {
    const text = part.value.join('')
    if (!part.added && !part.removed) common += text.trim().length
    for (const side of ['removed', 'added'] as const) {
      if (part[side]) ranges[side].push([position[side], position[side] + text.length])
      if (part[side] || (!part.added && !part.removed)) position[side] += text.length
    }
  }
  return common * 3 >= Math.min(before.trim().length, after.trim().length) ? ranges : none
}

/** Cuts coloured spans at the edges of the ranges, and marks what lies inside. */
export function markRanges(spans: Span[], ranges: Range[]): Span[] {
  if (ranges.length === 0) return spans
  const edges = ranges.flat()
  let offset = 0
  return spans.flatMap((span) => {
    const start = offset
    offset += span.text.length
    const cuts = [start, ...edges.filter((edge) => edge > start && edge < offset), offset]
    return cuts.slice(1).map((end, index) => {
      const from = cuts[index]!
      const changed = ranges.some((range) => range[0] <= from && from < range[1])
      return { ...span, text: span.text.slice(from - start, end - start), changed }
    })
  })
}

/** Groups a line's spans into its words, and the stretches of white space between them. */
export function splitWords(spans: Span[]): Span[][] {
  const groups: Span[][] = []
  let inSpace: boolean | undefined
  for (const span of spans) {
    for (const text of span.text.match(/[ \t]+|[^ \t]+/g) ?? []) {
      const isSpace = /^[ \t]/.test(text)
      if (isSpace !== inSpace) groups.push([])
      groups.at(-1)!.push({ ...span, text })
      inSpace = isSpace
    }
  }
  return groups
}
