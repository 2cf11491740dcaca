import { createHash } from 'node:crypto'
import { basename, dirname, join } from 'node:path'
import { readSmall, statOf } from '../base/fs.ts'
import type { Host } from '../base/host.ts'
import { repositoryOf } from './layout.ts'

/** The content of each named object, such as an id or `:path` in the index; undefined for what is no blob. */
export async function readBlobs(
  host: Host,
  folder: string,
  names: string[],
): Promise<(Buffer | undefined)[]> {
  // A line break would make two names of one, and shift every later answer.
  const input = names.map((name) => `${/[\r\n]/.test(name) ? '-' : name}\n`).join('')
  const { exitCode, stdout, stderr } = await host.git(folder, ['cat-file', '--batch'], { input })
  if (exitCode !== 0) throw new Error(stderr.trim().split('\n')[0] || 'git took too long')
  let at = 0
  return names.map(() => {
    const start = stdout.indexOf(10, at) + 1
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(stdout.toString('latin1', at, start - 1)) ?? []
    at = size ? start + Number(size) + 1 : start
    return type === 'blob' ? stdout.subarray(start, at - 1) : undefined
  })
}

export const blobId = (text: string): string =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex')

/** Whether git's objects already hold this file's text. */
export async function isInObjects(host: Host, path: string): Promise<boolean> {
  if (!repositoryOf(dirname(path)) || !readSmall(path)) return false
  return (await host.git(dirname(path), ['cat-file', '-e', blobId(readSmall(path))])).exitCode === 0
}

/** Whether the current commit has this file. With `before`, git must have had this very text by then. */
export async function isCheckedOut(host: Host, path: string, before?: number): Promise<boolean> {
  const repository = repositoryOf(dirname(path))
  if (!repository) return false
  const { exitCode, stdout } = await host.git(dirname(path), ['rev-parse', `HEAD:./${basename(path)}`])
  if (exitCode !== 0 || before === undefined) return exitCode === 0
  const id = blobId(readSmall(path))
  // `git add` writes a loose object, and a clone brings a pack or links to old ones.
  const loose = statOf(join(repository.commonDir, 'objects', id.slice(0, 2), id.slice(2)))
  return String(stdout).trim() === id && (loose?.birthtimeMs ?? 0) < before
}
