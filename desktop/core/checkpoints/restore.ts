import { randomUUID } from 'node:crypto'
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import type { Restored } from '../../../shared-schema/checkpoints.ts'
import { hasCode } from '../base/errors.ts'
import { pacer } from '../base/pace.ts'
import { type Change, type Entry, isNewOutput, netChanges, same } from './entry.ts'
import type { OtherSessions } from './other-sessions.ts'
import { hasRealParent } from './reader.ts'
import type { Recorder } from './recorder.ts'
import { isOutside } from './scope.ts'
import type { Store } from './store.ts'

/** A path to take from what it holds `now` back to `before`. */
type Step = Change & { now: Entry | undefined }

/** Folders come and go with their files, so the user is not told or asked about them. */
const onlyFolders = ({ before, now }: Step) =>
  [before, now].every((entry) => !entry || entry.type === 'folder')

/** Makes the folders on the way to `path`, and throws rather than go through a link. */
function makeParents(path: string): void {
  if (hasRealParent(path)) return
  makeParents(dirname(path))
  mkdirSync(dirname(path))
}

function remove(path: string, now: Entry): void {
  if (!hasRealParent(path)) throw new Error('A link is in the way.')
  if (now.type === 'folder') rmdirSync(path)
  else rmSync(path)
}

/** A new file is renamed into place, so nothing is ever written through a link, hard or symbolic. */
function put(path: string, entry: Entry, store: Store): void {
  makeParents(path)
  if (entry.type === 'folder') {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(path)
    return chmodSync(path, entry.mode)
  }
  const draft = join(dirname(path), `.cofre-undo-${randomUUID()}`)
  try {
    if (entry.type === 'link') symlinkSync(entry.target, draft)
    if (entry.type === 'file') {
      const bytes = store.contents.get(entry.hash)
      if (!bytes) throw new Error('The stored copy is gone.')
      writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600 })
      chmodSync(draft, entry.mode)
    }
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** Carries the steps out, and returns those that failed. */
async function apply(root: string, steps: Step[], store: Store): Promise<Set<Step>> {
  const pace = pacer()
  const failed = new Set<Step>()
  const attempt = (step: Step, action: (path: string) => void) => {
    try {
      action(join(root, step.path))
    } catch (error) {
      // A new folder stays if the user, or a build, has put something in it.
      if (!(onlyFolders(step) && hasCode(error, 'ENOTEMPTY'))) failed.add(step)
    }
    return pace()
  }
  for (const step of steps.toReversed()) {
    const { before, now } = step
    const inTheWay = !before || (before.type === 'folder') !== (now?.type === 'folder')
    if (now && inTheWay) await attempt(step, (path) => remove(path, now))
  }
  for (const step of steps) {
    const { before } = step
    if (before && !failed.has(step)) await attempt(step, (path) => put(path, before, store))
  }
  return failed
}

/** The net changes to undo. A folder that is gone stays gone if a file in it is to stay as it is. */
export function toUndo(changes: Change[], keep: string[]): Change[] {
  const kept = new Set<string>()
  for (let path of keep) for (; path !== dirname(path); path = dirname(path)) kept.add(path)
  return netChanges(changes).filter((change) => !isNewOutput(change) && !kept.has(change.path))
}

/** Takes the project back to before these changes. */
export async function restore(
  root: string,
  recorder: Recorder,
  { own, others }: { own: Change[]; others: OtherSessions },
  net: Change[],
  choice?: 'keep' | 'overwrite',
): Promise<Restored> {
  const inProject = (path: string) => path !== '.' && !isOutside(path)
  const scope = net.map(({ path }) => path).filter(inProject)
  const store = await recorder.update(scope)
  const isSealed = await recorder.sweepSecrets(store)

  // Nothing is removed or replaced unless it has a copy: it could be the only one of a moved file.
  const hasCopy = (entry: Entry | undefined) =>
    entry?.type === 'file' ? store.contents.has(entry.hash) : entry?.type !== 'unstored'
  const possible = (step: Step) =>
    inProject(step.path) &&
    hasCopy(step.before) &&
    hasCopy(step.now) &&
    (onlyFolders(step) || !isSealed(step.path))
  const steps = net
    .map((change) => ({ ...change, now: store.tree.get(change.path) }))
    .filter(({ before, now }) => !same(before, now))
  const conflicts = new Set(
    steps.filter(
      (step) => possible(step) && !onlyFolders(step) && (step.unsure || !same(step.now, step.after)),
    ),
  )

  const waiting = conflicts.size > 0 && !choice
  const chosen = waiting
    ? []
    : steps.filter((step) => possible(step) && (choice === 'overwrite' || !conflicts.has(step)))
  const failed = await apply(root, chosen, store)
  await recorder.update(scope, { byRestore: true })
  const paths = (list: Iterable<Step>) => [...list].map(({ path }) => path)
  const ownByPath = Map.groupBy(own, ({ path }) => path)
  const byOthers = [...conflicts].filter(
    ({ path, now, shared }) => shared || others.changedSince(ownByPath.get(path) ?? [], now),
  )
  return {
    restored: paths(chosen.filter((step) => !failed.has(step) && !onlyFolders(step))),
    conflicts: paths(conflicts),
    ...(byOthers.length > 0 && { byOtherSessions: paths(byOthers) }),
    skipped: paths(steps.filter((step) => !possible(step) || failed.has(step))),
  }
}
