import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync } from 'node:fs'
import { Socket } from 'node:net'
import { quote } from '../../base/quote.ts'
import type { Scratch } from '../scratch.ts'

/** A shell with an empty environment that waits to be told, on its input, which program to become. */
export interface Shell {
  child: ChildProcess
  /** Its output and errors together. */
  output: Socket
  /** Descriptors 3 and 4: where bubblewrap tells of its child, and where the command waits to start. */
  info: Socket
  gate: Socket
  /** Descriptor 5: the mount helper, which the shell has started beside it, if it was given one. */
  helper: Socket
  /** Descriptor 6: the standard input and output of a command that Cofre talks to. */
  channel: Socket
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

  async take(helper?: string[]): Promise<Shell> {
    const waiting = this.#spare
    this.#spare = undefined
    const spare = await waiting
    const usable = spare && spare.child.exitCode === null && spare.child.signalCode === null
    const shell = usable ? spare : await this.#fork(helper)
    for (const handle of handlesOf(shell)) handle.ref()
    return shell
  }

  forkAhead(helper?: string[]): void {
    this.#spare ??= this.#fork(helper).catch(() => undefined)
  }

  async close(): Promise<void> {
    if (!this.#spare) return
    const { child, helper } = await this.take()
    child.stdin?.end()
    helper.destroy()
    await once(child, 'close')
  }

  async #fork(helperCommand?: string[]): Promise<Shell> {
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
        stdio: ['pipe', sink, sink, 'pipe', 'pipe', 'pipe', 'pipe'],
      })
      await once(child, 'spawn')
      const [input, , , info, gate, helper, channel] = child.stdio as unknown as [
        Socket,
        null,
        null,
        Socket,
        Socket,
        Socket,
        Socket,
      ]
      for (const socket of [input, info, gate, helper, channel]) socket.on('error', () => {})
      if (helperCommand) input.write(`${helperCommand.map(quote).join(' ')} <&5 >&5 2>&5 3>&- 4>&- 6>&- &\n`)
      const shell = { child, output, info, gate, helper, channel, release }
      for (const handle of handlesOf(shell)) handle.unref()
      return shell
    } finally {
      closeSync(sink)
    }
  }
}

const handlesOf = ({ child, output, info, gate, helper, channel }: Shell) => [
  child,
  child.stdin as Socket,
  output,
  info,
  gate,
  helper,
  channel,
]
