import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { quote } from '../../base/quote.ts'
import { isRunning } from '../owner.ts'
import type { Invocation } from '../plan.ts'
import type { Shells } from './shells.ts'
import { familyOf } from './tree.ts'

/** Time for git to remove its locks, and for a server to close its port. */
const GRACE_MS = 300
/** Without a process namespace, a program that left its group can hold the output open for ever. */
const DRAIN_MS = 2000

export interface Launched {
  pid: number
  /** The first process inside the sandbox, whose end is the end of all the others. */
  init(): number | undefined
  /** How many bytes of output have arrived. */
  received(): number
  /** Settles with the exit code once no process is left and all output has been passed on. */
  exited: Promise<number | null>
  /** Pauses a sandbox that is about to be ended at once. */
  freeze(): void
  end(how: 'gently' | 'at-once'): void
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name)
  } catch {
    // It has already ended.
  }
}

/** Every process in a sandbox descends from its first. */
function hasDescendants(init: number): boolean {
  try {
    return readFileSync(`/proc/${init}/task/${init}/children`).length > 0
  } catch {
    return isRunning(init)
  }
}

/** The braces keep a shell from running half of it. */
function script({ file, args, env }: Invocation, cwd: string, namespaced: boolean): string {
  const variables = Object.entries(env).filter(([name]) => /^[a-z_]\w*$/i.test(name))
  const exported = variables.map(([name, value]) => `export ${name}=${quote(value)}\n`).join('')
  const words = [file, ...(namespaced ? ['--info-fd', '3'] : []), ...args].map(quote).join(' ')
  return `{ cd ${quote(cwd)} || exit\nunset OLDPWD\n${exported}exec ${words} </dev/null ${namespaced ? '' : '3>&-'}\n}\n`
}

/** Starts a program with one pipe for its output and errors. A `namespaced` one is bubblewrap. */
export async function launch(
  invocation: Invocation,
  options: { cwd: string; namespaced: boolean; shells: Shells; onOutput(text: string): void },
): Promise<Launched> {
  const { cwd, namespaced, shells } = options
  const { child, output, release } = await shells.take()
  const drained = once(output.setEncoding('utf8').on('data', options.onOutput), 'close')
  child.stdin?.end(script(invocation, cwd, namespaced))
  shells.forkAhead()
  const pid = child.pid as number

  let init: number | undefined
  let info = ''
  let over = false
  let ending: 'gently' | 'at-once' | undefined
  const strike = () => {
    // Bubblewrap is never killed before it has told of its child, which would be left running.
    const group = namespaced ? init : pid
    if (over || !ending || !group) return
    // The first process takes the others with it only once it is given the processor, so they are told too.
    signal(-group, ending === 'gently' ? 'SIGTERM' : 'SIGKILL')
    if (ending === 'gently') setTimeout(end, GRACE_MS, 'at-once').unref()
    else if (namespaced) signal(group, 'SIGKILL')
  }
  const end = (how: 'gently' | 'at-once') => {
    if (ending === how || ending === 'at-once') return
    ending = how
    strike()
  }
  const freeze = () => {
    if (!init || over) return
    signal(-init, 'SIGSTOP')
    // Programs such as `timeout` leave the group.
    for (const member of familyOf(init)) signal(member, 'SIGSTOP')
  }
  ;(child.stdio[3] as Readable | null)?.on('data', (data) => {
    const found = /"child-pid": (\d+)\D/.exec((info += data))?.[1]
    if (init || !found) return
    init = Number(found)
    strike()
  })

  const exited = once(child, 'close').then(async ([code]) => {
    over = true
    if (!namespaced) signal(-pid, 'SIGKILL')
    const giveUp = setTimeout(() => output.destroy(), DRAIN_MS)
    await drained
    clearTimeout(giveUp)
    while (init && hasDescendants(init)) await sleep(1)
    if (output.readableEnded) release()
    return code as number | null
  })
  return { pid, init: () => (over ? undefined : init), received: () => output.bytesRead, exited, freeze, end }
}
