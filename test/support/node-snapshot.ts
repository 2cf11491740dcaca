import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { devNull } from 'node:os'
import { dirname, join } from 'node:path'

const BLOB = join(import.meta.dirname, `../../.cache/node-${process.version}-${process.arch}.blob`)

/**
 * The flags that start this Node from a snapshot. Node's own builds hold one. Those of conda and of some
 * distributions do not, and compile their built-in modules again at every start.
 */
export function snapshotFlags() {
  if (process.config.variables.node_use_node_snapshot) return []
  if (!existsSync(BLOB)) {
    const partial = `${BLOB}.${process.pid}`
    mkdirSync(dirname(BLOB), { recursive: true })
    execFileSync(process.execPath, ['--snapshot-blob', partial, '--build-snapshot', devNull], { env: {} })
    renameSync(partial, BLOB)
  }
  return ['--snapshot-blob', BLOB]
}
