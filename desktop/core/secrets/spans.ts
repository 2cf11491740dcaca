/** A part of a text, and where it starts. */
export interface Span {
  start: number
  value: string
}

/** Each place where a text holds a value, which must not be empty. */
export function spansOf(value: string, text: string): Span[] {
  const spans: Span[] = []
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    spans.push({ start, value })
  }
  return spans
}

/** How many more copies of a value a text has after a change. */
export const copiesGained = (value: string, before: string, after: string): number =>
  after.split(value).length - before.split(value).length

/** Sorts spans of a text, and joins those that overlap. */
export function withoutOverlaps(text: string, spans: Span[]): Span[] {
  const joined: Span[] = []
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1)
    const end = last ? last.start + last.value.length : 0
    if (!last || span.start >= end) joined.push({ ...span })
    else last.value = text.slice(last.start, Math.max(end, span.start + span.value.length))
  }
  return joined
}

/** Puts other text in the place of each span. They are in order and do not overlap. */
export function replaceSpans<S extends Span>(
  text: string,
  spans: S[],
  by: (span: S, at: number) => string,
): string {
  let [result, done] = ['', 0]
  for (const [at, span] of spans.entries()) {
    result += text.slice(done, span.start) + by(span, at)
    done = span.start + span.value.length
  }
  return result + text.slice(done)
}
