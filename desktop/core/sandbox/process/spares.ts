import { statSync } from 'node:fs'
import { mountPointsIn, mountTableOf, orNothing } from '../../base/processes.ts'
import { effectiveMounts, type Mount, type Plan } from '../plan.ts'
import { isSystemLink } from './bubblewrap.ts'
import type { Launched } from './launch.ts'

/** A spare expires, because its mounts keep the project's disk from being ejected. */
const KEEP_MS = 30_000

const keyOf = ({ mounts, pinned, network, cwd }: Plan) => JSON.stringify([mounts, pinned, network, cwd])

interface Spare {
  sandbox: Launched
  /** Its mounts when it was built. */
  table: string
}

const tableOf = ({ init = 0 }: Launched) => orNothing(() => [mountTableOf(init)]).join()

/**
 * Whether it still shows what a new one would. Replacing a file from outside takes its mount away, and a disk that
 * is mounted later arrives writable.
 */
function isCurrent({ sandbox, table }: Spare, plan: Plan): boolean {
  const { init, helper } = sandbox
  if (!helper?.alive || tableOf(sandbox) !== table) return false
  const points = mountPointsIn(table)
  const identityOf = (path: string) =>
    orNothing(() => [statSync(path, { bigint: true })]).map(({ dev, ino }) => `${dev}:${ino}`)[0]
  const showsSource = ({ path, as, source = path }: Mount) =>
    as === 'empty' ||
    as === 'temporary' ||
    identityOf(`/proc/${init}/root${path}`) === (identityOf(source) ?? '')
  return effectiveMounts(plan).every((mount) =>
    points.has(mount.path) ? showsSource(mount) : isSystemLink(mount),
  )
}

/**
 * Sandboxes that are built while one command runs, for the next: one for those that write, one for those that do
 * not. Bubblewrap's start is most of a short command's cost. Each is used once, and gets its covers only then.
 */
export class Spares {
  readonly #waiting = new Map<
    boolean,
    { key: string; built: Promise<Spare | void>; expiry: NodeJS.Timeout }
  >()

  build(writes: boolean, plan: Plan, launch: () => Promise<Launched>): void {
    if (this.#waiting.has(writes)) return
    // The command that finds no spare meets the same failure, and reports it.
    const built = launch().then(
      (sandbox) => {
        sandbox.keepAlive(false)
        return { sandbox, table: tableOf(sandbox) }
      },
      () => {},
    )
    const expiry = setTimeout(() => this.take(writes), KEEP_MS).unref()
    this.#waiting.set(writes, { key: keyOf(plan), built, expiry })
  }

  /** Gives the spare if it is what `plan` would build now. Otherwise, and with no plan, ends it. */
  async take(writes: boolean, plan?: Plan): Promise<Launched | undefined> {
    const waiting = this.#waiting.get(writes)
    this.#waiting.delete(writes)
    clearTimeout(waiting?.expiry)
    const spare = await waiting?.built
    if (!spare) return undefined
    const { sandbox } = spare
    sandbox.keepAlive(true)
    if (plan && waiting?.key === keyOf(plan) && isCurrent(spare, plan)) return sandbox
    sandbox.kill()
    return void (await sandbox.exited)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#waiting.keys()].map((writes) => this.take(writes)))
  }
}
