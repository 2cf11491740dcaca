import { createHash } from 'node:crypto'
import { basename, dirname, join } from 'node:path'
import { readSmall, statOf } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { repositoryOf } from '../../git/layout.ts'

function blobId(path: string): string {
  const text = readSmall(path)
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex')
}

/** Such a file shows a command nothing that git's objects do not. */
export async function isInObjects(host: Host, path: string): Promise<boolean> {
  if (!repositoryOf(dirname(path)) || !readSmall(path)) return false
  return (await host.git(dirname(path), ['cat-file', '-e', blobId(path)])).exitCode === 0
}

/** Whether the current commit has this file. With `before`, git must have had this very text by then. */
export async function isCheckedOut(host: Host, path: string, before?: number): Promise<boolean> {
  const repository = repositoryOf(dirname(path))
  if (!repository) return false
  const { exitCode, stdout } = await host.git(dirname(path), ['rev-parse', `HEAD:./${basename(path)}`])
  if (exitCode !== 0 || before === undefined) return exitCode === 0
  const id = blobId(path)
  // `git add` writes a loose object, and a clone brings a pack or links to old ones.
  const loose = statOf(join(repository.commonDir, 'objects', id.slice(0, 2), id.slice(2)))
  return String(stdout).trim() === id && (loose?.birthtimeMs ?? 0) < before
}
