import { messageOf } from '../base/errors.ts'
import { hints } from './hints.ts'
import { Lookout } from './lookout.ts'
import type { Parts } from './parts.ts'
import { prepare } from './prepare.ts'
import type { Backend } from './process/backend.ts'
import { launch } from './process/launch.ts'
import { mayWrite, type SandboxExit, type SandboxProcess, type SandboxRequest } from './request.ts'
import { hides } from './view/masks.ts'
import { sweep } from './view/sweep.ts'

const TAIL = 4000
const STILL_MARKED =
  "Git's index was busy, so its sealed files are still marked skip-worktree. Cofre tries again before the next command."

/** One command, from its plan to the tidying after it. No save happens in between. */
export async function startRun(
  parts: Parts,
  backend: Backend,
  request: SandboxRequest,
): Promise<SandboxProcess> {
  const leave = await parts.saveLock.run()
  const releases: (() => Promise<boolean>)[] = []
  const letGo = async () => {
    try {
      return (await Promise.all(releases.map((release) => release()))).every(Boolean)
    } finally {
      leave()
    }
  }
  try {
    await parts.marks.recover()
    const prepared = await prepare(parts, request, backend.replaces)
    for (const { repository, masks } of prepared.git.toMark) {
      releases.push(await parts.marks.hold(repository, masks))
    }
    request.signal?.throwIfAborted()
    let tail = ''
    const process = await launch(backend.confine(prepared.plan), {
      cwd: parts.place.root,
      namespaced: backend.replaces,
      shells: parts.shells,
      onOutput(text) {
        tail = (tail + text.slice(-TAIL)).slice(-TAIL)
        request.onOutput(text)
      },
    })

    let ended: SandboxExit['ended']
    let over = false
    const end = (why: SandboxExit['ended']) => {
      if (!over) ended ??= why
      process.end(why === 'secrets-changed' ? 'at-once' : 'gently')
    }
    const stop = () => end('stopped')
    const lookout = new Lookout(parts, request, prepared, process, () => end('secrets-changed'))
    const timer = request.timeoutMs ? setTimeout(end, request.timeoutMs, 'timeout') : undefined
    request.signal?.addEventListener('abort', stop)
    if (request.signal?.aborted) stop()

    const exited = process.exited.then(async (exitCode): Promise<SandboxExit> => {
      over = true
      clearTimeout(timer)
      request.signal?.removeEventListener('abort', stop)
      await lookout.close()
      // The exit code is only that of the line's last program.
      const failing = exitCode || /^(error|fatal|hint): /m.test(tail)
      const notes = failing && !ended ? hints(prepared, tail) : []
      if (mayWrite(request.access)) {
        const failed = (error: unknown) => [
          `Cofre could not check what the command left: ${messageOf(error)}`,
        ]
        notes.push(...(await sweep(parts, prepared, lookout).catch(failed)))
      }
      if (!(await letGo().catch(() => false))) notes.push(STILL_MARKED)
      return { exitCode: ended ? null : exitCode, ...(ended && { ended }), notes }
    })
    const hidden = prepared.masks.filter(hides).map(({ file }) => file.path)
    return { pid: process.pid, hidden, exited, stop: async () => void (stop(), await exited) }
  } catch (error) {
    await letGo()
    throw error
  }
}
