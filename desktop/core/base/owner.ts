import { randomUUID } from 'node:crypto'
import { statusOf } from './processes.ts'

/** When a living process began, which tells it from a later one with its id; 0 where the system does not say. */
function birthOf(pid: number): string | undefined {
  if (process.platform === 'linux') return statusOf(pid)?.started
  try {
    return process.kill(pid, 0) ? '0' : undefined
  } catch {
    return undefined
  }
}

let ownBirth: string | undefined

/** A new file name that tells other Cofre processes whose the file is. */
export const ownedName = (): string =>
  `${process.pid}-${(ownBirth ??= birthOf(process.pid))}-${randomUUID().slice(0, 8)}`

export function isAbandoned(name: string): boolean {
  const [pid, birth] = name.split('-')
  return !birth || birthOf(Number(pid)) !== birth
}
