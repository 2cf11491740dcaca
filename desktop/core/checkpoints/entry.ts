import * as z from 'zod'

/** What a path holds at one moment. `stamp` changes whenever a file is written or replaced. */
export const Entry = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('file'),
    hash: z.hash('sha256'),
    mode: z.int(),
    stamp: z.string(),
    /** Read so soon after a write that a second one could leave the same stamp. */
    fresh: z.boolean().optional(),
  }),
  z.object({ type: z.literal('link'), target: z.string(), stamp: z.string() }),
  z.object({ type: z.literal('folder'), mode: z.int() }),
  /** Sealed, too large, unreadable or left out: a change to it is noticed, and cannot be undone. */
  z.object({ type: z.literal('unstored'), stamp: z.string() }),
])
export type Entry = z.infer<typeof Entry>

/** A missing `before` or `after` means that nothing was there. */
export const Change = z.object({
  path: z.string(),
  before: Entry.optional(),
  after: Entry.optional(),
  /** It may not be the agent's, or undoing it may lose the only copy of something: the user decides. */
  unsure: z.boolean().optional(),
  /** Made while a command ran. An edit that the user saved during the command looks the same. */
  byCommand: z.boolean().optional(),
  /** It is in a folder of build output that git does not track. */
  output: z.boolean().optional(),
})
/** `shared`, which is never stored, says that another session has the same change on its record. */
export type Change = z.infer<typeof Change> & { shared?: boolean }

/** A change with no copy of either side: it can be reported, but not undone. */
export const unknownChange = (path: string): Change => ({
  path,
  before: { type: 'unstored', stamp: 'before' },
  after: { type: 'unstored', stamp: `after ${Date.now()}` },
})

/** New build output. It replaced nothing of the user's, so a rewind leaves it. */
export const isNewOutput = ({ output, before }: Change): boolean => Boolean(output) && !before

export function same(a: Entry | undefined, b: Entry | undefined): boolean {
  if (!a || !b) return a === b
  if (a.type === 'folder' || b.type === 'folder')
    return a.type === 'folder' && b.type === 'folder' && a.mode === b.mode
  if (a.type === 'file' && b.type === 'file') return a.hash === b.hash && a.mode === b.mode
  if (a.type === 'link' && b.type === 'link') return a.target === b.target
  return a.stamp === b.stamp
}

/** Each path's net change, in path order. One that someone else changed along the way is `unsure`. */
export function netChanges(changes: Change[]): Change[] {
  return [...Map.groupBy(changes, ({ path }) => path)]
    .map(([path, steps]) => ({
      path,
      before: steps[0]?.before,
      after: steps.at(-1)?.after,
      byCommand: steps.some((step) => step.byCommand),
      // What a file tool made is source, wherever it lies.
      output: steps[0]?.output && steps[0].byCommand,
      shared: steps.some((step) => step.shared),
      unsure: steps.some((step, at) => step.unsure || (at > 0 && !same(steps[at - 1]?.after, step.before))),
    }))
    .filter(({ before, after }) => !same(before, after))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
}
