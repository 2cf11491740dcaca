import { constants, readdirSync, readFileSync, type Stats, statSync } from 'node:fs'
import { hasCode } from '../../base/errors.ts'
import { statOf } from '../../base/fs.ts'

/** A process that ends while it is being read spoils one reading, seldom three. */
function reading<T>(read: () => T, otherwise: T, attempts = 3): T {
  try {
    return read()
  } catch {
    return attempts > 1 ? reading(read, otherwise, attempts - 1) : otherwise
  }
}

/** A process and all below it, parents first. */
function family(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'latin1').match(/\d+/g) ?? [],
  )
  return [pid, ...children.map(Number).flatMap(family)]
}

export const familyOf = (pid: number): number[] => reading(() => family(pid), [])

/** A process gives up its command line as soon as it starts to end. */
const isEnding = (pid: number) => readFileSync(`/proc/${pid}/cmdline`).length === 0

const written = (path: string) => Number(/^wchar: (\d+)/m.exec(readFileSync(path, 'latin1'))?.[1])

/**
 * Some programs, such as ssh-agent, are closed to their own user, and are left out. One that is ending is
 * closed too, but spoils the reading, since its bytes are about to be its parent's.
 */
function writtenBy(pid: number): number {
  try {
    return written(`/proc/${pid}/io`)
  } catch (error) {
    if (hasCode(error, 'EACCES') && !isEnding(pid)) return 0
    throw error
  }
}

/** The bytes written by all that a process has started, or NaN when there is no telling. */
export function writtenBelow(pid: number): number {
  return reading(() => {
    const own = written(`/proc/${pid}/task/${pid}/io`)
    // A parent's count takes in a child's once that ends. Read in this order, none is counted twice.
    const total = family(pid).reduce((sum, member) => sum + writtenBy(member), 0)
    // A sandbox's first process takes the others with it, and their counts are lost.
    return isEnding(pid) ? Number.NaN : total - own
  }, Number.NaN)
}

/** The link's own mode says how the file was opened. */
function writesTo(link: string, file: Stats): boolean {
  if (!((statOf(link)?.mode ?? 0) & constants.S_IWUSR)) return false
  const open = statSync(link, { throwIfNoEntry: false })
  return open?.ino === file.ino && open.dev === file.dev
}

/** Whether a process, or one below it, is seen to have this file open for writing. */
export function holdsForWriting(pid: number, file: Stats): boolean {
  const holds = (member: number) =>
    readdirSync(`/proc/${member}/fd`).some((fd) => writesTo(`/proc/${member}/fd/${fd}`, file))
  return familyOf(pid).some((member) => reading(() => holds(member), false))
}
