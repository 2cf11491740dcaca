import { spawn } from 'node:child_process'
import type { Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'
import type { OutsideEvent, OutsideRequest } from '../../../shared-schema/sandbox.ts'
import { CofreError } from '../base/errors.ts'
import { HeadAndTail } from '../base/head-and-tail.ts'
import type { Host, Place } from '../base/host.ts'
import { loginPath } from '../base/login-path.ts'
import { findTrustedProgram } from '../base/programs.ts'
import { withDotenv } from '../secrets/dotenv/environment.ts'
import { markersIn } from '../secrets/marker.ts'
import { plainStream } from '../secrets/plain-stream.ts'
import type { WorkbenchParts } from './parts.ts'

/**
 * Runs `$1`, and ends its whole process group once descriptor 3 closes, as it does on Stop, at the end, and when Cofre is killed.
 * With a socket for its input, bash would take itself for a remote shell and read `.bashrc`.
 * The output goes through `cat` because `/dev/stderr` cannot be opened on Node's sockets.
 */
const RUN_IN_GROUP = `(trap '' TERM; read -r gone <&3; kill -TERM 0; sleep 0.3; kill -KILL 0) >/dev/null 2>&1 &
exec 3<&- > >(trap '' TERM; exec cat) 2>&1
"$0" --norc -c -- "$1"`

/** Output is scrubbed at the end, by when the command's own changes to `.env` are known too. */
const KEPT = 1024 * 1024
const DRAIN_MS = 1000

type OutsideParts = Pick<WorkbenchParts, 'permissions' | 'secrets'> & { host: Host; place: Place }

export interface OutsideOptions {
  signal: AbortSignal
  /** Without it, the command's input is empty. */
  input?: Readable
  /** Gets the names of what was taken out of the scrubbed copy. */
  onScrubbed?(names: string[]): void
}

/**
 * The output for the model: scrubbed, and then cut to its start and end. `raw` was cut too, perhaps in the middle
 * of a secret, but it keeps far more, so that place is in the part which is dropped here.
 */
function scrubbedCopy({ secrets }: OutsideParts, raw: HeadAndTail, { onScrubbed }: OutsideOptions): string {
  const names: string[] = []
  const plain = plainStream(secrets.scrubber, (name) => names.push(name))
  const copy = new HeadAndTail()
  copy.push(plain.push(String(raw)) + plain.end())
  onScrubbed?.(names)
  return String(copy)
}

/**
 * "Run it myself": runs a command outside the sandbox, with the user's own environment and real files.
 * Only the user may start it. For a command that may not run it rejects, before there is any event.
 */
export async function runOutside(
  project: OutsideParts,
  { command, withEnv }: OutsideRequest,
  options: OutsideOptions,
): Promise<AsyncIterable<OutsideEvent>> {
  const { signal, input } = options
  const { verdict, reason } = await project.permissions.judge([{ kind: 'command', command }])
  if (verdict === 'deny') throw new CofreError(reason, { kind: 'conflict', code: 'denied' })
  const [marker] = markersIn(command)
  if (marker) {
    const text = {
      en: `Nothing was run: ${marker} is Cofre's marker, not the value. Use the variable in its place.`,
      pt: `Nada foi executado: ${marker} é o marcador do Cofre, não o valor. Use a variável no lugar dele.`,
    }
    throw new CofreError(text, { kind: 'invalid', code: 'marker' })
  }
  await project.secrets.refresh()
  const own = {
    ...Object.fromEntries(Object.entries(project.host.env).filter(([name]) => name !== 'COFRE_MODEL_KEY')),
    PATH: (await loginPath(project.host)).join(':'),
    GIT_TERMINAL_PROMPT: '0',
  }
  const env = withEnv ? withDotenv(project.place.root, own) : own

  async function* events(): AsyncGenerator<OutsideEvent> {
    if (signal.aborted) return
    const bash = findTrustedProgram({ ...project.host, env }, 'bash', project.place.root) ?? '/bin/bash'
    const child = spawn(bash, ['--norc', '-c', RUN_IN_GROUP, bash, command], {
      cwd: project.place.root,
      env,
      detached: true,
      stdio: [input ? 'pipe' : 'ignore', 'pipe', 'ignore', 'pipe'],
    })
    // The command may end without reading what was typed.
    if (child.stdin) input?.pipe(child.stdin).on('error', () => {})
    const end = () => child.stdio[3]?.destroy()
    const exited = new Promise<number | null>((resolve) =>
      child.on('exit', resolve).on('error', () => resolve(null)),
    )
    const drained = () => delay(DRAIN_MS, undefined, { ref: false })
    // Ending the group at the exit could kill `cat` with output unread, so that waits for the output's end.
    // A process left in the background holds the output open, and a daemon that left the group does so for good.
    void exited
      .then(drained)
      .then(end)
      .then(drained)
      .then(() => child.stdout?.push(null))
    signal.addEventListener('abort', end)
    const raw = new HeadAndTail(KEPT, KEPT)
    try {
      for await (const text of child.stdout?.setEncoding('utf8') ?? []) {
        raw.push(text)
        yield { type: 'output', text }
      }
      const exitCode = await exited
      end()
      await project.secrets.refresh()
      yield { type: 'exit', exitCode, scrubbed: scrubbedCopy(project, raw, options) }
    } finally {
      signal.removeEventListener('abort', end)
      end()
    }
  }
  return events()
}
