import { isUtf8 } from 'node:buffer'
import { dirname } from 'node:path'
import type { Localized } from '../../../shared-schema/text.ts'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import { pacer } from '../base/pace.ts'
import { diffFile } from '../files/diff-file.ts'
import { DIFF_NOTES } from '../files/diff-notes.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { type Change, type Entry, isNewOutput, netChanges } from './entry.ts'
import type { Recorder } from './recorder.ts'

/** Past this much text, files are listed without their lines. */
const MAX_TEXT = 10 * 1024 * 1024

const outputFolderOf = (path: string): string =>
  zoneOfFile(path) === 'output' ? outputFolderOf(dirname(path)) : path

/** The net effect of some changes, scrubbed. Build output comes last. */
export async function diffOf(recorder: Recorder, scrubber: Scrubber, changes: Change[]): Promise<FileDiff[]> {
  const store = await recorder.open()
  const isSealed = await recorder.sweepSecrets(store)
  const scrub = (text: string) => scrubber.scrub(text)
  const pace = pacer()
  let room = MAX_TEXT

  /** The text, or why there is none to show. Null where there is no file. */
  function textOf(path: string, entry: Entry | undefined): string | Localized | null {
    if (!entry || entry.type === 'folder') return null
    if (isSealed(path)) return DIFF_NOTES.sealed
    if (entry.type === 'unstored') return DIFF_NOTES.noCopy
    if (entry.type === 'link') return `link to ${entry.target}\n`
    if (room < 0) return DIFF_NOTES.tooMuch
    const bytes = store.contents.get(entry.hash)
    if (!bytes) return DIFF_NOTES.noCopy
    if (!isUtf8(bytes) || bytes.includes(0)) return DIFF_NOTES.binary
    room -= bytes.length
    return bytes.toString()
  }

  function diffOne({ path, before, after }: Change): FileDiff | undefined {
    const shown = { path: scrub(path), hunks: [] }
    if (before?.type === 'file' && after?.type === 'file' && before.hash === after.hash)
      return { ...shown, change: 'edited' }
    const [old, next] = [textOf(path, before), textOf(path, after)]
    if (old === null && next === null) return undefined
    const change = old === null ? 'created' : next === null ? 'deleted' : 'edited'
    if (old && typeof old !== 'string') return { ...shown, change, notes: [old] }
    if (next && typeof next !== 'string') return { ...shown, change, notes: [next] }
    return diffFile(shown.path, old, next, scrub)
  }

  const diffs: FileDiff[] = []
  const built = new Set<string>()
  for (const change of netChanges(changes).sort((a, b) => Number(!!a.output) - Number(!!b.output))) {
    const { path, before, after, shared } = change
    if (isNewOutput(change) && after?.type !== 'folder') built.add(`${scrub(outputFolderOf(path))}/`)
    const diff = isNewOutput(change) ? undefined : diffOne(change)
    if (!diff) continue
    const modeChanged = before?.type === 'file' && after?.type === 'file' && before.mode !== after.mode
    const notes = [
      ...(shared ? [DIFF_NOTES.shared] : []),
      ...(modeChanged ? [DIFF_NOTES.mode(before.mode, after.mode)] : []),
      ...(diff.notes ?? []),
    ]
    diffs.push(notes.length ? { ...diff, notes } : diff)
    await pace()
  }
  for (const path of built) diffs.push({ path, change: 'created', hunks: [], notes: [DIFF_NOTES.built] })
  return diffs
}
