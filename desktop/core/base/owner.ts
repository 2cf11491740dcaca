import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { namesIn } from './folders.ts'
import { statusOf } from './processes.ts'

/** When a living process began, which tells it from a later one with its id; 0 where the system does not say. */
function startTimeOf(pid: number): string | undefined {
  if (process.platform === 'linux') return statusOf(pid)?.started
  try {
    return process.kill(pid, 0) ? '0' : undefined
  } catch {
    return undefined
  }
}

let ownStartTime: string | undefined

/** A new file name that tells other Cofre processes whose the file is. */
export const ownedName = (): string =>
  `${process.pid}-${(ownStartTime ??= startTimeOf(process.pid))}-${randomUUID().slice(0, 8)}`

/** Whether the process that made an `ownedName` has ended. */
export function isAbandoned(name: string): boolean {
  const [pid, startTime] = name.split('-')
  return !startTime || startTimeOf(Number(pid)) !== startTime
}

/** Removes what ended processes left in a folder whose entries all have an `ownedName`. */
export function removeAbandoned(folder: string): void {
  for (const name of namesIn(folder).filter(isAbandoned))
    rmSync(join(folder, name), { recursive: true, force: true })
}
