import { once } from 'node:events'
import type { Duplex } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { processTree, statusOf } from '../../base/processes.ts'
import { quote } from '../../base/quote.ts'
import type { Invocation, Plan } from '../plan.ts'
import type { SandboxRequest } from '../request.ts'
import type { Backend } from './backend.ts'
import { MountHelper } from './mount-helper.ts'
import type { Shells } from './shells.ts'

/** Time after an interrupt for git to remove its locks, and for a hook to put back what it stashed. */
const GRACE_MS = 4000
/** Without a process namespace, a program that left its group can hold the output open for ever. */
const DRAIN_MS = 2000

/** Says on descriptor 4 that the sandbox is built, and starts the command only once it is answered. */
const WAIT_FOR_COVERS = ['/bin/sh', '-c', 'echo >&4; read -r go <&4 && exec "$@" 4<&-', 'sh']

export interface Launched {
  pid: number
  /** Set if the back end has one, and the sandbox came up. */
  helper?: MountHelper
  /** Lets the command start. */
  begin(): void
  /** Settles with the exit code once no process is left and all output has been passed on. */
  exited: Promise<number | null>
  /** As Ctrl+C does; what has not ended a few seconds later is killed. */
  interrupt(): void
  kill(): void
}

/** Tells whether the process, or with a negative id the group, was there. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch {
    return false
  }
}

/** The braces keep a shell from running half of it. */
function script(
  { file, args, env }: Invocation,
  cwd: string,
  namespaced: boolean,
  connected: boolean,
): string {
  const variables = Object.entries(env).filter(([name]) => /^[a-z_]\w*$/i.test(name))
  const exported = variables.map(([name, value]) => `export ${name}=${quote(value)}\n`).join('')
  const words = [file, ...(namespaced ? ['--info-fd', '3'] : []), ...args].map(quote).join(' ')
  const closed = namespaced ? '5>&-' : '3>&- 4>&- 5>&-'
  return `{ cd ${quote(cwd)} || exit\nunset OLDPWD\n${exported}exec ${words} ${connected ? '<&6 >&6' : '</dev/null'} ${closed} 6>&-\n}\n`
}

/** The id of the sandbox's first process, once bubblewrap has told it. */
const readInit = (info: Duplex) =>
  new Promise<number>((resolve) => {
    let text = ''
    info.on('data', (data) => {
      const found = /"child-pid": (\d+)\D/.exec((text += data))?.[1]
      if (found) resolve(Number(found))
    })
  })

/** Builds a sandbox, with one pipe for its output and errors. In bubblewrap, the command waits for `begin`. */
export async function launch(
  backend: Backend,
  plan: Plan,
  { shells, onOutput, connect }: { shells: Shells } & Pick<SandboxRequest, 'onOutput' | 'connect'>,
): Promise<Launched> {
  const namespaced = backend.replaces
  const invocation = backend.confine(
    namespaced ? { ...plan, argv: [...WAIT_FOR_COVERS, ...plan.argv] } : plan,
  )
  const { child, output, info, gate, helper, channel, release } = await shells.take(backend.helper)
  const drained = once(output.setEncoding('utf8').on('data', onOutput), 'close')
  const ended = once(child, 'exit')
  child.stdin?.end(script(invocation, plan.cwd, namespaced, Boolean(connect)))
  connect?.(channel)
  shells.forkAhead(backend.helper)
  const pid = child.pid as number
  const built = Promise.all([readInit(info), new Promise((resolve) => gate.once('data', resolve))])
  const init = namespaced
    ? await Promise.race([built.then(([id]) => id), ended.then(() => undefined)])
    : undefined

  const members = () => (init ? processTree(init).slice(1).filter(statusOf) : [])
  const isBusy = () => (namespaced ? members().length > 0 : signal(-pid, 0))
  let over = false
  const kill = () => {
    if (over) return
    // The first process takes the others with it only once it is given the processor, so they are told too.
    for (const target of init ? [-init, init] : [-pid]) signal(target, 'SIGKILL')
    // A frozen process cannot be reaped while the helper holds it.
    helper.destroy()
  }
  let cleaning: Promise<void> | undefined
  const interrupt = async () => {
    if (over) return
    // Running, the first process would end the sandbox with its shell, while a hook is still cleaning up.
    if (init) signal(init, 'SIGSTOP')
    const elsewhere = members().filter((member) => statusOf(member)?.group !== init)
    for (const target of [-(init ?? pid), ...elsewhere]) signal(target, 'SIGINT')
    const deadline = Date.now() + GRACE_MS
    // A walk can miss a process whose parent is just ending, so it takes two to be sure.
    while ((isBusy() || isBusy()) && Date.now() < deadline) await sleep(20)
    kill()
  }

  const exited = ended.then(async ([code]) => {
    if (!namespaced) await cleaning?.catch(() => {})
    if (!namespaced) kill()
    over = true
    for (const socket of [info, gate, helper, channel]) socket.destroy()
    const giveUp = setTimeout(() => output.destroy(), DRAIN_MS)
    await drained
    clearTimeout(giveUp)
    while (members().length) await sleep(1)
    if (output.readableEnded) release()
    return code as number | null
  })
  return {
    pid,
    helper: init && backend.helper ? new MountHelper(helper, init) : undefined,
    begin: () => void gate.write('\n'),
    exited,
    interrupt: () => void (cleaning ??= interrupt()),
    kill,
  }
}
