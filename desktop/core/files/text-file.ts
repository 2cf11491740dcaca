import { isUtf8 } from 'node:buffer'
import * as fs from 'node:fs'
import { dirname } from 'node:path'
import { hasCode } from '../base/errors.ts'
import { overwriteFile, replaceFile } from '../base/write-file.ts'
import { locate } from './locate.ts'
import { refuseLookalike } from './lookalike.ts'
import type { Target } from './paths.ts'

export const MAX_FILE_BYTES = 32 * 2 ** 20

export interface TextFile {
  /** With its byte order mark, if it has one. */
  text: string
  /** Only `UTF-8` can be written back as it was. */
  encoding: 'UTF-8' | 'UTF-16' | 'unknown'
}

export function describeSize(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} bytes`
  return bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${Math.round(bytes / 2 ** 20)} MiB`
}

const replaced = ({ shown }: Target) => new Error(`${shown} was replaced just now. Try again.`)

export function readBytes(target: Target): Buffer {
  const { shown, stats, real } = target
  if (!stats) {
    refuseLookalike(real)
    throw new Error(`${shown} does not exist. Use glob or list_directory to find the file.`)
  }
  if (stats.isDirectory()) throw new Error(`${shown} is a folder, not a file. Use list_directory.`)
  if (stats.isSymbolicLink()) throw new Error(`${shown} is a loop of symbolic links.`)
  if (!stats.isFile()) throw new Error(`${shown} is a pipe, a socket or a device, not a regular file.`)
  if (stats.size > MAX_FILE_BYTES) {
    throw new Error(
      `${shown} is too large (${describeSize(stats.size)}; the limit is ${describeSize(MAX_FILE_BYTES)}). Use run_command with head, tail or grep.`,
    )
  }
  const fd = fs.openSync(real, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK)
  try {
    // What was opened must be what was judged, even if a folder on the way has become a link since.
    const opened =
      process.platform === 'linux' ? fs.readlinkSync(`/proc/self/fd/${fd}`) : locate('/', real).real
    if (opened !== real || fs.fstatSync(fd).ino !== stats.ino) throw replaced(target)
    return fs.readFileSync(fd)
  } finally {
    fs.closeSync(fd)
  }
}

const UTF16_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }

export function readText(target: Target, bytes = readBytes(target)): TextFile {
  const utf16 = UTF16_MARKS[bytes.toString('hex', 0, 2)]
  const text = new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes)
  if (text.includes('\0')) {
    throw new Error(
      `${target.shown} is a binary file (${describeSize(bytes.length)}), or text in an encoding such as UTF-16 or UTF-32 rather than UTF-8.`,
    )
  }
  return { text, encoding: utf16 ? 'UTF-16' : isUtf8(bytes) ? 'UTF-8' : 'unknown' }
}

/** The text of a file that is about to be changed. */
export function readForChange(target: Target): string {
  const { text, encoding } = readText(target)
  if (encoding === 'UTF-8') return text
  const actual = encoding === 'UTF-16' ? 'it is UTF-16' : 'it may be Latin-1 or Windows-1252'
  throw new Error(
    `${target.shown} is not UTF-8 (${actual}), and changing it could corrupt it. It was left as it is. Convert it first, with iconv for example, or ask the user to save it as UTF-8.`,
  )
}

/** Makes the folders above a path that was judged, and makes sure that none has become a link. */
export function prepareFolder(target: Target, path: string): void {
  const folder = dirname(path)
  if (locate('/', folder).real !== folder) throw replaced(target)
  try {
    fs.mkdirSync(folder, { recursive: true })
  } catch (error) {
    if (!hasCode(error, 'EEXIST', 'ENOTDIR')) throw error
    throw new Error(`Part of the path ${target.shown} is a file, not a folder.`)
  }
}

/** Writes all or nothing, and keeps the file's mode, owner and links. */
export function writeText(target: Target, text: string): void {
  const { real, stats, shown } = target
  if (stats && !(stats.mode & 0o200)) throw new Error(`${shown} is read-only.`)
  prepareFolder(target, real)
  if (locate('/', real).stats?.ino !== stats?.ino) throw replaced(target)
  try {
    // Renaming over a file would part it from its other hard links.
    if (stats && stats.nlink > 1) overwriteFile(real, text)
    else replaceFile(real, text)
  } catch (error) {
    if (!hasCode(error, 'ENOSPC', 'EDQUOT')) throw error
    throw new Error(`${shown} was not written: the disk is full.`)
  }
}
