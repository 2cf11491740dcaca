import { structuredPatch } from 'diff'
import type { Localized } from '../../../shared-schema/text.ts'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import { DIFF_NOTES } from './diff-notes.ts'

const CONTEXT_LINES = 20
/** The cost of a diff grows with the square of this; past it, the file is shown as replaced whole. */
const MAX_EDITS = 2000

/** The change from `old` to `next`, where null is no file. Both are scrubbed whole, since hunks split secrets. */
export function diffFile(
  path: string,
  old: string | null,
  next: string | null,
  scrub: (text: string) => string,
): FileDiff {
  const [before, after] = [old && scrub(old), next && scrub(next)]
  const note = old === next ? DIFF_NOTES.same : noteOn(before, after)
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS }
  const patch = before && after ? structuredPatch(path, path, before, after, '', '', options) : undefined
  const hunks = patch?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...mark('-', before), ...mark('+', after)] },
  ]
  // Carriage returns stay only where they tell lines apart, as in a change of line endings.
  const allCrlf =
    ![before, after].some((text) => text && /(?<!\r)\n/.test(text)) ||
    hunks.every(({ lines }) => lines.every((line) => line.endsWith('\r')))
  const shown = (line: string) => (allCrlf ? line.replace(/\r$/, '') : line)
  return {
    path,
    change: before === null ? 'created' : after === null ? 'deleted' : 'edited',
    hunks: hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      // A line that starts with a backslash is the note that a file has no final newline.
      lines: lines.filter((line) => !line.startsWith('\\')).map(shown),
    })),
    ...(note && { notes: [note] }),
  }
}

function noteOn(before: string | null, after: string | null): Localized | undefined {
  if (!before && !after) return DIFF_NOTES.empty
  if (before === after) return DIFF_NOTES.secretOnly
  if (!before || !after || before.endsWith('\n') === after.endsWith('\n')) return undefined
  return after.endsWith('\n') ? DIFF_NOTES.newlineAdded : DIFF_NOTES.newlineRemoved
}

function mark(sign: string, text: string | null): string[] {
  const lines = text ? text.replace(/\n$/, '').split('\n') : []
  return lines.map((line) => sign + line)
}
