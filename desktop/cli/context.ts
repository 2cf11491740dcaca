import { constants } from 'node:os'
import type { Command } from 'commander'
import { CofreError, hasCode } from '../core/base/errors.ts'
import { Cofre } from '../core/cofre.ts'
import type { Project } from '../core/project.ts'

export interface CommandContext {
  cofre: Cofre
  /** The project that `--project` names. */
  project(): Project
}

/** A mistake in how a command was called, which exits with 2. */
export const misuse = (text: string) => new CofreError({ en: text, pt: text }, { kind: 'invalid' })

/**
 * Makes a command's action: `work` gets the context first, then commander's arguments and options.
 * Whatever Cofre started ends with the action, or with a signal.
 */
export function action<Args extends unknown[]>(
  work: (context: CommandContext, ...args: Args) => Promise<void>,
) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const cofre = new Cofre(process.env)
    const folder = this.optsWithGlobals<{ project?: string }>().project ?? process.cwd()
    let closing: Promise<void> | undefined
    const close = () => (closing ??= cofre.close())
    const end = (signal: NodeJS.Signals) =>
      void close().finally(() => process.exit(128 + (constants.signals[signal] ?? 0)))
    // Not `once`: with no listener left, the exit hook of a bundled package ends the process at once.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, end)
    // Node reports a reader that has gone, such as `head`, as an error in place of the signal.
    for (const output of [process.stdout, process.stderr]) {
      output.on('error', (error) => {
        if (output === process.stdout && !hasCode(error, 'EPIPE')) console.error(`cofre: ${error.message}`)
        end('SIGPIPE')
      })
    }
    try {
      await work({ cofre, project: () => cofre.project(folder) }, ...args)
    } finally {
      await close()
    }
  }
}
