import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { readSmall, statOf } from '../../base/fs.ts'
import { ripgrep } from '../../base/ripgrep.ts'
import type { ChangeFeed, FileIndex, SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { someOf } from '../../files/listing.ts'
import type { Paths } from '../../files/paths.ts'
import { holdsNotes, NOTE_PATTERN, notesIn } from '../editing/notes.ts'
import { walkOptions } from '../search/walk.ts'

/** With more changed paths than this, the whole project is searched. */
const MAX_PATHS = 500
/** Reading this much costs less than starting ripgrep. */
const READ_HERE_BYTES = 256 * 1024
const MAX_WARNINGS = 5
/** File times lag the clock by up to a tick. */
const CLOCK_MS = 20

const feeds = new WeakMap<FileIndex, ChangeFeed>()

/** The project as it was before a command that can write. */
export interface Before {
  at: number
  sensitive: readonly SensitiveFile[]
  feed: ChangeFeed
}

export async function lookBefore(files: FileIndex): Promise<Before> {
  const feed = feeds.get(files) ?? files.changes()
  feeds.set(files, feed)
  await feed.take()
  return { at: Date.now(), feed, sensitive: await files.current() }
}

/** Tells the model of the files that it can no longer use as others. The sandbox deals with dotenv files. */
export function newlySealedNotes(
  before: { sensitive: readonly SensitiveFile[] },
  now: readonly SensitiveFile[],
): string[] {
  const known = new Set(before.sensitive.map(({ path }) => path))
  const fresh = now.filter(
    ({ path, kind }) => !known.has(path) && kind !== 'dotenv' && zoneOfFile(path) === 'own',
  )
  const named = (wanted: (file: SensitiveFile) => boolean, note: string) => {
    const paths = fresh.filter(wanted).map(({ path }) => path)
    return paths.length ? [`New since this call began: ${someOf(paths)}. ${note}`] : []
  }
  return [
    ...named(
      (file) => file.class === 'sealed' && !file.byContent,
      'Such a name is sealed, so you can no longer read, edit, move or delete the file. Only the user can rename it. Give new files names without "secret", "token" or "key".',
    ),
    ...named(
      (file) => file.class === 'sealed' && Boolean(file.byContent),
      'A file that holds a private key is sealed, so you can no longer read, edit, move or delete it. Keep throwaway keys in $TMPDIR.',
    ),
    ...named(
      (file) => file.class === 'open',
      'A settings file that holds a secret is read-only to later commands, which find a stand-in for the value, and git will not add it. Have it read the value from the environment.',
    ),
  ]
}

/** Warns of the files written since `before` that hold a marker, however the command came to spell it. */
export async function markerWarnings({ at, feed }: Before, paths: Paths): Promise<Localized[]> {
  const { root } = paths.folders
  const changed = await feed.take()
  const isOwn = (path: string) => zoneOfFile(path) === 'own'
  let unread = READ_HERE_BYTES
  const searchable = (path: string) => {
    const stats = statOf(join(root, path))
    if (!stats?.isFile()) return stats?.isDirectory() && isOwn(`${path}/`)
    if (!isOwn(path)) return false
    return (unread -= stats.size + 4096) < 0 || notesIn(readSmall(join(root, path))).length > 0
  }
  const listed = changed === 'all' ? undefined : [...changed].filter(searchable)
  const scope = listed && listed.length <= MAX_PATHS ? listed : ['.']
  if (!scope.length) return []
  const args = [...walkOptions(paths.folders), '--files-with-matches', '--null', `--regexp=${NOTE_PATTERN}`]
  const warnings: Localized[] = []
  for await (const batch of ripgrep([...args, '--', ...scope], { cwd: root, separator: '\0' })) {
    for (const { real, shown, stats, outside, class: found } of batch.map((path) => paths.classify(path))) {
      if (found === 'sealed' || outside || !stats || stats.ctimeMs < at - CLOCK_MS) continue
      const notes = [...new Set(notesIn(readSmall(real)))]
      if (notes.length && warnings.push(holdsNotes(shown, notes)) === MAX_WARNINGS) return warnings
    }
  }
  return warnings
}
