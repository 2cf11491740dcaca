import { once } from 'node:events'
import type { Duplex, Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { processTree, signal, statusOf } from '../../base/processes.ts'
import { quote } from '../../base/quote.ts'
import type { Plan } from '../plan.ts'
import type { Backend } from './backend.ts'
import { MountHelper } from './mount-helper.ts'
import type { Spawner } from './spawn.ts'

/** Time after an interrupt for git to remove its locks, and for a hook to put back what it stashed. */
const GRACE_MS = 4000
/** Without a process namespace, a program that left its group can hold the output open for ever. */
const DRAIN_MS = 2000

export interface Launched {
  pid: number
  /** The sandbox's first process, if it has namespaces and came up. */
  init?: number
  helper?: MountHelper
  /** Output and errors together. */
  output: Readable
  /** Starts the command. With `connected`, its standard input and output are `channel`. */
  begin(plan: Plan, connected: boolean): void
  channel: Duplex
  /** Whether it keeps Cofre from exiting. */
  keepAlive(keep: boolean): void
  /** Settles with the exit code once no process is left and all output has been passed on. */
  exited: Promise<number | null>
  /** As Ctrl+C does; what has not ended a few seconds later is killed. */
  interrupt(): void
  kill(): void
}

/** What the waiting shell is told to run. The braces keep it from running a script that arrives cut short. */
function script({ argv, cwd, env }: Plan, connected: boolean): string {
  const variables = Object.entries(env).filter(([name]) => /^[a-z_]\w*$/i.test(name))
  const exported = variables.map(([name, value]) => `export ${name}=${quote(value)}\n`).join('')
  const streams = connected ? '<&5 >&5' : '</dev/null'
  return `{ cd ${quote(cwd)} || exit\nunset OLDPWD\n${exported}exec ${argv.map(quote).join(' ')} ${streams} 5>&-\n}\n`
}

/** The id of the sandbox's first process, which bubblewrap tells, once the shell in it has answered too. */
const whenBuilt = (input: Duplex) =>
  new Promise<number>((resolve) => {
    let text = ''
    input.write('echo ready >&0\n')
    input.on('data', (data) => {
      const found = /"child-pid": (\d+)\D/.exec((text += data))?.[1]
      if (found && text.includes('ready')) resolve(Number(found))
    })
  })

/** Builds a sandbox with the mounts of `plan`. In it, a shell waits for `begin` to tell it the command. */
export async function launch(backend: Backend, plan: Plan, spawner: Spawner): Promise<Launched> {
  const namespaced = backend.replaces
  const confine = (given: Plan) => backend.confine({ ...given, argv: ['/bin/sh', '-s'] })
  const { pid, ended, output, release, input, side, channel } = await spawner.spawn(confine(plan), backend)
  const drained = once(output, 'close')
  const init = namespaced ? await Promise.race([whenBuilt(input), ended.then(() => undefined)]) : undefined

  const members = () => (init ? processTree(init).slice(1).filter(statusOf) : [])
  const isBusy = () => (namespaced ? members().length > 0 : signal(-pid, 0))
  let over = false
  const kill = () => {
    if (over) return
    // The first process takes the others with it only once it is given the processor, so they are told too.
    for (const target of init ? [-init, init] : [-pid]) signal(target, 'SIGKILL')
    // A frozen process cannot be reaped while the helper holds it.
    side?.destroy()
  }
  let cleaning: Promise<void> | undefined
  const interrupt = async () => {
    if (over) return
    // The first process is stopped, or it would end the sandbox as soon as the shell exits, while a hook still cleans up.
    if (init) signal(init, 'SIGSTOP')
    const elsewhere = members().filter((member) => statusOf(member)?.group !== init)
    for (const target of [-(init ?? pid), ...elsewhere]) signal(target, 'SIGINT')
    const deadline = Date.now() + GRACE_MS
    // A walk of /proc can miss a process whose parent is just ending, so it is made twice.
    while ((isBusy() || isBusy()) && Date.now() < deadline) await sleep(20)
    kill()
  }

  const exited = ended.then(async (code) => {
    if (!namespaced) await cleaning?.catch(() => {})
    if (!namespaced) kill()
    over = true
    for (const socket of [input, side, channel]) socket?.destroy()
    const giveUp = setTimeout(() => output.destroy(), DRAIN_MS)
    await drained
    clearTimeout(giveUp)
    while (members().length) await sleep(1)
    if (output.readableEnded) release()
    return code
  })
  const helper = init && side ? new MountHelper(side, init) : undefined
  await helper?.enter().catch(async (error: unknown) => {
    kill()
    await exited
    throw error
  })
  return {
    pid,
    init,
    helper,
    output,
    channel,
    // Seatbelt points variables at its own copies of files.
    begin: (given, connected) =>
      void input.end(script(namespaced ? given : { ...given, env: confine(given).env }, connected)),
    keepAlive(keep) {
      for (const handle of [output, input, side, channel]) handle?.[keep ? 'ref' : 'unref']()
    },
    exited,
    interrupt: () => void (cleaning ??= interrupt()),
    kill,
  }
}
