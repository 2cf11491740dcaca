// Writes that a full disk cannot leave half done. write-file-atomic is not used: it takes a short write for success.
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { hasCode } from './errors.ts'
import { realPathOf } from './fs.ts'

/** Replaces a file in one step, through a symbolic link. It keeps its owner and, unless one is given, its mode. */
export function replaceFile(
  path: string,
  text: string,
  options: { mode?: number; flush?: boolean } = {},
): void {
  const target = realPathOf(path) ?? path
  const old = fs.statSync(target, { throwIfNoEntry: false })
  const { mode = old?.mode, flush = true } = options
  const temp = join(dirname(target), `.cofre-${randomUUID()}.tmp`)
  try {
    fs.writeFileSync(temp, text, { mode, flush, flag: 'wx' })
    if (old) ifPermitted(() => fs.chownSync(temp, old.uid, old.gid))
    if (mode) ifPermitted(() => fs.chmodSync(temp, mode))
    fs.renameSync(temp, target)
  } finally {
    fs.rmSync(temp, { force: true })
  }
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function ifPermitted(change: () => void): void {
  try {
    change()
  } catch (error) {
    if (!hasCode(error, 'EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP')) throw error
  }
}

/** Adds all of a text to a file, which it makes if need be, or none of it. */
export function appendWhole(path: string, text: string | Uint8Array): void {
  const size = fs.statSync(path, { throwIfNoEntry: false })?.size
  try {
    fs.appendFileSync(path, text, { flush: true })
  } catch (error) {
    if (size === undefined) fs.rmSync(path, { force: true })
    else fs.truncateSync(path, size)
    throw error
  }
}

/** Changes a file in place, so that its hard links see the change. It takes the space that it needs first. */
export function overwriteFile(path: string, text: string): void {
  const [old, bytes] = [fs.readFileSync(path), Buffer.from(text)]
  const write = (content: Buffer) => {
    fs.writeFileSync(path, content, { flag: 'r+', flush: true })
    fs.truncateSync(path, content.length)
  }
  appendWhole(path, bytes.subarray(old.length))
  try {
    write(bytes)
  } catch (error) {
    // A copy-on-write file system needs space even to overwrite.
    write(old)
    throw error
  }
}
