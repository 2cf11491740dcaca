import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { realPathOf, statOf } from '../../base/fs.ts'
import type { FileIndex } from '../../files/file-index.ts'
import { MAX_FILE_BYTES } from '../../files/read-start.ts'
import { isPlausibleName } from '../values/names.ts'
import { readDotenv } from './entries.ts'
import { explained, problems } from './problems.ts'

/** The file that a project's `.env` is, or links to. It may not exist yet. */
export function envTarget(root: string): string {
  let path = join(root, '.env')
  // This throws on a loop of links, before the walk below could follow one.
  statSync(path, { throwIfNoEntry: false })
  while (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    path = resolve(realpathSync(dirname(path)), readlinkSync(path))
  }
  return path
}

/** The other names that `.env` has in the project. */
export async function hardLinksOfEnv(root: string, files: FileIndex): Promise<string[]> {
  const env = statOf(realPathOf(join(root, '.env')) ?? '')
  if (!env?.isFile() || env.nlink < 2) return []
  const paths = (await files.current()).map(({ path }) => join(root, path))
  return paths.filter((path) => path !== envTarget(root) && statOf(path)?.ino === env.ino)
}

/** The bytes of `.env`; none if there is no such file. */
export function readEnvBytes(root: string): Buffer {
  try {
    const stats = statSync(join(root, '.env'), { throwIfNoEntry: false })
    if (!stats) return Buffer.alloc(0)
    if (!stats.isFile()) throw problems.notAFile()
    if (stats.size > MAX_FILE_BYTES) throw problems.tooLarge()
    const bytes = readFileSync(join(root, '.env'))
    if (bytes.includes(0)) throw problems.utf16()
    return bytes
  } catch (error) {
    throw explained(error)
  }
}

export const variablesOf = (text: string): Map<string, string> =>
  new Map(Object.entries(readDotenv(text)).filter(([name]) => isPlausibleName(name)))

/** The names and values of `.env`, in the file's order. */
export const readEnv = (root: string): Map<string, string> => variablesOf(readEnvBytes(root).toString())
