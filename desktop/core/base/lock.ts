// A lock is a folder with a marker for each process that wants it. A process leaves its marker before it looks
// for the others', so of two at least one gives way. A dead process's marker is void at once.
import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CofreError, hasCode } from './errors.ts'
import { isAbandoned, ownedName } from './owner.ts'

const WAIT_MS = 30_000

/** Random, so that two processes that gave way to each other do not meet again. */
const pauseMs = (round: number) => 1 + Math.random() * Math.min(5 * round, 200)

const stillHeld = (folder: string) =>
  new CofreError(
    {
      en: `Another Cofre still holds ${folder}. Resume or close it, then try again.`,
      pt: `Outro Cofre ainda está usando ${folder}. Retome-o ou feche-o e tente de novo.`,
    },
    { kind: 'conflict' },
  )

/** The markers of living processes. The others are removed. */
export function holdersOf(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => {
      if (!isAbandoned(name)) return true
      rmSync(join(folder, name), { recursive: true, force: true })
      return false
    })
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return []
    throw error
  }
}

/** Gives the way to unlock, or nothing if a marker that `conflicts` is there. */
export function tryLock(folder: string, conflicts = (_marker: string) => true): (() => void) | undefined {
  const own = ownedName()
  try {
    // An empty folder, which git would not stage if a crash left it in a project.
    mkdirSync(join(folder, own), { recursive: true, mode: 0o700 })
  } catch (error) {
    // The last holder removed the lock's folder just then.
    if (hasCode(error, 'ENOENT')) return undefined
    throw error
  }
  const unlock = () => {
    try {
      for (const path of [join(folder, own), folder]) rmdirSync(path)
    } catch {
      // Another process's marker is in it.
    }
  }
  if (!holdersOf(folder).some((name) => name !== own && conflicts(name))) return unlock
  unlock()
  return undefined
}

export async function lock(folder: string, waitMs = WAIT_MS): Promise<() => void> {
  for (let round = 1, deadline = Date.now() + waitMs; Date.now() < deadline; round++) {
    const unlock = tryLock(folder)
    if (unlock) return unlock
    await sleep(pauseMs(round))
  }
  throw stillHeld(folder)
}

/** For work that takes milliseconds: waiting blocks the whole process. */
export function withLockSync<T>(folder: string, work: () => T): T {
  for (let round = 1, deadline = Date.now() + WAIT_MS; Date.now() < deadline; round++) {
    const unlock = tryLock(folder)
    try {
      if (unlock) return work()
    } finally {
      unlock?.()
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs(round))
  }
  throw stillHeld(folder)
}
