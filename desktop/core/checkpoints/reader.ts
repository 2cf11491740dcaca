import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { hasCode } from '../base/errors.ts'
import type { SensitiveFile } from '../files/file-index.ts'
import { stampOf } from '../files/folder.ts'
import { classifyName } from '../files/path-class.ts'
import type { Contents } from './contents.ts'
import type { Entry } from './entry.ts'

const MAX_FILE_BYTES = 5 * 1024 * 1024
const MAX_SCAN = { files: 20_000, bytes: 256 * 1024 * 1024 }
/** Build output has room of its own, so that it takes none from the project's files. */
const MAX_OUTPUT = { files: 2000, bytes: 32 * 1024 * 1024 }
/** Longer than a tick of the clock that file systems stamp with. */
const FRESH_MS = 50

export const UNREADABLE: Entry = { type: 'unstored', stamp: 'unreadable' }

/** Whether the parent folder of `path` exists, with no symbolic link on the way to it. */
export function hasRealParent(path: string): boolean {
  try {
    return realpathSync.native(dirname(path)) === dirname(path)
  } catch {
    return false
  }
}

/** Matches a project's sealed files, and the links that lead to them. */
export function sealedMatcher(files: readonly SensitiveFile[]): (path: string) => boolean {
  const listed = new Set(files.filter((file) => file.class === 'sealed').map(({ path }) => path))
  return (path) => listed.has(path) || classifyName(path).class === 'sealed'
}

/** Reads paths into entries for one scan, storing contents up to the scan's limits. */
export class Reader {
  readonly #root: string
  readonly #contents: Contents
  readonly #isSealed: (path: string) => boolean
  readonly #budget = { own: { ...MAX_SCAN }, output: { ...MAX_OUTPUT } }

  constructor(root: string, contents: Contents, isSealed: (path: string) => boolean) {
    this.#root = root
    this.#contents = contents
    this.#isSealed = isSealed
  }

  /** `known` comes back, with no read, if the file has not been touched since. */
  read(path: string, known: Entry | undefined, output: boolean): Entry | undefined {
    const file = `${this.#root}/${path}`
    try {
      const stats = lstatSync(file, { throwIfNoEntry: false })
      if (!stats) return undefined
      if (stats.isDirectory()) return { type: 'folder', mode: stats.mode & 0o777 }
      const stamp = stampOf(stats)
      if (this.#isSealed(path)) return { type: 'unstored', stamp }
      if (stats.isSymbolicLink()) {
        const target = readlinkSync(file)
        return this.#isSealed(join(dirname(path), target))
          ? { type: 'unstored', stamp }
          : { type: 'link', target, stamp }
      }
      if (known?.type === 'file' && known.stamp === stamp && !known.fresh && this.#contents.has(known.hash))
        return known
      if (known?.type === 'unstored' && known.stamp === stamp) return known
      const hash = this.#store(path, stats, output ? this.#budget.output : this.#budget.own)
      if (!hash) return { type: 'unstored', stamp }
      return {
        type: 'file',
        hash,
        mode: stats.mode & 0o777,
        stamp,
        ...(Date.now() < stats.ctimeMs + FRESH_MS && { fresh: true }),
      }
    } catch (error) {
      return hasCode(error, 'ENOENT', 'ENOTDIR') ? undefined : UNREADABLE
    }
  }

  #store(path: string, stats: Stats, budget: typeof MAX_SCAN): string | undefined {
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES || stats.size > budget.bytes || budget.files === 0)
      return undefined
    budget.files--
    budget.bytes -= stats.size
    const file = join(this.#root, path)
    const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    try {
      // A running command may have put a link in the way since the folder was listed.
      if (fstatSync(fd).ino !== stats.ino || !hasRealParent(file)) return undefined
      // The other name of a hard link could be a secret file outside the project.
      return this.#contents.put(
        readFileSync(fd),
        stats.nlink > 1 || classifyName(path).kind === 'credentials',
      )
    } finally {
      closeSync(fd)
    }
  }
}
