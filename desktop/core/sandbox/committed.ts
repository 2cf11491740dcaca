import { basename, dirname, join } from 'node:path'
import { readSmall, statOf } from '../base/fs.ts'
import type { Inventory, SensitiveFile } from '../files/file-index.ts'
import { runGit } from './git/run-git.ts'
import { CLOCK_MS } from './newcomers.ts'
import type { Parts } from './parts.ts'
import type { Prepared } from './prepare.ts'

/** A file's text in the current commit of its repository, if it is there. */
export async function committedText(
  { host, place }: Parts,
  file: SensitiveFile,
): Promise<string | undefined> {
  const path = join(place.root, file.path)
  const { exitCode, stdout } = await runGit(host, dirname(path), [
    'cat-file',
    'blob',
    `HEAD:./${basename(path)}`,
  ])
  return exitCode === 0 ? String(stdout) : undefined
}

/** Such a file shows a command nothing that git's objects do not. */
export async function isAsCommitted(parts: Parts, file: SensitiveFile): Promise<boolean> {
  const text = await committedText(parts, file)
  const path = join(parts.place.root, file.path)
  return text === readSmall(path) && Buffer.byteLength(text) === statOf(path)?.size
}

/** Whether a file lies in a clone or worktree whose folder was made after the command began. */
export function isInNewCheckout(
  { at, inventory, rules }: Prepared,
  now: Inventory,
  file: SensitiveFile,
): boolean {
  if (file.target || file.aliasOf) return false
  return now.repositories.some(
    (folder) =>
      file.path.startsWith(`${folder}/`) &&
      !inventory.repositories.includes(folder) &&
      (statOf(join(rules.root, folder))?.birthtimeMs ?? 0) > at - CLOCK_MS,
  )
}
