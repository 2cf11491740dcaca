import * as z from 'zod'
import { JsonStore } from '../base/json-store.ts'
import type { SensitiveFile } from './file-index.ts'

const Stamps = z.object({ version: z.literal(1), stamps: z.record(z.string(), z.string()) })

const isListed = (
  { path, stamp, kind, byContent, target, aliasOf }: SensitiveFile,
  stamps: Record<string, string>,
) => stamps[path] === stamp || (path in stamps && kind === 'source' && !byContent && !target && !aliasOf)

/**
 * Generated files that only look sensitive, because a command made them from what it could see: a package's
 * own `.env`, or a build's copy of a stand-in. Covers on these would make the next install or build fail.
 */
export class BuildOutput {
  readonly #store: JsonStore<z.infer<typeof Stamps>>

  constructor(path: string) {
    this.#store = new JsonStore(path, Stamps, { version: 1, stamps: {} })
  }

  /** The rest of the files. One that has changed since is among them, but for source that was compiled again. */
  without(files: readonly SensitiveFile[]): SensitiveFile[] {
    const { stamps } = this.#store.read()
    return files.filter((file) => !isListed(file, stamps))
  }

  /** Adds these, and forgets those that are no longer among `all`. */
  add(files: SensitiveFile[], all: readonly SensitiveFile[]): void {
    if (!files.length) return
    this.#store.update(({ version, stamps }) => {
      const kept = [...all.filter((file) => isListed(file, stamps)), ...files]
      return { version, stamps: Object.fromEntries(kept.map(({ path, stamp }) => [path, stamp])) }
    })
  }
}
