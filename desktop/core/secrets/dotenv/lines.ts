import { appendWhole } from '../../base/write-file.ts'

export const newlineOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n'

/** What to put after `text` to give it more lines, with its own line ending. */
export const moreLines = (text: string, lines: string[]): string =>
  [...(text && !text.endsWith('\n') ? [''] : []), ...lines, ''].join(newlineOf(text))

/** Adds lines to the file that now holds `text`. */
export const appendLines = (path: string, text: string, lines: string[]): void =>
  appendWhole(path, moreLines(text, lines))
