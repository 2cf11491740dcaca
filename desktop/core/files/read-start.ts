import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'

export const MAX_READ_BYTES = 1024 * 1024

const decoder = new TextDecoder()

/** Without its zero bytes, UTF-16 gives up its ASCII values too. */
export const textOfBytes = (bytes: Uint8Array): string => decoder.decode(bytes).replace(/^\uFFFD+|\0/g, '')

/** The first megabyte of a file; undefined for a folder, a pipe or anything else that cannot be read. */
export function readStart(path: string | Buffer): string | undefined {
  let file: number | undefined
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    const stats = fstatSync(file)
    if (!stats.isFile()) return undefined
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, MAX_READ_BYTES))
    return textOfBytes(bytes.subarray(0, readSync(file, bytes)))
  } catch {
    return undefined
  } finally {
    if (file !== undefined) closeSync(file)
  }
}
