import type { Localized } from '../../../../shared-schema/text.ts'
import { someOf } from '../../files/listing.ts'
import { MARKER } from '../../secrets/marker.ts'

/** What tools put in the place of text that they leave out, or beside a file's text. Keep them in ripgrep's syntax too. */
const NOTES = [
  MARKER,
  /\[line cut: [^\]\n]*\]/,
  /\[… [\d,]+ characters left out …\]|^\[…\]$/,
  /\[(?:Lines|Characters) \d+-\d+ of \d+\.[^\]\n]*\]|\[Cut here\. Read [^\]\n]*\]/,
  /\[[^\s\]]+ is empty\.\]|\[This file is (?:UTF-16,|not UTF-8,) [^\]\n]*\]/,
  /\[(?:Stopped at \d+ matches\.|Skipped \d+ (?:sealed|guarded)|Sealed, and not searched:)[^\]\n]*\]/,
  /\[(?:[^\s\]]+ is an image, here at|An image was left out:|The result holds [\w ]+, which is left out:) [^\]\n]*\]/,
  /\[The first \d+ of \d+ (?:files|entries)\.[^\]\n]*\]/,
  /\[\d+ (?:earlier lines left out|more lines: browser_snapshot|more: mend these)[^\]\n]*\]/,
]
export const NOTE_PATTERN = NOTES.map(({ source }) => source).join('|')
const NOTE = new RegExp(NOTE_PATTERN, 'gm')

/** Cofre's own markers and notes in a text, in order. */
export const notesIn = (text: string): string[] => text.match(NOTE) ?? []

/** The markers and notes that one text has more of than another. */
export function addedNotes(before: string, after: string): string[] {
  const had = Map.groupBy(notesIn(before), String)
  return [...new Set(notesIn(after).filter((note) => had.get(note)?.pop() === undefined))]
}

/** The warning, for the user and the model alike, that a file was given one of these notes. */
export const holdsNotes = (path: string, notes: string[]): Localized => ({
  en: `${path} now holds ${someOf(notes, 3)} as plain text. That is Cofre's own marker for something left out, not the content itself. If it took the place of real content, undo the change.`,
  pt: `${path} agora contém ${someOf(notes, 3)} como texto comum. Essa é a marca do próprio Cofre para algo omitido, não o conteúdo em si. Se ela tomou o lugar de conteúdo real, desfaça a alteração.`,
})
