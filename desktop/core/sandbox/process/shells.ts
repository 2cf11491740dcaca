import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync } from 'node:fs'
import { Socket } from 'node:net'
import type { Scratch } from '../scratch.ts'

/** A shell with an empty environment that waits to be told, on its input, which program to become. */
export interface Shell {
  child: ChildProcess
  /** Its output and errors together. */
  output: Socket
  /** Gives back the pipe, once nothing has it open. */
  release(): void
}

/**
 * Forking Node costs about as much as the sandbox itself. So the next command's process is forked ahead,
 * while the last one runs. It ends with its input, and so with Cofre.
 */
export class Shells {
  readonly #scratch: Scratch
  #spare: Promise<Shell | undefined> | undefined

  constructor(scratch: Scratch) {
    this.#scratch = scratch
  }

  async take(): Promise<Shell> {
    const waiting = this.#spare
    this.#spare = undefined
    const spare = await waiting
    const usable = spare && spare.child.exitCode === null && spare.child.signalCode === null
    const shell = usable ? spare : await this.#fork()
    for (const handle of handlesOf(shell)) handle.ref()
    return shell
  }

  forkAhead(): void {
    this.#spare ??= this.#fork().catch(() => undefined)
  }

  async close(): Promise<void> {
    if (!this.#spare) return
    const { child } = await this.take()
    child.stdin?.end()
    await once(child, 'close')
  }

  async #fork(): Promise<Shell> {
    const { path, release } = await this.#scratch.pipe()
    const output = new Socket({
      fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      writable: false,
    })
    const sink = openSync(path, constants.O_WRONLY)
    try {
      // Ctrl-C in a terminal is for Cofre, which then ends the command in good order.
      const child = spawn('/bin/sh', ['-s'], {
        cwd: '/',
        env: {},
        detached: true,
        stdio: ['pipe', sink, sink, 'pipe'],
      })
      await once(child, 'spawn')
      child.stdin?.on('error', () => {})
      const shell = { child, output, release }
      for (const handle of handlesOf(shell)) handle.unref()
      return shell
    } finally {
      closeSync(sink)
    }
  }
}

const handlesOf = ({ child, output }: Shell) => [
  child,
  output,
  child.stdin as Socket,
  child.stdio[3] as Socket,
]
