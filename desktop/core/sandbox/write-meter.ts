import type { Stats } from 'node:fs'
import { drainEvents } from '../files/folder-watch.ts'
import type { Launched } from './process/launch.ts'
import { holdsForWriting, writtenBelow } from './process/tree.ts'

type Metered = Pick<Launched, 'init' | 'received'>

/** The count lies between two bounds, since output is on its way while it is read. */
interface Sample {
  least: number
  most: number
  at: number
}

/** How far from a file's date its bytes may have been counted. */
export const SLACK_MS = 250

/** Ten minutes' worth, at four a second. */
const MAX_SAMPLES = 2400

/**
 * No event says who made a file. But a sandbox that does not have it open for writing, and around the file's
 * date wrote fewer bytes than the file has, its output aside, did not make it.
 */
export class WriteMeter {
  readonly #process: Metered
  readonly #samples: Sample[]
  #final: number | undefined

  constructor(process: Metered, startedAt: number) {
    this.#process = process
    this.#samples = [{ least: 0, most: 0, at: startedAt }]
  }

  /** How far back the meter can tell. */
  get since(): number {
    return this.#samples[0]?.at ?? Infinity
  }

  async sample(): Promise<void> {
    const [written, at] = [this.#written(), Date.now()]
    const most = written - this.#process.received()
    await drainEvents()
    if (Number.isNaN(written) || this.#final !== undefined) return
    this.#samples.push({ least: written - this.#process.received(), most, at })
    if (this.#samples.length > MAX_SAMPLES) this.#samples.shift()
  }

  /** Takes a last reading before the sandbox is ended, for what is noticed afterwards. */
  stop(): void {
    this.#final ??= this.#total()
  }

  /** True also when there is no telling. With no `file` that the bytes went to, it asks about now. */
  couldHaveWritten(bytes: number, file?: Stats): boolean {
    // Bytes show in the file at once, but are counted only when the write returns. So this comes first.
    const init = this.#process.init()
    if (file && init && holdsForWriting(init, file)) return true
    const date = Math.min(file?.mtimeMs ?? Infinity, Date.now())
    const before = this.#samples.findLast(({ at }) => at < date - SLACK_MS)?.least ?? 0
    const after = this.#samples.find(({ at }) => at > date + SLACK_MS)?.most ?? this.#final ?? this.#total()
    return !(after >= before && after - before < bytes)
  }

  #total(): number {
    return this.#written() - this.#process.received()
  }

  #written(): number {
    const init = this.#process.init()
    return init ? writtenBelow(init) : Number.NaN
  }
}
