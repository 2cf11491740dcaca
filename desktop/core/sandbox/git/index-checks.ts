import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { statOf } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { stampOf } from '../../files/folder.ts'
import { blobId } from '../../git/blobs.ts'
import type { Repository } from '../../git/layout.ts'
import type { Mask } from '../view/masks.ts'

export function indexStamp({ gitDir }: Repository): string | undefined {
  const stats = statOf(join(gitDir, 'index'))
  return stats?.isFile() ? stampOf(stats) : undefined
}

/** Which sealed source files have changed. A command that cannot read them cannot tell, so Cofre asks git. */
export class ChangedSource {
  readonly #host: Host
  readonly #known = new Map<string, { state: string; changed: Mask[] }>()

  constructor(host: Host) {
    this.#host = host
  }

  async among(repository: Repository, masks: Mask[]): Promise<Mask[]> {
    if (!masks.length) return []
    const { top } = repository
    const state = [indexStamp(repository), ...masks.map(({ path, file }) => path + file.stamp)].join('\0')
    const known = this.#known.get(top)
    if (known?.state === state) return known.changed
    const names = masks.map(({ path }) => relative(top, path))
    const { stdout } = await this.#host.git(top, [
      '--literal-pathspecs',
      'diff',
      '--name-only',
      '-z',
      '--',
      ...names,
    ])
    const listed = new Set(String(stdout).split('\0'))
    const changed = masks.filter(({ path }) => listed.has(relative(top, path)))
    this.#known.set(top, { state, changed })
    return changed
  }
}

/** A program with its own git library follows neither the shim nor git's filters, and can stage a stand-in. */
export function stagedStandIns({ top, gitDir }: Repository, masks: Mask[]): string[] {
  const standIns = masks.filter((mask) => mask.as === 'stand-in')
  const index = standIns.length ? readFileSync(join(gitDir, 'index')) : undefined
  return standIns
    .filter(({ text }) => text && index?.includes(blobId(text), 0, 'hex'))
    .map(({ path }) => relative(top, path))
    .map(
      (path) =>
        `The stand-in of ${path}, with fake values, is in git's index. Take it out with git restore --staged, and out of any commit that has it.`,
    )
}
