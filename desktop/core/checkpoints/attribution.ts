import type { Change } from './entry.ts'
import { covers, isOutside } from './scope.ts'
import type { Pending } from './store.ts'

/** Gives each change to the running tool that made it. With no tool running, it is the user's. */
export function attribute(changes: Change[], running: Pending[]): Map<Pending, Change[]> {
  const owned = new Map(running.map((tool): [Pending, Change[]] => [tool, []]))
  const commands = running.filter(({ scope }) => scope === 'all')
  // A new file may have been moved from a place with no stored copy. Undoing it would then delete the only one.
  const mayBeMovedIn =
    changes.some(({ before, after }) => before?.type === 'unstored' && !after) ||
    running.some(({ scope }) => scope !== 'all' && scope.some(isOutside))
  for (const change of changes) {
    const naming = running.filter(({ scope }) => scope !== 'all' && covers(scope, change.path))
    const owners = naming.length > 0 ? naming : commands
    const unsure = change.unsure || owners.length > 1 || (mayBeMovedIn && !change.before)
    const marked = { ...change, ...(unsure && { unsure }), ...(owners === commands && { byCommand: true }) }
    for (const owner of owners) owned.get(owner)?.push(marked)
  }
  return owned
}
