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
   * A command's record holds all that changed while it ran. This drops what another session's file tool wrote,
   * and marks as `shared` what is on the record of another session's command too.
   */
  reconcile(changes: Change[]): Change[] {
    return changes.flatMap((change) => {
      const twins = this.#of(change.path).filter((other) =>
        change.after
          ? sameWrite(change.after, other.after)
          : !other.after && sameWrite(change.before, other.before),
      )
      if (!change.byCommand || !twins.length) return change
      const byTheirFileTool = twins.some((other) => !other.byCommand && same(other.before, change.before))
      return byTheirFileTool ? [] : { ...change, unsure: true, shared: true }
    })
  }

  /** Whether another session changed the file after one of these changes, or wrote what it holds `now`. */
  changedSince(changes: Change[], now: Entry | undefined): boolean {
    return changes.some(({ path, after }) =>
      this.#of(path).some((other) => sameWrite(other.before, after) || sameWrite(other.after, now)),
    )
  }

  #of(path: string): Change[] {
    return this.#byPath.get(path) ?? []
  }
}
