import { MAX_PROCESSES } from '../../../../shared-schema/dev-server.ts'
import type { Verdict } from '../../../../shared-schema/verdict.ts'
import { CofreError } from '../../base/errors.ts'
import type { Host, Place } from '../../base/host.ts'
import { Queue } from '../../base/queue.ts'
import type { WorkbenchParts } from '../parts.ts'
import { DevServer } from './dev-server.ts'
import { noSuchProcess } from './messages.ts'

/** A project's named background processes. Each is run as the dev server is, but never with real values. */
export class Processes {
  readonly #create: (name: string) => DevServer
  readonly #byName = new Map<string, DevServer>()
  readonly #queue = new Queue()

  constructor(host: Host, place: Place, parts: WorkbenchParts) {
    this.#create = (name) => new DevServer(host, place, parts, name)
  }

  /** Those that have ended stay, with their logs, until their place is needed. */
  get all(): ReadonlyMap<string, DevServer> {
    return this.#byName
  }

  get(name: string): DevServer {
    const found = this.#byName.get(name)
    if (!found) throw new CofreError(noSuchProcess(name, [...this.#byName.keys()]), { kind: 'not-found' })
    return found
  }

  /** As `DevServer.start`. Another command under a name in use replaces the one that runs. */
  start(name: string, command: string, approved: Verdict): Promise<boolean> {
    return this.#queue.run(async () => {
      if (!this.#byName.has(name)) {
        if (this.#byName.size >= MAX_PROCESSES) await this.#makeRoom()
        this.#byName.set(name, this.#create(name))
      }
      return this.get(name).start(command, approved)
    })
  }

  async remove(name: string): Promise<void> {
    const removed = this.get(name)
    this.#byName.delete(name)
    await removed.close()
  }

  close(): Promise<unknown> {
    return this.#queue.run(() => Promise.all([...this.#byName.keys()].map((name) => this.remove(name))))
  }

  async #makeRoom(): Promise<void> {
    const [ended] =
      [...this.#byName].find(([, process]) => /stopped|failed/.test(process.status().phase)) ?? []
    if (!ended)
      throw new Error(
        `${MAX_PROCESSES} background processes are running, which is the limit. Stop one first.`,
      )
    await this.remove(ended)
  }
}
