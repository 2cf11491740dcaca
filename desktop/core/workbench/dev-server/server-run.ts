import type { DevServerStatus } from '../../../../shared-schema/dev-server.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import { textOf } from '../../base/errors.ts'
import type { LentSetup } from '../../broker/lease.ts'
import type { SandboxExit, SandboxProcess } from '../../sandbox/sandbox.ts'
import { plainStream } from '../../secrets/plain-stream.ts'
import type { WorkbenchParts } from '../parts.ts'
import { type Liveness, watchServer } from './liveness.ts'
import { loanLog } from './loan-log.ts'
import { exited, FINISHED, NOT_LISTENING } from './messages.ts'
import { explainExit } from './readiness.ts'
import type { ServerLog } from './server-log.ts'

export interface RunRequest {
  /** Set for a background process, which need not listen on a port. */
  name: string | undefined
  command: string
  real: boolean
  log: ServerLog
  /** The address that the project's server last had. */
  lastUrl: string | undefined
  onChange(): void
}

/** One life of the dev server or a background process, from its start to its end. */
export class ServerRun {
  phase: DevServerStatus['phase']
  isOver = false
  url: string | undefined
  problem: Localized | undefined
  readonly hidden: string[]
  readonly pid: number
  readonly holds: 'stand-ins' | 'loans' | 'real'
  /** Settles when the process is gone, and `phase` says how it went. */
  readonly ended: Promise<SandboxExit>
  readonly #process: SandboxProcess
  readonly #request: RunRequest
  #wasUp = false
  /** Becomes `problem` once the process is gone. */
  #failure: Localized | undefined

  static async start(
    { startPlatformFor, sandbox, broker, secrets }: WorkbenchParts,
    request: RunRequest,
  ): Promise<ServerRun> {
    const { command, real, log, onChange } = request
    await secrets.refresh()
    try {
      // An app that was given a tenant of the local platform signs in against it.
      await startPlatformFor(await secrets.names())
    } catch (error) {
      const { en, pt } = textOf(error)
      log.remark({
        en: `Sign-in may not work: ${secrets.scrubber.scrub(en)}`,
        pt: `O login pode não funcionar: ${secrets.scrubber.scrub(pt)}`,
      })
    }
    const stream = plainStream(secrets.scrubber)
    let holds: ServerRun['holds'] = real ? 'real' : 'stand-ins'
    function start(lent?: LentSetup) {
      if (lent) holds = 'loans'
      return sandbox.start({
        ...lent,
        command,
        access: real ? 'real' : 'work',
        lasting: true,
        env: { ...lent?.env, BROWSER: 'none', NO_COLOR: '1', PYTHONUNBUFFERED: '1' },
        onOutput(text) {
          log.write(stream.push(text))
          onChange()
        },
      })
    }
    const process = await (real
      ? start()
      : broker.serve({ command, ...loanLog(log, secrets.scrubber) }, start))
    return new ServerRun(process, request, holds, stream.end)
  }

  private constructor(
    process: SandboxProcess,
    request: RunRequest,
    holds: ServerRun['holds'],
    flush: () => string,
  ) {
    const { name, log, lastUrl } = request
    this.#process = process
    this.#request = request
    this.hidden = process.hidden
    this.pid = process.pid
    this.holds = holds
    this.phase = name ? 'running' : 'starting'
    const logStart = log.position
    const over = new AbortController()
    void watchServer({ pid: process.pid, log, lastUrl, over: over.signal }, (state) =>
      name ? this.#followAddress(state) : this.#followServer(state),
    )
    this.ended = process.exited.then(async (exit) => {
      over.abort()
      this.isOver = true
      log.write(flush())
      await this.#recordExit(exit, logStart)
      return exit
    })
  }

  /** If a change of secret files is ending it, waits for that end. */
  async endedIfOutdated(): Promise<void> {
    if (await this.#process.isOutdated()) await this.ended
  }

  async stop(): Promise<void> {
    await this.#process.stop()
    await this.ended
  }

  /** A background process is running for as long as it lives, with or without an address. */
  #followAddress(state: Liveness): void {
    const url = state.phase === 'running' ? state.url : undefined
    if (url === this.url) return
    this.url = url
    this.#request.onChange()
  }

  #followServer(state: Liveness): void {
    if (state.phase === 'failed') {
      this.#failure = state.problem
      return void this.#process.stop()
    }
    if (state.phase === this.phase) return
    this.phase = state.phase
    this.url = state.phase === 'running' ? state.url : undefined
    this.problem = state.phase === 'down' ? NOT_LISTENING : undefined
    this.#wasUp ||= state.phase === 'running'
    this.#request.onChange()
  }

  /** `ended` is set where Cofre ended the process, whose exit code then says nothing. */
  async #recordExit({ ended, exitCode, notes }: SandboxExit, logStart: number): Promise<void> {
    const { name, log, onChange } = this.#request
    for (const note of notes) log.writeLine(`[Cofre] ${note}`)
    if (!ended && name) {
      if (exitCode === 0) log.remark(FINISHED)
      else this.#failure = exited(exitCode, name)
    } else if (!ended) {
      this.#failure ??= this.#wasUp ? exited(exitCode) : await explainExit(exitCode, log.lines(logStart))
    }
    this.url = undefined
    this.problem = this.#failure
    this.phase = this.problem ? 'failed' : ended === 'secrets-changed' ? 'starting' : 'stopped'
    onChange()
  }
}
