import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync } from 'node:fs'
import { Socket } from 'node:net'
import { messageOf } from '../../base/errors.ts'
import { type Forked, ForkServer } from '../../base/fork-server.ts'
import { higherDescriptors } from '../../base/processes.ts'
import type { Scratch } from '../../base/scratch.ts'
import type { Invocation } from '../plan.ts'
import type { Backend } from './backend.ts'
import { HelperUnavailable } from './mount-helper.ts'

/** As the fork server does it, where there is no helper. Node cannot read from a child's descriptor 0, hence the shell. */
async function spawnAlone(argv: string[], sink: number, keepsInfo: boolean): Promise<Forked> {
  const child = spawn('/bin/sh', ['-c', `exec "$0" "$@" <&3 ${keepsInfo ? '' : '3>&-'}`, ...argv], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['ignore', sink, sink, 'pipe', 'ignore', 'pipe', ...higherDescriptors()],
  })
  await once(child, 'spawn')
  const [input, channel] = child.stdio.flatMap((socket) => socket?.on('error', () => {}) ?? []) as [
    Socket,
    Socket,
  ]
  return { pid: child.pid as number, input, channel, ended: once(child, 'exit').then(([code]) => code) }
}

/** Starts one project's confined programs, each with its mount helper beside it. */
export class Spawner {
  readonly #scratch: Scratch
  #server: ForkServer | undefined

  constructor(scratch: Scratch) {
    this.#scratch = scratch
  }

  /** Bubblewrap tells of its child on `input`. `release` gives the pipe of the output back, once that has ended. */
  async spawn({ file, args }: Invocation, { helper, replaces }: Backend) {
    const argv = [file, ...(replaces ? ['--info-fd', '3'] : []), ...args]
    const { path, release } = await this.#scratch.pipe()
    const output = new Socket({
      fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      writable: false,
    })
    const sink = openSync(path, constants.O_WRONLY)
    try {
      const started = await (helper ? this.#fork(argv, path, helper) : spawnAlone(argv, sink, replaces))
      return { ...started, output: output.setEncoding('utf8'), release }
    } finally {
      closeSync(sink)
    }
  }

  async close(): Promise<void> {
    await this.#server?.close()
  }

  /** A server that was killed, or whose folder was removed, fails once. Only a new one's failure counts. */
  async #fork(argv: string[], pipe: string, helper: string, mayRetry = true): Promise<Forked> {
    if (!this.#server?.usable) this.#server = new ForkServer(this.#scratch.folder('forks'), helper)
    return this.#server.start(argv, pipe).catch((error: unknown) => {
      if (mayRetry) return this.#fork(argv, pipe, helper, false)
      throw new HelperUnavailable(messageOf(error))
    })
  }
}
