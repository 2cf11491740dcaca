import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { statOf } from '../base/fs.ts'
import type { GitOptions, Host } from '../base/host.ts'
import { stampOf } from '../files/folder.ts'
import type { Repository } from '../git/layout.ts'
import { runGit } from './git/run-git.ts'
import { type IndexFile, readIndex, swapIndex } from './index-file.ts'
import { ownedName } from './owner.ts'
import type { Scratch } from './scratch.ts'
import type { Mask } from './view/masks.ts'

/** The masked files that a repository tracks, relative to its top. */
export interface Tracked {
  unmarked: string[]
  /** Already skip-worktree. */
  marked: string[]
  modified: string[]
  /** The index that this is true of, where there is something to mark. */
  index?: IndexFile
  /** A copy of the index with all but the modified source marked, once one was needed. */
  copy?: Promise<string | undefined>
}

/** How long a replaced copy is kept for a command that was about to mount it. */
const COPY_MS = 60_000

/** Tells whether it could. */
export async function markSkipWorktree(host: Host, top: string, paths: string[], options: GitOptions) {
  const args = [
    ...(options.index ? ['-c', 'core.splitIndex=false'] : []),
    'update-index',
    '--skip-worktree',
    '-z',
    '--stdin',
  ]
  return (await runGit(host, top, args, { ...options, input: `${paths.join('\0')}\0` })).exitCode === 0
}

/** What git said of some masks, and the state of them and of the index that it holds for. */
interface Answer {
  masks: string
  stamp: string
  tracked: Tracked
}

/** Asks git about masked files, and again only once they or the index's content have changed. */
export class GitIndexes {
  readonly #host: Host
  readonly #scratch: Scratch
  readonly #known = new Map<string, Answer>()

  constructor(host: Host, scratch: Scratch) {
    this.#host = host
    this.#scratch = scratch
  }

  /** `purpose` keeps apart the answers for different sets of masks. */
  async tracked({ top, gitDir }: Repository, masks: Mask[], purpose: string): Promise<Tracked> {
    const stats = statOf(join(gitDir, 'index'))
    const tracked: Tracked = { unmarked: [], marked: [], modified: [] }
    if (!stats || !masks.length) return tracked
    const state = {
      masks: masks.map(({ path, file }) => path + file.stamp).join('\0'),
      stamp: stampOf(stats),
    }
    const known = this.#known.get(purpose + top)
    if (known?.masks === state.masks && known.stamp === state.stamp) return known.tracked
    const index = readIndex(gitDir)
    // Marking and unmarking leave the same bytes in a new file.
    if (known?.masks === state.masks && index && known.tracked.index?.bytes.equals(index.bytes)) {
      known.stamp = state.stamp
      return known.tracked
    }
    const discard = (copy?: string) =>
      copy && setTimeout(() => rmSync(copy, { force: true }), COPY_MS).unref()
    known?.tracked.copy?.then(discard, () => {})
    const paths = new Set(masks.map(({ path }) => relative(top, path)))
    // Git matches each entry against each name, so past a few it is quicker to list them all.
    const names = paths.size > 100 ? [] : [...paths]
    const changes = purpose === 'look' || purpose === 'checkout' ? ['-m'] : []
    const args = ['--literal-pathspecs', 'ls-files', '-z', '-t', '-c', ...changes, '--', ...names]
    const { exitCode, stdout } = await runGit(this.#host, top, args)
    const lists: Record<string, string[]> = { H: tracked.unmarked, S: tracked.marked, C: tracked.modified }
    for (const line of stdout.toString().split('\0')) {
      if (paths.has(line.slice(2))) lists[line.charAt(0)]?.push(line.slice(2))
    }
    if (tracked.unmarked.length) tracked.index = index
    if (exitCode === 0) this.#known.set(purpose + top, { ...state, tracked })
    return tracked
  }

  /** The path of a copy of the index with these marks. The user's own is not touched. */
  markedCopy({ top }: Repository, tracked: Tracked, paths: string[]): Promise<string | undefined> {
    const make = async ({ bytes, modified }: IndexFile) => {
      const index = join(this.#scratch.folder('indexes'), ownedName())
      writeFileSync(index, bytes)
      utimesSync(index, modified, modified)
      return (await markSkipWorktree(this.#host, top, paths, { index })) ? index : undefined
    }
    return (tracked.copy ??= tracked.index ? make(tracked.index) : Promise.resolve(undefined))
  }

  /**
   * Marks the user's index by putting the marked copy in its place, and gives the way back, which works if
   * the index is still that copy. So commands that leave the index alone cost no git call.
   */
  async swapInMarks(repository: Repository, tracked: Tracked): Promise<(() => boolean) | undefined> {
    const copy = await this.markedCopy(repository, tracked, tracked.unmarked)
    if (!copy || !tracked.index) return undefined
    const [plain, marked] = [tracked.index.bytes, readFileSync(copy)]
    if (!swapIndex(repository.gitDir, plain, marked)) return undefined
    return () => swapIndex(repository.gitDir, marked, plain)
  }
}
