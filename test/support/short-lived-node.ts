import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { devNull } from 'node:os'
import { dirname, join } from 'node:path'

/** A process that lives for a second does not repay V8's optimising compilers, its threads or a small first heap. */
const V8_FLAGS = ['--max-opt=1', '--min-semi-space-size=32', '--no-flush-bytecode', '--single-threaded']

const name = hash('sha256', [process.version, process.arch, ...V8_FLAGS].join()).slice(0, 16)
const BLOB = join(import.meta.dirname, `../../.cache/snapshot-${name}.blob`)

/**
 * The flags for a Node that a test starts. It gets a snapshot made under the same flags: without one it would
 * compile its built-in modules at every start.
 */
export function shortLived() {
  if (!existsSync(BLOB)) {
    const partial = `${BLOB}.${process.pid}`
    mkdirSync(dirname(BLOB), { recursive: true })
    execFileSync(process.execPath, [...V8_FLAGS, '--snapshot-blob', partial, '--build-snapshot', devNull], {
      env: {},
    })
    renameSync(partial, BLOB)
  }
  return [...V8_FLAGS, '--snapshot-blob', BLOB]
}
