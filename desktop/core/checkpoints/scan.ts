import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Change, type Entry, same } from './entry.ts'
import type { LeftOut } from './left-out.ts'
import { pacer } from './pace.ts'
import { directlyReached, type Reader, UNREADABLE } from './reader.ts'
import type { Tree } from './tree.ts'

const MAX_PATHS = 200_000
const LEFT_OUT: Entry = { type: 'unstored', stamp: 'left-out' }

export class TooManyFiles extends Error {}

/** One look at the project, which brings the tree up to date and collects the differences. */
export class Scan {
  readonly changes: Change[] = []
  readonly #root: string
  readonly #tree: Tree
  readonly #reader: Reader
  readonly #leftOut: LeftOut
  readonly #pace = pacer()
  readonly #seen = new Set<string>()

  constructor(root: string, tree: Tree, reader: Reader, leftOut: LeftOut) {
    this.#root = root
    this.#tree = tree
    this.#reader = reader
    this.#leftOut = leftOut
  }

  everything(): Promise<void> {
    return this.#visitAll('.', this.#list('.') ?? [], true)
  }

  /** Paths that may have changed, with all that is under them, unless they lie in a left-out folder. */
  async suspects(paths: Iterable<string>): Promise<void> {
    const hidden = async (folder: string): Promise<boolean> =>
      folder !== '.' && ((await this.#leftOut(folder)) || hidden(dirname(folder)))
    const shown: string[] = []
    for (const path of paths) if (!(await hidden(dirname(path)))) shown.push(path)
    await this.named(shown)
  }

  /** Paths that a tool names, wherever they lie, with all that is under them. */
  async named(paths: string[]): Promise<void> {
    for (const path of paths.toSorted()) {
      if (directlyReached(join(this.#root, path))) await this.#visit(path, { reread: true, comparable: true })
      else this.#gone(path)
    }
  }

  /** `comparable` is false in a folder that could not be looked into before: its files are not new. */
  async #visit(
    path: string,
    { reread, comparable }: { reread: boolean; comparable: boolean },
  ): Promise<void> {
    if (this.#seen.has(path)) return
    if (this.#seen.add(path).size > MAX_PATHS) throw new TooManyFiles()
    const before = this.#tree.get(path)
    let after = this.#reader.read(path, reread ? undefined : before)
    let names: string[] | undefined
    if (after?.type === 'folder' && (await this.#leftOut(path))) after = LEFT_OUT
    if (after?.type === 'folder') names = this.#list(path)
    if (after?.type === 'folder' && !names) after = UNREADABLE

    this.#tree.set(path, after)
    if (comparable && !same(before, after) && (before || after !== LEFT_OUT))
      this.changes.push({ path, before, after })
    if (names) await this.#visitAll(path, names, comparable && before?.type !== 'unstored')
    else if (after !== LEFT_OUT && after !== UNREADABLE)
      for (const child of this.#tree.children(path)) this.#gone(child)
  }

  async #visitAll(folder: string, names: string[], comparable: boolean): Promise<void> {
    for (const path of new Set([
      ...names.map((name) => join(folder, name)),
      ...this.#tree.children(folder),
    ])) {
      await this.#visit(path, { reread: false, comparable })
      await this.#pace()
    }
  }

  #gone(path: string): void {
    const before = this.#tree.get(path)
    if (before) this.changes.push({ path, before })
    this.#tree.set(path, undefined)
    for (const child of this.#tree.children(path)) this.#gone(child)
  }

  #list(folder: string): string[] | undefined {
    try {
      return readdirSync(join(this.#root, folder))
    } catch {
      return undefined
    }
  }
}
