import { setTimeout as sleep } from 'node:timers/promises'
import type { DevCommand, DevServerPreview, DevServerStatus } from '../../../../shared-schema/dev-server.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Verdict } from '../../../../shared-schema/verdict.ts'
import { CofreError, textOf } from '../../base/errors.ts'
import type { Host, Place } from '../../base/host.ts'
import { Queue } from '../../base/queue.ts'
import type { WorkbenchParts } from '../parts.ts'
import { findDevCommand, otherDevCommand } from './find-script.ts'
import {
  AGENT_BUSY,
  NETWORK_OFF,
  networkTurnedOff,
  ONLY_STAND_INS,
  RESTART_REASONS,
  restartingForever,
  starting,
} from './messages.ts'
import { onNetworkOff } from './network-switch.ts'
import { RestartLimit } from './restart-limit.ts'
import { ServerLog } from './server-log.ts'
import { ServerRun } from './server-run.ts'
import { judgeStart, previewStart, requireAllowed } from './start-approval.ts'
import { throttle } from './throttle.ts'

type Values = DevServerStatus['values']

/** What should be running. `confirmed` is the id of the dangerous command that the user let start. */
interface Plan {
  command: string
  confirmed?: string
  values: Values
  /** The session that real values are kept on for: the first to make a change under them. */
  keptFor?: string
}

const RESTART_WAIT_MS = 20_000
/** The app hears of changes no more often than this, however fast the log grows. */
const ANNOUNCE_MS = 200

const isAlive = (phase: DevServerStatus['phase'] | undefined) =>
  phase === 'starting' || phase === 'running' || phase === 'down'

/** A project's dev server or, with a name, one of its background processes, across its restarts. */
export class DevServer {
  readonly log = new ServerLog()
  /** Where the log of the latest start begins. */
  logStart = 0
  readonly #host: Host
  readonly #place: Place
  readonly #parts: WorkbenchParts
  readonly #name: string | undefined
  readonly #unfollowLoans: () => void
  readonly #announce: () => void
  readonly #queue = new Queue()
  readonly #restartLimit = new RestartLimit()
  #plan: Plan | undefined
  #run: ServerRun | undefined
  /** The last command that came up: what the user's Start runs, rather than one that failed. */
  #lastWorkingCommand: string | undefined
  /** The broker's signature when the process was started. */
  #loanSignature = ''
  #lastUrl: string | undefined
  #launching = false
  /** Why there is no process, where Cofre refused to start it or stopped it. */
  #startProblem: Localized | undefined

