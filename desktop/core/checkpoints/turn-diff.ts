import { isUtf8 } from 'node:buffer'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import { diffFile } from '../files/diff-file.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { type Change, type Entry, netChanges } from './entry.ts'
import { pacer } from './pace.ts'
import type { Recorder } from './recorder.ts'

/** Past this much text, files are listed without their lines. */
const MAX_TEXT = 10 * 1024 * 1024

/** The net effect of some changes, scrubbed. */
export async function diffOf(recorder: Recorder, scrubber: Scrubber, changes: Change[]): Promise<FileDiff[]> {
  const store = await recorder.open()
  const isSealed = await recorder.learnSecrets(store)
  const pace = pacer()
  let room = MAX_TEXT

  /** Null where there is no file, and undefined where there is nothing to show. */
  function textOf(path: string, entry: Entry | undefined): string | null | undefined {
    if (!entry || entry.type === 'folder') return null
    if (entry.type === 'unstored' || room < 0 || isSealed(path)) return undefined
    if (entry.type === 'link') return scrubber.scrub(`link to ${entry.target}\n`)
    const bytes = store.contents.get(entry.hash)
    if (!bytes || !isUtf8(bytes) || bytes.includes(0)) return undefined
    room -= bytes.length
    return scrubber.scrub(bytes.toString())
  }

  const diffs: FileDiff[] = []
  for (const change of netChanges(changes)) {
    const path = scrubber.scrub(change.path)
    const [before, after] = [textOf(change.path, change.before), textOf(change.path, change.after)]
    if (before === null && after === null) continue
    if (before !== undefined && after !== undefined) diffs.push(diffFile(path, before, after))
    else
      diffs.push({
        path,
        change: before === null ? 'created' : after === null ? 'deleted' : 'edited',
        hunks: [],
      })
    await pace()
  }
  return diffs
}
