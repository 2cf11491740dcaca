import { messageOf } from '../base/errors.ts'
import type { CommandLock } from '../base/save-lock.ts'
import { TimeLimit } from '../base/time-limit.ts'
import { hints, strayWrites } from './hints.ts'
import type { Parts } from './parts.ts'
import { prepare, type Prepared } from './prepare.ts'
import type { Backend } from './process/backend.ts'
import { launch, type Launched } from './process/launch.ts'
import { HelperUnavailable } from './process/mount-helper.ts'
import { type Ask, mayWrite, type SandboxExit, type SandboxProcess, type SandboxRequest } from './request.ts'
import { clearTheWay } from './view/in-the-way.ts'
import { hides } from './view/masks.ts'
import { NewFiles } from './view/new-files.ts'
import { whoMadeIt } from './view/questions.ts'
import { SecretFileWatcher } from './view/secret-file-watcher.ts'
import { sweep } from './view/sweep.ts'

const TAIL = 4000
/** Bubblewrap's exit code after SIGKILL. */
const KILLED = 137

/** One command, from its plan to the tidying after it. */
export async function startRun(
  parts: Parts,
  shared: Backend,
  request: SandboxRequest,
): Promise<SandboxProcess> {
  // The plan leaves its covers to the helper, which another command may give up in the meantime.
  const backend = { ...shared }
  const lock = parts.saveLock.forCommand()
  await lock.acquire()
  let launched: Launched | undefined
  try {
    const prepared = await prepare(parts, request, backend)
    request.signal?.throwIfAborted()
    const { plan } = prepared
    const writes = mayWrite(request.access)
    const build = () => launch(backend, plan, parts.spawner)
    launched = (await parts.spares.take(writes, plan)) ?? (await build())
    let tail = ''
    launched.output.on('data', (text: string) => {
      tail = (tail + text.slice(-TAIL)).slice(-TAIL)
      request.onOutput(text)
    })
    request.connect?.(launched.channel)
    const running = supervise(parts, request, { prepared, launched, lock, tail: () => tail })
    if (launched.helper && !request.lasting) parts.spares.build(writes, plan, build)
    return await running
  } catch (error) {
    launched?.kill()
    await launched?.exited
    lock.release()
    if (!(error instanceof HelperUnavailable)) throw error
    parts.host.log.error('covers go in as arguments from now on', error)
    shared.helper = undefined
    return startRun(parts, shared, request)
  }
}

interface Started {
  prepared: Prepared
  launched: Launched
  lock: CommandLock
  /** The end of the output so far. */
  tail(): string
}

async function supervise(parts: Parts, request: SandboxRequest, started: Started): Promise<SandboxProcess> {
  const { prepared, launched, lock } = started
  let ended: SandboxExit['ended']
  let killed = false
  const ending = new AbortController()
  const end = (why: SandboxExit['ended'], how: 'interrupt' | 'kill' = 'interrupt') => {
    if (!ended) [ended, killed] = [why, how === 'kill']
    launched[how]()
    ending.abort()
  }
  const stop = () => end('stopped')
  const limit = new TimeLimit(request.timeoutMs, () => end('timeout'))
  const newFiles = new NewFiles(parts, prepared)
  const watcher = new SecretFileWatcher(parts, {
    prepared,
    newFiles,
    lock,
    helper: launched.helper,
    lasting: Boolean(request.lasting),
    madeByCommand: (paths) =>
      limit.pausedFor(async () =>
        Boolean(await request.ask?.(whoMadeIt(paths, request.command), ending.signal)),
      ),
    end: (state) => end('secrets-changed', state === 'covered' ? 'interrupt' : 'kill'),
  })
  const strayed = strayWrites(prepared, request)
  await watcher.start()
  launched.begin(prepared.plan, Boolean(request.connect))
  limit.start()
  request.signal?.addEventListener('abort', stop)
  if (request.signal?.aborted) stop()

  const exited = launched.exited.then(async (exitCode): Promise<SandboxExit> => {
    // The watcher also fails when the command ends by itself in the middle of a check.
    if (killed && exitCode !== null && exitCode !== KILLED) ended = undefined
    const exit = ended ? { exitCode: null, ended } : { exitCode }
    request.signal?.removeEventListener('abort', stop)
    ending.abort()
    await watcher.close()
    limit.clear()
    // The exit code is only that of the line's last program.
    const failing = exitCode || /^(error|fatal|hint|sed): /m.test(started.tail())
    const complaint = failing && !exit.ended ? started.tail() : ''
    let why = hints(prepared, complaint)
    const notes = [...watcher.notes]
    try {
      if (!mayWrite(request.access)) return { ...exit, notes: [...why, ...notes] }
      // The lock is held until now, so that a save is not taken for the command's work, and no longer,
      // so that it need not wait for the user's answers.
      const now = await parts.scope.inventory()
      lock.release()
      const ask: Ask = async (question) => request.ask?.(question)
      notes.push(...((await prepared.git.after?.({ now, ask })) ?? []))
      notes.push(...strayed(), ...(await sweep(parts, request, { prepared, newFiles, now })))
      const cleared = await clearTheWay(parts, request, prepared, complaint)
      if (cleared) why = [cleared]
    } catch (error) {
      notes.push(`Cofre could not check what the command left: ${messageOf(error)}`)
    } finally {
      lock.release()
    }
    return { ...exit, notes: [...why, ...notes] }
  })
  const hidden = prepared.masks.filter(hides).map(({ file }) => file.path)
  const isOutdated = () => watcher.checked().then(() => ended === 'secrets-changed')
  return { pid: launched.pid, hidden, exited, isOutdated, stop: async () => void (stop(), await exited) }
}
