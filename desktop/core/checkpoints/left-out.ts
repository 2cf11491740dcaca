import { basename, dirname, join } from 'node:path'
import type { Host } from '../base/host.ts'
import { zoneOf, zoneOfFile } from '../files/generated-folders.ts'
import { walk } from '../files/walk.ts'

/** Past these, a `vendor` or `target` would use up the time and room meant for the project's own files. */
const MAX_FILES = { tracked: 5000, untracked: 2000 }

/** How many files git tracks under each folder that lies in, or on the way to, build output. */
export async function countTracked(host: Host, root: string): Promise<Map<string, number>> {
  const counts = new Map<string, number>()
  const { stdout } = await host.git(root, ['ls-files', '-z'])
  for (const file of stdout.toString().split('\0')) {
    if (zoneOfFile(file) !== 'output') continue
    for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
      counts.set(folder, (counts.get(folder) ?? 0) + 1)
  }
  return counts
}

/** Tells, for one scan, which folders hold build output and which are not entered. */
export class FolderKinds {
  readonly #root: string
  readonly #dataFolder: string
  readonly #tracked: () => Promise<Map<string, number>>
  readonly #tooLarge = new Map<string, boolean>()

  constructor(root: string, dataFolder: string, tracked: () => Promise<Map<string, number>>) {
    this.#root = root
    this.#dataFolder = dataFolder
    this.#tracked = tracked
  }

  /** A `build` or `vendor` that git tracks is source. Any other may still hold files of the user's. */
  async isOutput(folder: string): Promise<boolean> {
    if (zoneOfFile(`${folder}/-`) !== 'output') return false
    const count = (await this.#tracked()).get(folder)
    return !count || count > MAX_FILES.tracked
  }

  async isLeftOut(folder: string): Promise<boolean> {
    if (['.git', '.cofre'].includes(basename(folder)) || join(this.#root, folder) === this.#dataFolder)
      return true
    if (zoneOf('own', folder) === 'dependencies') return true
    return (
      (await this.isOutput(folder)) && !(await this.isOutput(dirname(folder))) && this.#isTooLarge(folder)
    )
  }

  #isTooLarge(folder: string): boolean {
    if (!this.#tooLarge.has(folder)) {
      try {
        this.#tooLarge.set(folder, !walk(join(this.#root, folder)).drop(MAX_FILES.untracked).next().done)
      } catch {
        // It is gone, or cannot be read: the scan finds out which.
        this.#tooLarge.set(folder, false)
      }
    }
    return this.#tooLarge.get(folder) ?? false
  }
}
