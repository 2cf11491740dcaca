import { setTimeout as sleep } from 'node:timers/promises'
import type { DevCommand, DevServerPreview, DevServerStatus } from '../../../../shared-schema/dev-server.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Verdict } from '../../../../shared-schema/verdict.ts'
import { digest } from '../../base/digest.ts'
import { CofreError, textOf } from '../../base/errors.ts'
import type { Host, Place } from '../../base/host.ts'
import { Queue } from '../../base/queue.ts'
import type { WorkbenchParts } from '../parts.ts'
import { findDevCommand, otherDevCommand } from './find-script.ts'
import { onNetworkOff } from './network-switch.ts'
import {
  AGENT_BUSY,
  NETWORK_OFF,
  networkTurnedOff,
  notAllowed,
  ONLY_STAND_INS,
  restartingForever,
} from './problems.ts'
import { ServerLog } from './server-log.ts'
import { ServerRun } from './server-run.ts'

type Values = DevServerStatus['values']

/** What should be running. `confirmed` is the id of the dangerous command that the user let start. */
interface Plan {
  command: string
  confirmed?: string
  values: Values
  /** The session that real values are kept on for: the first to make a change under them. */
  keptFor?: string
}

const RESTARTS = { most: 10, withinMs: 30_000, waitMs: 20_000 }

const isAlive = (phase: DevServerStatus['phase'] | undefined) =>
  phase === 'starting' || phase === 'running' || phase === 'down'