  constructor(host: Host, place: Place, parts: WorkbenchParts, name?: string) {
    this.#host = host
    this.#place = place
    this.#parts = parts
    this.#name = name
    this.#announce = throttle(
      () => host.events.emit({ type: 'changed', topic: 'dev-server', projectId: place.id }),
      ANNOUNCE_MS,
    )
    this.#unfollowLoans = parts.broker.onChange(() =>
      this.followLoans().catch((error: unknown) => host.log.error('loans not followed', error)),
    )
  }

  status(): DevServerStatus {
    const phase = this.#launching
      ? 'starting'
      : (this.#run?.phase ?? (this.#startProblem ? 'failed' : 'stopped'))
    const values = (isAlive(phase) && this.#plan?.values) || 'stand-ins'
    try {
      const command = this.#command()
      const projectCommand = this.#name ? undefined : otherDevCommand(this.#place.root, command)
      return {
        phase,
        values,
        command,
        projectCommand,
        url: this.#run?.url,
        problem: this.#run?.problem ?? this.#startProblem,
      }
    } catch (error) {
      return { phase, values, problem: this.#run?.problem ?? this.#startProblem ?? textOf(error) }
    }
  }

  /** The files that the sandbox keeps from the server. */
  get hidden(): string[] {
    return this.#run?.hidden ?? []
  }

  /** The process, from its start until it is gone. */
  get liveRun(): ServerRun | undefined {
    return this.#run?.isOver ? undefined : this.#run
  }

  /** The agent's start, which the gate has approved. False if that command is running already. */
  start(command: string, approved: Verdict): Promise<boolean> {
    return this.#queue.run(async () => {
      if (this.#alive() && this.#run?.phase !== 'down' && this.#plan?.command === command) return false
      const confirmed =
        approved === 'forced' ? (await judgeStart(this.#parts.permissions, command)).id : undefined
      await this.#launch({ command, confirmed, values: 'stand-ins' })
      return true
    })
  }

  async preview(use?: DevCommand): Promise<DevServerPreview> {
    return previewStart(this.#parts, this.#command(use))
  }

  /** The user's start or restart: the only way to real values. `confirmed` is a preview's id. */
  startForUser(values: Values, confirmed?: string, use?: DevCommand): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#name && values !== 'stand-ins') throw new CofreError(ONLY_STAND_INS, { kind: 'invalid' })
      const command = this.#command(use)
      await requireAllowed(this.#parts.permissions, { command, confirmed }, this.#name)
      if (values !== 'stand-ins' && this.#parts.agentIsChanging())
        throw new CofreError(AGENT_BUSY, { kind: 'conflict' })
      if (use === 'project') this.#lastWorkingCommand = undefined
      await this.#launch({ command, confirmed, values })
    })
  }

  /** Waits until it has an address, has ended, or the time is over. */
  async settled(timeoutMs: number, signal?: AbortSignal): Promise<DevServerStatus> {
    const deadline = Date.now() + timeoutMs
    const isPending = ({ phase, url }: DevServerStatus) =>
      phase === 'starting' || (phase === 'running' && !url)
    while (isPending(this.status()) && Date.now() < deadline && !signal?.aborted) await sleep(25)
    return this.status()
  }

  /** Waits for a server that was up before, and is restarting after a save, say. */
  async restarted(signal?: AbortSignal): Promise<void> {
    await this.#run?.endedIfOutdated()
    const isRestarting =
      this.#plan?.command === this.#lastWorkingCommand && this.status().phase === 'starting'
    if (this.#plan && isRestarting) await this.settled(RESTART_WAIT_MS, signal)
  }

  /** False if it was not running. */
  stop(): Promise<boolean> {
    return this.#queue.run(async () => {
      const wasAlive = this.#alive()
      await this.#run?.stop()
      this.#run = this.#startProblem = undefined
      this.#announce()
      return wasAlive
    })
  }

  async close(): Promise<void> {
    this.#unfollowLoans()
    await this.stop()
  }

  /**
   * Once this settles, no process holds real values, unless the user keeps them on for this session.
   * With no session it is the user's own wish. True if the server had to be restarted.
   */
  leaveRealValues(sessionId?: string): Promise<boolean> {
    return this.#queue.run(async () => {
      const plan = this.#plan
      if (!plan || plan.values === 'stand-ins' || !this.#alive()) return false
      if (sessionId && plan.values === 'real-kept' && (plan.keptFor ??= sessionId) === sessionId) return false
      await this.#relaunch(
        { ...plan, values: 'stand-ins' },
        sessionId ? RESTART_REASONS.agentChanges : RESTART_REASONS.standIns,
      )
      return true
    })
  }

  /** A process reads its dotenv files once, so a loan that is made or revoked takes a restart. */
  followLoans(): Promise<void> {
    return this.#queue.run(async () => {
      const plan = this.#plan
      if (
        plan?.values !== 'stand-ins' ||
        !this.#alive() ||
        this.#loanSignature === this.#parts.broker.signature
      )
        return
      await this.#relaunch(plan, RESTART_REASONS.loans)
    })
  }

  #command(use: DevCommand = 'last'): string {
    if (this.#name) return this.#plan?.command ?? ''
    if (use === 'project') return findDevCommand(this.#place.root)
    const current = this.#launching || this.#alive() ? this.#plan?.command : undefined
    return current ?? this.#lastWorkingCommand ?? findDevCommand(this.#place.root)
  }

  #alive(): boolean {
    return isAlive(this.#run?.phase)
  }

  #stopForNetwork(run: ServerRun): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#run !== run) return
      await run.stop()
      this.#run = undefined
      this.#startProblem = networkTurnedOff(this.#name)
      this.#announce()
    })
  }

  /** `check` runs once the old process is gone, and may throw to leave it at that. */
  async #launch(plan: Plan, check?: () => Promise<void>): Promise<void> {
    const { command, values } = plan
    this.#launching = true
    this.#announce()
    try {
      await this.#run?.stop()
      this.#run = this.#startProblem = undefined
      this.#plan = plan
      await check?.()
      if (!this.#host.settings.read().network) throw new CofreError(NETWORK_OFF, { kind: 'conflict' })
      const real = values !== 'stand-ins'
      this.log.remark(starting(this.#parts.secrets.scrubber.scrub(command), real))
      this.logStart = this.log.position
      this.#loanSignature = this.#parts.broker.signature
      const run = await ServerRun.start(this.#parts, {
        name: this.#name,
        command,
        real,
        log: this.log,
        lastUrl: this.#lastUrl,
        onChange: () => {
          if (this.#run?.url) this.#lastWorkingCommand = command
          this.#lastUrl = this.#run?.url ?? this.#lastUrl
          this.#announce()
        },
      })
      this.#run = run
      void this.#supervise(run, plan)
    } catch (error) {
      this.#startProblem = textOf(error)
      throw error
    } finally {
      this.#launching = false
      this.#announce()
    }
  }

  /** Stops a process when the network is turned off, and restarts one that a change of secret files ended. */
  async #supervise(run: ServerRun, plan: Plan): Promise<void> {
    const unwatch = onNetworkOff(this.#host, () => void this.#stopForNetwork(run))
    const { ended } = await run.ended
    unwatch()
    if (ended !== 'secrets-changed') return
    await this.#queue.run(async () => {
      if (this.#run === run) await this.#relaunch(plan, RESTART_REASONS.secrets)
    })
  }

  /** A start that nobody is asked about, so it must be no more than what was approved. */
  async #relaunch(plan: Plan, why: Localized): Promise<void> {
    this.log.remark(why)
    const withinLimit = this.#restartLimit.allows()
    await this.#launch(plan, async () => {
      if (!withinLimit) throw new CofreError(restartingForever(this.#name))
      await requireAllowed(this.#parts.permissions, plan, this.#name)
    }).catch(() => {
      // The status shows the reason.
    })
  }
}
