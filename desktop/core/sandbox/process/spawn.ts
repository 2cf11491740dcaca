import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync } from 'node:fs'
import { Socket } from 'node:net'
import { inheritableDescriptors } from '../../base/processes.ts'
import { quote } from '../../base/quote.ts'
import type { Invocation } from '../plan.ts'
import type { Backend } from './backend.ts'

let overrides: ('ignore' | number)[] | undefined

/** Descriptors 6 and up. A file that Cofre was started with, as by `flock`, would reach the command through its own. */
function higherDescriptors(): ('ignore' | number)[] {
  const inherited = inheritableDescriptors().filter((fd) => fd > 5)
  if (!inherited.length) return []
  const nothing = openSync('/dev/null', 'r')
  return Array.from({ length: Math.max(...inherited) - 5 }, (_, at) =>
    inherited.includes(at + 6) ? nothing : 'ignore',
  )
}

/**
 * Starts a confined program, with an empty environment, and the mount helper beside it. Its output and errors go
 * to `pipe`. Descriptor 3 becomes its input, since Node cannot read from a child's descriptor 0, and bubblewrap
 * tells of its child there. 4 leads to the helper, and 5 is for a command that Cofre talks to.
 */
export async function spawnConfined({ file, args }: Invocation, backend: Backend, pipe: string) {
  const helperLine = backend.helper
    ? `${backend.helper.map(quote).join(' ')} <&4 >&4 2>&4 3>&- 5>&- &`
    : ''
  const line = backend.replaces ? 'exec "$0" --info-fd 3 "$@" <&3 4>&-' : 'exec "$0" "$@" <&3 3>&- 4>&-'
  const output = new Socket({
    fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK),
    writable: false,
  })
  const sink = openSync(pipe, constants.O_WRONLY)
  try {
    const child = spawn('/bin/sh', ['-c', `${helperLine} ${line}`, file, ...args], {
      cwd: '/',
      env: {},
      // Ctrl-C in a terminal is for Cofre, which then ends the command in good order.
      detached: true,
      stdio: ['ignore', sink, sink, 'pipe', 'pipe', 'pipe', ...(overrides ??= higherDescriptors())],
    })
    await once(child, 'spawn')
    const sockets = child.stdio.filter(Boolean) as [Socket, Socket, Socket]
    for (const socket of sockets) socket.on('error', () => {})
    const [input, helper, channel] = sockets
    return { child, output: output.setEncoding('utf8'), input, helper, channel }
  } finally {
    closeSync(sink)
  }
}
