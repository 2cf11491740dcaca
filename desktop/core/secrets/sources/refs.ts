import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { statOf } from '../../base/fs.ts'
import type { Repository } from '../../git/layout.ts'

/** The paths of which one changes whenever a ref moves: git replaces a ref's file, which touches its folder. */
export function refPaths({ gitDir, commonDir }: Repository): string[] {
  const foldersUnder = (folder: string): string[] => {
    if (!statOf(folder)?.isDirectory()) return [folder]
    const inside = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
    return [folder, ...inside.flatMap(({ name }) => foldersUnder(join(folder, name)))]
  }
  return [
    join(gitDir, 'HEAD'),
    join(commonDir, 'packed-refs'),
    join(commonDir, 'reftable'),
    join(commonDir, 'shallow'),
    ...foldersUnder(join(commonDir, 'refs')),
  ]
}
