import { spawn } from 'node:child_process'
import type { OutsideEvent } from '../../../shared-schema/sandbox.ts'
import { CofreError } from '../base/errors.ts'
import type { Host, Place } from '../base/host.ts'
import { loginPath } from '../sandbox/login-path.ts'
import { HeadAndTail } from '../sandbox/process/head-and-tail.ts'
import { findProgram } from '../sandbox/programs.ts'
import type { WorkbenchParts } from './parts.ts'

/**
 * Ends the whole group once descriptor 3 closes, as it does on Stop, at the end, and when Cofre is killed.
 * The output goes through `cat` because `/dev/stderr` cannot be opened on Node's sockets.
 */
const TETHERED = `(trap '' TERM; read -r gone <&3; kill -TERM 0; sleep 0.3; kill -KILL 0) >/dev/null 2>&1 &
exec 3<&- > >(trap '' TERM; exec cat) 2>&1
"$0" -c -- "$1"`

/** Output is scrubbed at the end, by when the command's own changes to `.env` are known too. */
const KEPT = 1024 * 1024
const DRAIN_MS = 1000

type OutsideParts = Pick<WorkbenchParts, 'permissions' | 'secrets'> & { host: Host; place: Place }

/** Cuts a scrubbed text. What lay near an earlier cut, where half a secret could be, falls in this one. */
function scrubbedCopy(project: OutsideParts, raw: HeadAndTail): string {
  const copy = new HeadAndTail()
  copy.push(project.secrets.scrubber.scrub(String(raw)))
  return String(copy)
}

/**
 * "Run it myself": runs a command outside the sandbox, with the user's own environment and real files.
 * Only the user may start it. It throws for a `deny` command before it gives anything.
 */
export async function runOutside(
  project: OutsideParts,
  command: string,
  signal: AbortSignal,
): Promise<AsyncIterable<OutsideEvent>> {
  const { verdict, reason } = await project.permissions.judge([{ kind: 'command', command }])
  if (verdict === 'deny') throw new CofreError(reason, { kind: 'conflict', code: 'denied' })
  await project.secrets.refresh()
  const own = Object.entries(project.host.env).filter(([name]) => name !== 'COFRE_MODEL_KEY')
  const env = {
    ...Object.fromEntries(own),
    PATH: (await loginPath(project.host)).join(':'),
    GIT_TERMINAL_PROMPT: '0',
  }

  async function* events(): AsyncGenerator<OutsideEvent> {
    if (signal.aborted) return
    const bash = findProgram('bash', env) ?? '/bin/bash'
    const child = spawn(bash, ['-c', TETHERED, bash, command], {
      cwd: project.place.root,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
    })
    const end = () => child.stdio[3]?.destroy()
    const exited = new Promise<number | null>((resolve) =>
      child.on('exit', resolve).on('error', () => resolve(null)),
    )
    // A daemon that left the group may hold the output open.
    void exited.then(end).then(() => setTimeout(() => child.stdout?.push(null), DRAIN_MS).unref())
    signal.addEventListener('abort', end)
    const raw = new HeadAndTail(KEPT, KEPT)
    try {
      for await (const text of child.stdout?.setEncoding('utf8') ?? []) {
        raw.push(text)
        yield { type: 'output', text }
      }
      const exitCode = await exited
      await project.secrets.refresh()
      yield { type: 'exit', exitCode, scrubbed: scrubbedCopy(project, raw) }
    } finally {
      signal.removeEventListener('abort', end)
      end()
    }
  }
  return events()
}
