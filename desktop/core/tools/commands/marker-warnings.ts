import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { changedSince, readSmall, statOf } from '../../base/fs.ts'
import { ripgrep } from '../../base/ripgrep.ts'
import type { ChangeFeed, FileIndex, SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import type { Paths } from '../../files/paths.ts'
import { holdsNotes, NOTE_PATTERN, notesIn } from '../editing/notes.ts'
import { walkOptions } from '../search/walk.ts'

/** With more changed paths than this, the whole project is searched. */
const MAX_PATHS = 500
/** Reading this much costs less than starting ripgrep. */
const READ_HERE_BYTES = 256 * 1024
/** What opening a file counts for against that, so that many empty files go to ripgrep too. */
const OPEN_COST_BYTES = 4096
const MAX_WARNINGS = 5

/** The project as it was before a command that can write. */
interface Before {
  at: number
  sensitive: readonly SensitiveFile[]
  feed: ChangeFeed
}

/** The caller closes `feed`. */
export async function beforeCommand(files: FileIndex): Promise<Before> {
  const feed = files.changes()
  await feed.take()
  return { at: Date.now(), feed, sensitive: files.latest }
}

/** Warns of the files written since the time `at` that hold a marker, however the command came to spell it. */
export async function markerWarnings(
  changed: Set<string> | 'all',
  at: number,
  paths: Paths,
): Promise<Localized[]> {
  const { root } = paths.folders
  const isOwn = (path: string) => zoneOfFile(path) === 'own'
  let readBudget = READ_HERE_BYTES
  const mayHoldNotes = (path: string) => {
    const stats = statOf(join(root, path))
    if (!stats?.isFile()) return stats?.isDirectory() && isOwn(`${path}/`)
    if (!isOwn(path)) return false
    readBudget -= stats.size + OPEN_COST_BYTES
    return readBudget < 0 || notesIn(readSmall(join(root, path))).length > 0
  }
  const listed = changed === 'all' ? undefined : [...changed].filter(mayHoldNotes)
  const scope = listed && listed.length <= MAX_PATHS ? listed : ['.']
  if (!scope.length) return []
  const args = [...walkOptions(paths.folders), '--files-with-matches', '--null', `--regexp=${NOTE_PATTERN}`]
  const warnings: Localized[] = []
  for await (const batch of ripgrep([...args, '--', ...scope], { cwd: root, separator: '\0' })) {
    for (const { real, shown, stats, outside, class: found } of batch.map((path) => paths.classify(path))) {
      if (found === 'sealed' || outside || !changedSince(stats, at)) continue
      const notes = [...new Set(notesIn(readSmall(real)))]
      if (notes.length) warnings.push(holdsNotes(shown, notes))
      if (warnings.length === MAX_WARNINGS) return warnings
    }
  }
  return warnings
}
