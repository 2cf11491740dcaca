// What `/proc` says of processes. Only Linux has it; elsewhere these find nothing.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'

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

/** The state letter, group and start time of a process or thread; undefined once it has ended. */
export function statusOf(pid: number): { state: string; group: number; started: string } | undefined {
  const [stat = ''] = orNothing(() => [readFileSync(`/proc/${pid}/stat`, 'latin1')])
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  const [state, started = ''] = [fields[0], fields[19]]
  return state && !/[ZX]/.test(state) ? { state, group: Number(fields[2]), started } : undefined
}
