import { statSync } from 'node:fs'
import { orNothing } from '../../base/processes.ts'
import { effectiveMounts, type Mount, type Plan } from '../plan.ts'
import { isSystemLink } from './bubblewrap.ts'
import type { Launched } from './launch.ts'

/** A waiting sandbox keeps the project's disk from being ejected. */
const KEEP_MS = 30_000

const keyOf = ({ mounts, pinned, network, cwd }: Plan) => JSON.stringify([mounts, pinned, network, cwd])

/** Whether each mount still shows what a new one would. Replacing a file from outside takes its mount away. */
function isCurrent({ init, helper }: Launched, plan: Plan): boolean {
  const points = new Set(orNothing(() => [...(helper?.mountPoints() ?? [])]))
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
    { key: string; built: Promise<Launched | void>; expiry: NodeJS.Timeout }
  >()

  build(writes: boolean, plan: Plan, launch: () => Promise<Launched>): void {
    if (this.#waiting.has(writes)) return
    // The command that finds no spare meets the same failure, and reports it.
    const built = launch().then(
      (spare) => (spare.keepAlive(false), spare),
      () => {},
    )
    const expiry = setTimeout(() => this.take(writes), KEEP_MS).unref()
    this.#waiting.set(writes, { key: keyOf(plan), built, expiry })
  }

  /** Gives the spare if it is what `plan` would build now, and otherwise ends it. */
  async take(writes: boolean, plan?: Plan): Promise<Launched | undefined> {
    const waiting = this.#waiting.get(writes)
    this.#waiting.delete(writes)
    clearTimeout(waiting?.expiry)
    const spare = await waiting?.built
    if (!spare) return undefined
    spare.keepAlive(true)
    if (plan && waiting?.key === keyOf(plan) && isCurrent(spare, plan)) return spare
    spare.kill()
    return void (await spare.exited)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#waiting.keys()].map((writes) => this.take(writes)))
  }
}
