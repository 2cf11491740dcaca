// What `/proc` says of processes. Only Linux has it; elsewhere these find nothing.
import { constants, openSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from 'node:fs'
import { statOf } from './fs.ts'

const O_CLOEXEC = 0o2000000

/** Processes come and go while `/proc` is read. */
export function orNothing<T>(read: () => T[]): T[] {
  try {
    return read()
  } catch {
    return []
  }
}

export const threadsOf = (pid: number): number[] =>
  orNothing(() => readdirSync(`/proc/${pid}/task`).map(Number))

const childrenOf = (pid: number) =>
  threadsOf(pid).flatMap((thread) =>
    orNothing(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').match(/\d+/g) ?? []),
  )

/** A process and all below it, parents first. */
export function processTree(root: number): number[] {
  const tree = [root]
  for (const pid of tree) tree.push(...childrenOf(pid).map(Number))
  return tree
}

/** The paths in `/proc` of a process's open files. */
export const descriptorsOf = (pid: number): string[] =>
  orNothing(() => readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`))

/** What a process has open: paths, and names such as `socket:[123]`. */
export const openFilesOf = (pid: number): string[] =>
  descriptorsOf(pid).flatMap((link) => orNothing(() => [readlinkSync(link)]))

/** Whether a process, or one below it, has one of these files open to read. */
export function readsAny(root: number, files: Stats[]): boolean {
  const reads = (link: string) =>
    // The link's own mode says how the file was opened.
    (statOf(link)?.mode ?? 0) & constants.S_IRUSR &&
    orNothing(() => [statSync(link)]).some((open) =>
      files.some(({ ino, dev }) => open.ino === ino && open.dev === dev),
    )
  return files.length > 0 && processTree(root).flatMap(descriptorsOf).some(reads)
}

/** The descriptors that a child of this process would get unasked. Of those that Node inherited, it withholds only the first 16. */
const inheritableDescriptors = (): number[] =>
  orNothing(() => readdirSync('/proc/self/fdinfo')).flatMap((fd) => {
    const [info = ''] = orNothing(() => [readFileSync(`/proc/self/fdinfo/${fd}`, 'latin1')])
    const flags = /^flags:\s*(\d+)/m.exec(info)?.[1]
    return flags && !(Number.parseInt(flags, 8) & O_CLOEXEC) ? [Number(fd)] : []
  })

let nothing: number | undefined

/**
 * A child's descriptors from 6 up. It would otherwise get a file that Cofre was started with, as by `flock`, or
 * one that native code has opened since.
 */
export function higherDescriptors(): ('ignore' | number)[] {
  const inherited = inheritableDescriptors().filter((fd) => fd > 5)
  return Array.from({ length: Math.max(5, ...inherited) - 5 }, (_, at) =>
    inherited.includes(at + 6) ? (nothing ??= openSync('/dev/null', 'r')) : 'ignore',
  )
}

/** The mounts that a process sees, a line each. */
export const mountTableOf = (pid: number): string => readFileSync(`/proc/${pid}/mountinfo`, 'utf8')

/** The paths that have a mount on them. */
export function mountPointsIn(table: string): Set<string> {
  const paths = table
    .replace(/[^ ]+ [^ ]+ [^ ]+ [^ ]+ ([^ ]+) [^\n]*\n/g, '$1\0')
    .replace(/\\(\d{3})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 8)))
  return new Set(paths.split('\0'))
}

/** The state letter, group and start time of a process or thread; undefined once it has ended. */
export function statusOf(pid: number): { state: string; group: number; started: string } | undefined {
  const [stat = ''] = orNothing(() => [readFileSync(`/proc/${pid}/stat`, 'latin1')])
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  const [state, started = ''] = [fields[0], fields[19]]
  return state && !/[ZX]/.test(state) ? { state, group: Number(fields[2]), started } : undefined
}

/** Sends a signal, on any system. Tells whether the process, or with a negative id the group, was there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch {
    return false
  }
}
