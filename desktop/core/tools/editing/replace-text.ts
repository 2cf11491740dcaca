import { blankUnknown } from '../../secrets/mask.ts'
import type { Finding } from '../../secrets/scrubber.ts'
import { notesIn } from './notes.ts'

interface Replacement {
  oldText: string
  newText: string
  replaceAll?: boolean
}

const LINE_END = /\r\n?|\n/g
const withLf = (text: string) => text.replace(/\r\n?/g, '\n')

function findAll(text: string, wanted: string): number[] {
  const places = []
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + wanted.length))
    places.push(at)
  return places
}

function whyNoMatch(text: string, wanted: string): string {
  if (!text) return 'The file is empty. Use write_file.'
  const matchesWith = (change: (text: string) => string) =>
    change(wanted) !== '' && change(text).includes(change(wanted))
  const [note] = notesIn(wanted)
  if (note) {
    return `It holds ${note}, a marker that stands for text that you cannot see or replace. Edit the text on either side of it.`
  }
  if (/^\d+\t/.test(wanted))
    return 'It seems to include the line numbers that read_file adds. Leave them out.'
  if (matchesWith((part) => part.replace(/\s+/g, ''))) {
    return 'The file has that text with other white space (tabs, indentation, trailing or no-break spaces). Copy it exactly.'
  }
  if (matchesWith((part) => part.normalize('NFKC').replace(/\p{Cf}|\s/gu, ''))) {
    return 'The file has that text in another Unicode form (decomposed accents or invisible characters). Match a part without them.'
  }
  if (matchesWith((part) => part.replace(/[‘’“”'"]/g, '"').toLowerCase())) {
    return 'The file has that text with other quotes or letter case. Copy it exactly.'
  }
  return 'Read the file again and copy the text exactly.'
}

/** Turns offsets in the text with `\n` line ends into offsets in the text itself. They must not go back. */
function offsetsIn(text: string): (offset: number) => number {
  let dropped = 0
  let next = text.indexOf('\r\n')
  return (offset) => {
    while (next !== -1 && next - dropped < offset) {
      dropped++
      next = text.indexOf('\r\n', next + 2)
    }
    return offset + dropped
  }
}

/** The end of the line that holds an offset, or else of the line before. Offsets must not go back. */
function lineEndsIn(text: string): (offset: number) => string {
  const ends = text.matchAll(LINE_END)
  let current = ends.next().value
  let last = '\n'
  return (offset) => {
    for (; current && current.index < offset; current = ends.next().value) last = current[0]
    return current?.[0] ?? last
  }
}

/** How much two texts share at their start and at their end. That much is left untouched. */
function commonEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length)
  let head = 0
  let tail = 0
  while (head < most && a[head] === b[head]) head++
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++
  return { head, tail }
}

/** Replaces text whatever the line endings, and keeps the file's own. Throws the cause if it cannot. */
export function replaceText(text: string, edit: Replacement, secrets: Finding[] = []): string {
  const [wanted, replacement] = [withLf(edit.oldText), withLf(edit.newText)]
  if (wanted === replacement) throw new Error('oldText and newText are the same, so nothing would change.')

  // Matching part of a secret would let a model guess it letter by letter, or split it past the scrubber.
  const visible = withLf(blankUnknown(text, secrets, wanted))
  const places = findAll(visible, wanted)
  if (places[0] === undefined) throw new Error(`oldText was not found. ${whyNoMatch(visible, wanted)}`)
  if (!edit.replaceAll && visible.includes(wanted, places[0] + 1)) {
    const lines = places.slice(0, 5).map((at) => visible.slice(0, at).split('\n').length)
    throw new Error(
      `oldText matches ${Math.max(places.length, 2)} places (from line ${lines.join(', ')}). Add the lines around the one you mean, or set replaceAll.`,
    )
  }

  const { head, tail } = commonEnds(wanted, replacement)
  const middle = replacement.slice(head, replacement.length - tail)
  const [offsetOf, lineEndAt] = [offsetsIn(text), lineEndsIn(text)]
  let result = ''
  let done = 0
  for (const place of places) {
    const [start, end] = [offsetOf(place + head), offsetOf(place + wanted.length - tail)]
    const own = text.slice(start, end).match(LINE_END) ?? []
    const usual = lineEndAt(start)
    let line = 0
    result += text.slice(done, start) + middle.replace(/\n/g, () => own[line++] ?? usual)
    done = end
  }
  return result + text.slice(done)
}

/** Gives a file's new content the byte order mark and the CRLF line ends that it had. */
export function inStyleOf(before: string, content: string): string {
  const crlf = before.includes('\r\n') && !/(?<!\r)\n/.test(before) && !content.includes('\r')
  const mark = before.startsWith('\uFEFF') && !content.startsWith('\uFEFF') ? '\uFEFF' : ''
  const styled = mark + (crlf ? content.replaceAll('\n', '\r\n') : content)
  // Content that differs in nothing else is meant to change them.
  return styled === before ? content : styled
}
