import type { SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { someOf } from '../../files/listing.ts'

const REASONS: { applies(file: SensitiveFile): boolean; effect: string; advice: string }[] = [
  {
    applies: (file) => file.class === 'sealed' && !file.byContent,
    effect: 'Such a name is sealed, so you cannot read, edit, move or delete the file.',
    advice: 'only the user can rename it, so give new files names without "secret", "token" or "key"',
  },
  {
    applies: (file) => file.class === 'sealed' && Boolean(file.byContent),
    effect: 'A file that holds a private key is sealed, so you cannot read, edit, move or delete it.',
    advice: 'keep throwaway keys in $TMPDIR from now on',
  },
  {
    applies: (file) => file.class === 'open',
    effect:
      'A settings file that holds a secret is read-only to later commands, which find a stand-in for the value, and git will not add it.',
    advice: 'have it read the value from the environment',
  },
]

/**
 * Tells the model of the files that became sensitive during a call. The user may have saved one meanwhile,
 * which Cofre cannot tell from the call's own work. The sandbox reports new dotenv files itself.
 */
export function newlySealedNotes(before: readonly SensitiveFile[], now: readonly SensitiveFile[]): string[] {
  if (now === before) return []
  const known = new Set(before.map(({ path }) => path))
  const added = now.filter(
    ({ path, kind }) => !known.has(path) && kind !== 'dotenv' && zoneOfFile(path) === 'own',
  )
  return REASONS.flatMap(({ applies, effect, advice }) => {
    const paths = added.filter(applies).map(({ path }) => path)
    if (!paths.length) return []
    return `New since this call began: ${someOf(paths)}. ${effect} If this call made it, ${advice}. Otherwise it is the user's: leave it as it is.`
  })
}
