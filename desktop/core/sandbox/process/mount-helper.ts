import type { Stats } from 'node:fs'
import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../base/errors.ts'
import { PerlLink } from '../../base/perl-link.ts'
import {
  mountPointsIn,
  mountTableOf,
  processTree,
  readsAny,
  statusOf,
  threadsOf,
} from '../../base/processes.ts'
import type { Mount } from '../plan.ts'

const PATIENCE_MS = 20_000
/** How often a thread that waits in the kernel is looked at. One in `vfork` waits until the thaw. */
const KERNEL_WAITS = 30

/** The system does not let the helper into a sandbox, or lacks its mount calls. */
export class HelperUnavailable extends Error {}

/**
 * Mounts over files in one sandbox, before its command starts and while it runs. Bubblewrap reads the whole
 * mount table again for each argument, so its cost grows with their square, and it cannot add one later.
 */
export class MountHelper {
  readonly #link: PerlLink
  readonly #init: number
  readonly #frozen = new Set<number>()

  /** `socket` leads to the script in `mount-helper-script.ts`; `init` is the sandbox's first process. */
  constructor(socket: Duplex, init: number) {
    this.#link = new PerlLink(socket, socket)
    this.#init = init
  }

  get alive(): boolean {
    return this.#link.alive
  }

  async enter(): Promise<void> {
    await this.#call([`enter\0${this.#init}`]).catch((error: unknown) => {
      throw new HelperUnavailable(messageOf(error))
    })
  }

  /** The kernel will not rename or remove what is `pinned`. Tells whether every path was there. */
  async mount(mounts: Mount[], pinned: string[]): Promise<boolean> {
    const outerFirst = mounts.toSorted((a, b) => a.path.length - b.path.length)
    const pins = pinned.toSorted().map((path) => `pin\0${path}`)
    const covers = outerFirst.map(
      ({ path, as, source }) => `mount\0${path}\0${as}${source ? `\0${source}` : ''}`,
    )
    return !(await this.#call([...pins, ...covers])).length
  }

  /** The paths that have a mount on them now. Replacing a file from outside takes its mount away. */
  mountPoints(): Set<string> {
    return mountPointsIn(mountTableOf(this.#init))
  }

  /**
   * Settles once no thread of the sandbox can run, and tells whether its command still lives. It uses ptrace,
   * because a process can wake itself from SIGSTOP with a timer. Throws if a debugger has a thread.
   */
  async freeze(): Promise<boolean> {
    const deadline = Date.now() + PATIENCE_MS
    for (let round = 0; Date.now() < deadline; round++) {
      const isStill = (thread: number) => {
        const state = statusOf(thread)?.state ?? 't'
        return state === 't' || (state === 'D' && round > KERNEL_WAITS)
      }
      // Only a walk made after all known threads are still can be sure to find every child.
      const still = [...this.#frozen].every(isStill)
      const threads = processTree(this.#init).flatMap(threadsOf).filter(statusOf)
      const fresh = threads.filter((thread) => !this.#frozen.has(thread))
      if (still && !fresh.length) return threads.length > 1
      if (!fresh.length) await sleep(1)
      const refused = await this.#call(fresh.map((thread) => `freeze\0${thread}`))
      if (refused.map(Number).some(statusOf)) break
      for (const thread of fresh) this.#frozen.add(thread)
    }
    throw new Error('The command could not be paused.')
  }

  async thaw(): Promise<void> {
    if (this.#frozen.size) await this.#call(['thaw'])
    this.#frozen.clear()
  }

  /** Whether the command has one of these files open to read, which no later mount can undo. */
  readsAny(files: Stats[]): boolean {
    return readsAny(this.#init, files)
  }

  #call(requests: string[]): Promise<string[]> {
    return this.#link.call([...requests, 'done'])
  }
}
