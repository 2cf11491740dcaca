import { type Change, type Entry, same } from './entry.ts'

const stampOf = (entry: Entry | undefined) => (entry && entry.type !== 'folder' ? entry.stamp : undefined)

/** A stamp names one write, so two records with the same one saw the same event. */
const sameWrite = (a: Entry | undefined, b: Entry | undefined) =>
  stampOf(a) !== undefined && stampOf(a) === stampOf(b)

/** What the project's other sessions changed, in this process or another. */
export class OtherSessions {
  readonly #byPath: Map<string, Change[]>

  constructor(changes: Change[]) {
    this.#byPath = Map.groupBy(changes, ({ path }) => path)
  }

  /**
   * A command is given all that changed while it ran. This takes away what another session's file tool
   * wrote, and marks what another session's command was given too.
   */
  settle(changes: Change[]): Change[] {
    return changes.flatMap((change) => {
      const twins = this.#of(change.path).filter((other) =>
        change.after
          ? sameWrite(change.after, other.after)
          : !other.after && sameWrite(change.before, other.before),
      )
      if (!change.byCommand || !twins.length) return change
      const theirs = twins.some((other) => !other.byCommand && same(other.before, change.before))
      return theirs ? [] : { ...change, unsure: true, shared: true }
    })
  }

  /** Whether another session went on from one of these changes to a file, or left it as it is `now`. */
  changedSince(changes: Change[], now: Entry | undefined): boolean {
    return changes.some(({ path, after }) =>
      this.#of(path).some((other) => sameWrite(other.before, after) || sameWrite(other.after, now)),
    )
  }

  #of(path: string): Change[] {
    return this.#byPath.get(path) ?? []
  }
}
