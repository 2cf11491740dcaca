import { basename } from 'node:path'
import { foldersBetween } from '../../base/folders.ts'
import { isInside, statOf } from '../../base/fs.ts'
import type { Scratch } from '../../base/scratch.ts'
import { stampAt } from '../../files/folder.ts'
import type { Mount } from '../plan.ts'
import type { Prepared } from '../prepare.ts'
import type { MountHelper } from '../process/mount-helper.ts'
import { mayWrite } from '../request.ts'
import { coversOf } from './covers.ts'
import type { Mask } from './masks.ts'

const inodeOf = (stamp: string) => stamp.split(':', 1)[0]

/** The covers of one running sandbox. A file that is replaced from outside loses its own, and a new one has none. */
export class LiveCovers {
  /** Git's files that are mounted over, such as its settings. The index of sealed files does not watch them. */
  readonly gitFiles: Mount[]
  readonly #prepared: Prepared
  readonly #scratch: Scratch
  readonly #helper: MountHelper | undefined
  readonly #laid = new Map<string, { source?: string; stamp: string }>()
  readonly #folders: Mount[]

  constructor(prepared: Prepared, scratch: Scratch, helper: MountHelper | undefined) {
    this.#prepared = prepared
    this.#scratch = scratch
    this.#helper = helper
    const stamps = new Map(prepared.masks.map(({ path, file }) => [path, file.stamp]))
    this.#folders = prepared.covers.filter(({ path }) => !stamps.has(path))
    this.gitFiles = prepared.git.mounts.filter(
      ({ path }) => (helper || basename(path).startsWith('config')) && statOf(path)?.isFile(),
    )
    for (const { path, source } of [...prepared.covers, ...this.gitFiles]) {
      this.#laid.set(path, { source, stamp: stamps.get(path) ?? prepared.gitStamps.get(path) ?? '' })
    }
  }

  get gitFilesChanged(): boolean {
    return this.gitFiles.some(({ path }) => stampAt(path) !== this.#laid.get(path)?.stamp)
  }

  /** The mounts that these masks need and the sandbox lacks. With no helper, only those that hide something. */
  missing(masks: Mask[]): Mount[] {
    const points = this.#helper?.mountPoints()
    // A folder is covered whole only before the command starts, since a cover misses a process whose working folder is inside.
    const folders = this.#folders.filter(({ path }) => points?.has(path) ?? true)
    const byGit = new Set(this.gitFiles.map(({ path }) => path))
    const loose = masks.filter(
      ({ path, as }) =>
        !byGit.has(path) &&
        (isInside(this.#prepared.rules.top, path) || this.#laid.has(path)) &&
        (points || as !== 'read-only') &&
        !folders.some((folder) => isInside(folder.path, path) && (folder.source || as === 'read-only')),
    )
    const stamps = new Map(loose.map(({ path, file }) => [path, file.stamp]))
    const mounts = [...coversOf(loose, this.#prepared.rules, this.#scratch), ...this.gitFiles]
    return mounts.filter(({ path, source }) => {
      const [laid, stamp] = [this.#laid.get(path), stamps.get(path) ?? stampAt(path)]
      if (!laid || laid.source !== source) return true
      const inPlace = points
        ? points.has(path) && inodeOf(laid.stamp) === inodeOf(stamp)
        : laid.stamp === stamp
      if (inPlace || !stamp) laid.stamp = stamp
      return !inPlace && stamp !== ''
    })
  }

  async lay(mounts: Mount[]): Promise<void> {
    const { top, access } = this.#prepared.rules
    for (const { path, source } of mounts) this.#laid.set(path, { source, stamp: stampAt(path) })
    const above = mayWrite(access) ? mounts.flatMap(({ path }) => foldersBetween(top, path)) : []
    await this.#helper?.mount(mounts, [...new Set(above)])
  }
}
