import * as z from 'zod'
import { JsonStore } from '../../base/json-store.ts'
import type { SensitiveFile } from '../../files/file-index.ts'

const Stamps = z.object({ version: z.literal(1), stamps: z.record(z.string(), z.string()) })

/**
 * Generated files that only look sensitive, because a command made them from what it could see: a package's
 * own `.env`, or a build's copy of a stand-in. Masks on these would make the next install or build fail.
 */
export class Harmless {
  readonly #store: JsonStore<z.infer<typeof Stamps>>

  constructor(path: string) {
    this.#store = new JsonStore(path, Stamps, { version: 1, stamps: {} })
  }

  /** The rest of the files. One that has changed since is among them. */
  without(files: readonly SensitiveFile[]): SensitiveFile[] {
    const { stamps } = this.#store.read()
    return files.filter(({ path, stamp }) => stamps[path] !== stamp)
  }

  /** Adds these, and forgets those that are no longer among `all`. */
  add(files: SensitiveFile[], all: readonly SensitiveFile[]): void {
    if (!files.length) return
    this.#store.update(({ version, stamps }) => {
      const kept = [...all.filter(({ path, stamp }) => stamps[path] === stamp), ...files]
      return { version, stamps: Object.fromEntries(kept.map(({ path, stamp }) => [path, stamp])) }
    })
  }
}
