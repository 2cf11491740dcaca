import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as z from 'zod'
import type { Host } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import type { Repository } from '../git/layout.ts'
import { namesIn } from './folders.ts'
import { type GitIndexes, markSkipWorktree } from './git-index.ts'
import { gitInvocation } from './git/run-git.ts'
import { isAbandoned, ownedName } from './owner.ts'
import type { Mask } from './view/masks.ts'

const Journal = z.object({
  version: z.literal(1),
  top: z.string(),
  gitDir: z.string(),
  paths: z.array(z.string()),
})
type Journal = z.infer<typeof Journal>

/**
 * Takes the marks off once its input ends, which also happens when Cofre is killed. A git that was killed
 * with the command leaves its lock; that is removed only while no git at all is at work in the repository.
 */
const UNMARK = `
top=$1 index=$2/index lock=$2/index.lock journal=$3 list=$3.paths; shift 3
read -r ended || sleep 0.1
busy() {
  [ -d /proc/self ] || return 0
  for p in /proc/[0-9]*; do
    [ "$p/cwd" -ef "$top" ] && read -r name < "$p/comm" && [ "$name" = git ] && return 0
  done
  return 1
}
for attempt in 1 2 3 4 5 6 7 8 9 10; do
  if [ ! -s "$list" ] || [ ! -e "$index" ] || xargs -0 "$@" --literal-pathspecs ls-files -z -- < "$list" |
    "$@" update-index --no-skip-worktree -z --stdin
  then exec rm -f "$journal" "$list"; fi
  sleep 0.2
  [ $attempt -lt 2 ] || busy || rm -f "$lock"
done
exit 1`

/**
 * Marks tracked, masked files skip-worktree while commands run. Each command keeps a journal of the marks
 * that it relies on: a mark in no journal is the user's own, and the last command to need one removes it.
 */
export class GitMarks {
  readonly #host: Host
  readonly #indexes: GitIndexes
  readonly #folder: string
  /** Journals of this process whose marks could not be removed at the time. */
  readonly #left = new Set<string>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(host: Host, indexes: GitIndexes, folder: string) {
    this.#host = host
    this.#indexes = indexes
    this.#folder = folder
  }

  /** Gives the way to let go of the marks, which tells whether it could. */
  hold(repository: Repository, masks: Mask[]): Promise<() => Promise<boolean>> {
    return this.#inTurn(async () => {
      const tracked = await this.#indexes.tracked(repository, masks, 'work')
      const { unmarked, marked } = tracked
      const ours = this.#held(repository.top, this.#names())
      const paths = [...unmarked, ...marked.filter((path) => ours.has(path))]
      if (!paths.length) return async () => true
      const name = `${ownedName()}.json`
      const { top, gitDir } = repository
      const release = await this.#arm(
        name,
        this.#store(name).update(() => ({ version: 1, top, gitDir, paths })),
      )
      const swapBack = await this.#indexes.swapInMarks(repository, tracked).catch(() => undefined)
      const mark = () => markSkipWorktree(this.#host, top, unmarked, { write: true })
      // An editor's `git status` holds the index for a moment now and then. If it stays locked the command
      // runs all the same: git will show the masks as changes, but still refuses to add them.
      const marking =
        unmarked.length && !swapBack ? mark().then((done) => done || sleep(300).then(mark)) : true
      if (!(await marking)) {
        await release(paths)
        return async () => true
      }
      return () =>
        this.#inTurn(() => {
          // Another command may have come to rely on these marks.
          const alone = this.#names().every((other) => other === name)
          return release(alone && swapBack?.() ? unmarked : [])
        })
    })
  }

  /** Removes the marks that outlived their command, as after a power cut. */
  recover(): Promise<void> {
    return this.#inTurn(async () => {
      for (const name of this.#names().filter((each) => this.#isOver(each))) {
        const release = await this.#arm(name, this.#store(name).read())
        await release()
      }
    })
  }

  async #arm(
    name: string,
    { top, gitDir, paths }: Journal,
  ): Promise<(except?: string[]) => Promise<boolean>> {
    const journal = join(this.#folder, name)
    const list = (wanted: string[]) =>
      writeFileSync(`${journal}.paths`, wanted.map((path) => `${path}\0`).join(''))
    const git = top ? await gitInvocation(this.#host, top) : undefined
    if (!git) return async () => (rmSync(journal, { force: true }), true)
    list(paths)
    const child = spawn(
      '/bin/sh',
      ['-c', UNMARK, 'cofre-unmark', top, gitDir, journal, git.file, ...git.args],
      {
        cwd: this.#folder,
        env: git.env,
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      },
    )
    child.stdin.on('error', () => {})
    const exited = once(child, 'exit').then(
      ([code]) => code === 0,
      () => false,
    )
    return async (except = []) => {
      const others = this.#names().filter((other) => other !== name && !this.#isOver(other))
      const kept = new Set([...this.#held(top, others), ...except])
      list(paths.filter((path) => !kept.has(path)))
      child.stdin.end('\n')
      const done = await exited
      if (!done) this.#left.add(name)
      return done
    }
  }

  #isOver(name: string): boolean {
    return this.#left.has(name) || isAbandoned(name)
  }

  #names(): string[] {
    return namesIn(this.#folder).filter((name) => name.endsWith('.json'))
  }

  #store(name: string): JsonStore<Journal> {
    return new JsonStore(join(this.#folder, name), Journal, { version: 1, top: '', gitDir: '', paths: [] })
  }

  #held(top: string, names: string[]): Set<string> {
    const journals = names.map((name) => this.#store(name).read())
    return new Set(journals.flatMap((journal) => (journal.top === top ? journal.paths : [])))
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const next = this.#queue.then(() => work())
    this.#queue = next.catch(() => {})
    return next
  }
}