const REMARKS = {
  agentChanges: {
    en: 'The agent is about to make a change: back to stand-ins.',
    pt: 'O agente vai fazer uma alteração: de volta aos valores substitutos.',
  },
  standIns: { en: 'Back to stand-ins.', pt: 'De volta aos valores substitutos.' },
  secrets: { en: 'A secret file changed: restarting.', pt: 'Um arquivo secreto mudou: reiniciando.' },
  loans: { en: 'The loans changed: restarting.', pt: 'Os empréstimos mudaram: reiniciando.' },
}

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
  readonly #queue = new Queue()
  #plan: Plan | undefined
  #run: ServerRun | undefined
  /** The last command that came up: what the user's Start runs, rather than one that failed. */
  #proven: string | undefined
  /** The broker's signature when the process was started. */
  #loans = ''
  #lastUrl: string | undefined
  #launching = false
  #refusal: Localized | undefined
  #restarts: number[] = []
  #announcing = false

  constructor(host: Host, place: Place, parts: WorkbenchParts, name?: string) {
    this.#host = host
    this.#place = place
    this.#parts = parts
    this.#name = name
    this.#unfollowLoans = parts.broker.onChange(() =>
      this.followLoans().catch((error: unknown) => host.log.error('loans not followed', error)),
    )
  }

  status(): DevServerStatus {
    const phase = this.#launching ? 'starting' : (this.#run?.phase ?? (this.#refusal ? 'failed' : 'stopped'))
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
        problem: this.#run?.problem ?? this.#refusal,
      }
    } catch (error) {
      return { phase, values, problem: this.#run?.problem ?? this.#refusal ?? textOf(error) }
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
      const confirmed = approved === 'forced' ? (await this.#judge(command)).id : undefined
      await this.#launch({ command, confirmed, values: 'stand-ins' })
      return true
    })
  }

  async preview(use?: DevCommand): Promise<DevServerPreview> {
    const command = this.#command(use)
    const { verdict, reason, scripts = [], id } = await this.#judge(command)
    await this.#parts.secrets.refresh()
    const scrub = (text: string) => this.#parts.secrets.scrubber.scrub(text)
    return {
      id,
      command: scrub(command),
      scripts: scripts.map(({ name, text }) => ({ name, text: scrub(text) })),
      danger: verdict === 'forced' ? reason : undefined,
    }
  }

  /** The user's start or restart: the only way to real values. `confirmed` is a preview's id. */
  startForUser(values: Values, confirmed?: string, use?: DevCommand): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#name && values !== 'stand-ins') throw new CofreError(ONLY_STAND_INS, { kind: 'invalid' })
      const command = this.#command(use)
      await this.#requireAllowed({ command, confirmed, values })
      if (values !== 'stand-ins' && this.#parts.agentIsChanging())
        throw new CofreError(AGENT_BUSY, { kind: 'conflict' })
      if (use === 'project') this.#proven = undefined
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
    const isRestarting = this.#plan?.command === this.#proven && this.status().phase === 'starting'
    if (this.#plan && isRestarting) await this.settled(RESTARTS.waitMs, signal)
  }

  /** False if it was not running. */
  stop(): Promise<boolean> {
    return this.#queue.run(async () => {
      const wasAlive = this.#alive()
      await this.#run?.stop()
      this.#run = this.#refusal = undefined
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
        sessionId ? REMARKS.agentChanges : REMARKS.standIns,
      )
      return true
    })
  }

  /** A process reads its dotenv files once, so a loan that is made or revoked takes a restart. */
  followLoans(): Promise<void> {
    return this.#queue.run(async () => {
      const plan = this.#plan
      if (plan?.values !== 'stand-ins' || !this.#alive() || this.#loans === this.#parts.broker.signature)
        return
      await this.#relaunch(plan, REMARKS.loans)
    })
  }

  #command(use: DevCommand = 'last'): string {
    if (this.#name) return this.#plan?.command ?? ''
    if (use === 'project') return findDevCommand(this.#place.root)
    const current = this.#launching || this.#alive() ? this.#plan?.command : undefined
    return current ?? this.#proven ?? findDevCommand(this.#place.root)
  }

  #alive(): boolean {
    return isAlive(this.#run?.phase)
  }

  async #judge(command: string) {
    const ruling = await this.#parts.permissions.judge([{ kind: 'command', command, lasting: true }])
    return { ...ruling, id: digest(JSON.stringify([command, ruling.scripts]), 32) }
  }

  /** A dangerous command runs only as the user saw it. */
  async #requireAllowed({ command, confirmed }: Plan): Promise<void> {
    const { verdict, reason, id } = await this.#judge(command)
    if (verdict === 'deny' || (verdict === 'forced' && confirmed !== id))
      throw new CofreError(notAllowed(command, reason, this.#name), { kind: 'conflict' })
  }

  #stopForNetwork(run: ServerRun): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#run !== run) return
      await run.stop()
      this.#run = undefined
      this.#refusal = networkTurnedOff(this.#name)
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
      this.#run = this.#refusal = undefined
      this.#plan = plan
      await check?.()
      if (!this.#host.settings.read().network) throw new CofreError(NETWORK_OFF, { kind: 'conflict' })
      const real = values !== 'stand-ins'
      const shown = this.#parts.secrets.scrubber.scrub(command)
      this.log.remark({
        en: `${shown} (${real ? 'real values' : 'stand-ins'})`,
        pt: `${shown} (valores ${real ? 'reais' : 'substitutos'})`,
      })
      this.logStart = this.log.position
      this.#loans = this.#parts.broker.signature
      const run = await ServerRun.start(this.#parts, {
        name: this.#name,
        command,
        real,
        log: this.log,
        lastUrl: this.#lastUrl,
        onChange: () => {
          if (this.#run?.url) this.#proven = command
          this.#lastUrl = this.#run?.url ?? this.#lastUrl
          this.#announce()
        },
      })
      this.#run = run
      const unwatch = onNetworkOff(this.#host, () => void this.#stopForNetwork(run))
      void run.ended.then(async ({ ended }) => {
        unwatch()
        if (ended !== 'secrets-changed') return
        await this.#queue.run(async () => {
          if (this.#run === run) await this.#relaunch(plan, REMARKS.secrets)
        })
      })
    } catch (error) {
      this.#refusal = textOf(error)
      throw error
    } finally {
      this.#launching = false
      this.#announce()
    }
  }

  /** A start that nobody is asked about, so it must be no more than what was approved. */
  async #relaunch(plan: Plan, why: Localized): Promise<void> {
    this.log.remark(why)
    this.#restarts = [...this.#restarts.filter((at) => at > Date.now() - RESTARTS.withinMs), Date.now()]
    await this.#launch(plan, async () => {
      if (this.#restarts.length > RESTARTS.most) throw new CofreError(restartingForever(this.#name))
      await this.#requireAllowed(plan)
    }).catch(() => {
      // The status shows the reason.
    })
  }

  /** At most five times a second, however fast the log grows. */
  #announce(): void {
    if (this.#announcing) return
    this.#announcing = true
    setTimeout(() => {
      this.#announcing = false
      this.#host.events.emit({ type: 'changed', topic: 'dev-server', projectId: this.#place.id })
    }, 200).unref()
  }
}
