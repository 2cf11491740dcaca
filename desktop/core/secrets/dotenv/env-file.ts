import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { realPathOf, statOf } from '../../base/fs.ts'
import type { FileIndex } from '../../files/file-index.ts'
import { MAX_READ_BYTES } from '../../files/read-start.ts'
import { isPlausibleName } from '../values/names.ts'
import { readDotenv } from './entries.ts'
import { explained, problemsOf } from './problems.ts'

/** The real file that a project's dotenv file is, or links to. It may not exist yet. */
export function envTarget(root: string, file: string): string {
  let path = join(root, file)
  // This throws on a loop of links, before the walk below could follow one.
  statSync(path, { throwIfNoEntry: false })
  while (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    path = resolve(realpathSync(dirname(path)), readlinkSync(path))
  }
  return join(realPathOf(dirname(path)) ?? dirname(path), basename(path))
}

/** The other names that a dotenv file has in the project. */
export async function hardLinksOfEnv(root: string, file: string, files: FileIndex): Promise<string[]> {
  const env = statOf(realPathOf(join(root, file)) ?? '')
  if (!env?.isFile() || env.nlink < 2) return []
  const paths = (await files.current()).map(({ path }) => join(root, path))
  return paths.filter((path) => path !== envTarget(root, file) && statOf(path)?.ino === env.ino)
}

/** The bytes of a dotenv file; none if there is no such file. */
export function readEnvBytes(root: string, file: string): Buffer {
  const problems = problemsOf(file)
  try {
    const stats = statSync(join(root, file), { throwIfNoEntry: false })
    if (!stats) return Buffer.alloc(0)
    if (!stats.isFile()) throw problems.notAFile()
    if (stats.size > MAX_READ_BYTES) throw problems.tooLarge()
    const bytes = readFileSync(join(root, file))
    if (bytes.includes(0)) throw problems.utf16()
    return bytes
  } catch (error) {
    throw explained(error, file)
  }
}

export const variablesOf = (text: string): Map<string, string> =>
  new Map(Object.entries(readDotenv(text)).filter(([name]) => isPlausibleName(name)))

/** The names and values of a dotenv file, in its order. */
export const readEnv = (root: string, file = '.env'): Map<string, string> =>
  variablesOf(readEnvBytes(root, file).toString())
