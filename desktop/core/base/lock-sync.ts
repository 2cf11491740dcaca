import { mkdirSync, rmSync, statSync } from 'node:fs'
import { hasCode } from './errors.ts'

/** The work takes milliseconds, so a lock this old was left by a process that died. */
const STALE_MS = 5000
const RETRY_MS = 2

/**
 * Does brief, synchronous work while no other process holds the folder `lock`.
 * proper-lockfile, which longer work uses, cannot wait synchronously.
 */
export function withLockSync<T>(lock: string, work: () => T): T {
  while (!tryLock(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS)
  try {
    return work()
  } finally {
    rmSync(lock, { recursive: true, force: true })
  }
}

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock)
    return true
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error
    const held = statSync(lock, { throwIfNoEntry: false })
    if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) rmSync(lock, { recursive: true, force: true })
    return false
  }
}
