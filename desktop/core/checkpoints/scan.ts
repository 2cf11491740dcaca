import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { statOf } from '../base/fs.ts'
import { pacer } from '../base/pace.ts'
import { type Change, type Entry, same, unknownChange } from './entry.ts'
import type { FolderKinds } from './left-out.ts'
import { hasRealParent, type Reader, UNREADABLE } from './reader.ts'
import type { Tree } from './tree.ts'

const MAX_PATHS = 200_000
const LEFT_OUT: Entry = { type: 'unstored', stamp: 'left-out' }

export class TooManyFiles extends Error {}

interface Visit {
  /** The path lies in a folder of build output. */
  inOutput: boolean
  /** Read a file even if its stamp has not changed. */
  reread: boolean
  /** False in a folder that the last scan could not enter: its files are unknown, not new. */
  comparable: boolean
}

/** One pass over the project, which brings the tree up to date and collects the differences. */
export class Scan {
  readonly changes: Change[] = []
  readonly #root: string
  readonly #tree: Tree
  readonly #reader: Reader
  readonly #folders: FolderKinds
  readonly #pace: ReturnType<typeof pacer>
  readonly #seen = new Set<string>()
  readonly #leftOutOutput: string[] = []
  #ownPaths = 0

  constructor(root: string, tree: Tree, reader: Reader, folders: FolderKinds, signal?: AbortSignal) {
    this.#pace = pacer(signal)
    this.#root = root
    this.#tree = tree
    this.#reader = reader
    this.#folders = folders
  }

  /** `missedSince` is when a watch that lost events was last read. Left-out output is then searched for changes. */
  async everything(missedSince?: number): Promise<void> {
    await this.#visitAll('.', this.#list('.') ?? [], true)
    if (missedSince === undefined) return
    const changed = []
    for (const folder of this.#leftOutOutput)
      if (await this.#changedSince(folder, missedSince)) changed.push(folder)
    await this.#recordChangedOutput(changed)
  }

  /** The paths that the watcher reported, with all under them. A left-out output folder counts as one change. */
  async reported(paths: Iterable<string>): Promise<void> {
    const leftOutAbove = async (folder: string): Promise<string | undefined> => {
      if (folder === '.') return undefined
      return (await this.#folders.isLeftOut(folder)) ? folder : leftOutAbove(dirname(folder))
    }
    const followed: string[] = []
    const leftOut = new Set<string>()
    for (const path of paths) {
      const folder = await leftOutAbove(dirname(path))
      if (folder) leftOut.add(folder)
      else followed.push(path)
    }
    await this.named(followed)
    await this.#recordChangedOutput(leftOut)
  }

  async #changedSince(path: string, time: number): Promise<boolean> {
    await this.#pace()
    const stats = statOf(join(this.#root, path))
    if (!stats || stats.ctimeMs >= time) return true
    for (const name of stats.isDirectory() ? (this.#list(path) ?? []) : []) {
      if (await this.#changedSince(join(path, name), time)) return true
    }
    return false
  }

  async #recordChangedOutput(folders: Iterable<string>): Promise<void> {
    for (const folder of folders) {
      const noted = this.changes.some(({ path }) => path === folder)
      if (!noted && (await this.#folders.isOutput(folder)))
        this.changes.push({ ...unknownChange(folder), output: true })
    }
  }

  /** Paths that a tool names, wherever they lie, with all that is under them. */
  async named(paths: string[]): Promise<void> {
    for (const path of paths.toSorted()) {
      const inOutput = await this.#folders.isOutput(dirname(path))
      if (hasRealParent(join(this.#root, path)))
        await this.#visit(path, { inOutput, reread: true, comparable: true })
      else await this.#gone(path)
    }
  }

  async #visit(path: string, { inOutput, reread, comparable }: Visit): Promise<void> {
    if (this.#seen.has(path)) return
    this.#seen.add(path)
    let output = inOutput
    if (!output && ++this.#ownPaths > MAX_PATHS) throw new TooManyFiles()
    const before = this.#tree.get(path)
    let after = this.#reader.read(path, reread ? undefined : before, output)
    let names: string[] | undefined
    if (after?.type === 'folder' && (await this.#folders.isLeftOut(path))) {
      after = LEFT_OUT
      output = await this.#folders.isOutput(path)
      if (output) this.#leftOutOutput.push(path)
    }
    if (after?.type === 'folder') names = this.#list(path)
    if (after?.type === 'folder' && !names) after = UNREADABLE

    this.#tree.set(path, after)
    // A new `node_modules` or `.git` is no change of the turn's.
    const isNewLeftOut = !before && !output && after === LEFT_OUT
    if (comparable && !same(before, after) && !isNewLeftOut)
      this.changes.push({ path, before, after, ...(output && { output }) })
    if (names) await this.#visitAll(path, names, comparable && before?.type !== 'unstored')
    else if (after !== LEFT_OUT && after !== UNREADABLE)
      for (const child of this.#tree.children(path)) await this.#gone(child)
  }

  async #visitAll(folder: string, names: string[], comparable: boolean): Promise<void> {
    const visit = { inOutput: await this.#folders.isOutput(folder), reread: false, comparable }
    const prefix = folder === '.' ? '' : `${folder}/`
    for (const path of new Set([...names.map((name) => prefix + name), ...this.#tree.children(folder)])) {
      await this.#visit(path, visit)
      await this.#pace()
    }
  }

  async #gone(path: string): Promise<void> {
    const before = this.#tree.get(path)
    const output = await this.#folders.isOutput(dirname(path))
    if (before) this.changes.push({ path, before, ...(output && { output }) })
    this.#tree.set(path, undefined)
    for (const child of this.#tree.children(path)) await this.#gone(child)
  }

  #list(folder: string): string[] | undefined {
    try {
      return readdirSync(join(this.#root, folder))
    } catch {
      return undefined
    }
  }
}
