import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'

/** When a living process began, which tells it from a later one with its id; 0 where the system does not say. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) ? '0' : undefined
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    return /[ZX]/.test(fields[0] ?? '') ? undefined : fields[19]
  } catch {
    return undefined
  }
}

export const isRunning = (pid: number): boolean => birthOf(pid) !== undefined

let ownBirth: string | undefined

/** A new file name that tells other Cofre processes whose the file is. */
export const ownedName = (): string =>
  `${process.pid}-${(ownBirth ??= birthOf(process.pid))}-${randomUUID().slice(0, 8)}`

export function isAbandoned(name: string): boolean {
  const [pid, birth] = name.split('-')
  return birthOf(Number(pid)) !== birth
}
