import { relative } from 'node:path'
import type { Host } from '../base/host.ts'

/** Asks git which files differ from its index, and again only once the index or one of them has changed. */
export class ChangedFiles {
  readonly #host: Host
  readonly #known = new Map<string, { state: string; changed: string[] }>()

  constructor(host: Host) {
    this.#host = host
  }

  /** `stamps` has those of the files, by absolute path. */
  async among(top: string, indexStamp: string | undefined, stamps: Map<string, string>): Promise<string[]> {
    if (!stamps.size) return []
    const state = JSON.stringify([indexStamp, ...stamps])
    const known = this.#known.get(top)
    if (known?.state === state) return known.changed
    const paths = [...stamps.keys()]
    const diff = ['--literal-pathspecs', 'diff', '--name-only', '-z', '--']
    const { stdout } = await this.#host.git(top, [...diff, ...paths.map((path) => relative(top, path))])
    const listed = new Set(String(stdout).split('\0'))
    const changed = paths.filter((path) => listed.has(relative(top, path)))
    this.#known.set(top, { state, changed })
    return changed
  }
}
