import { join } from 'node:path'
import * as z from 'zod'
import { Mark } from '../../../shared-schema/credentials.ts'
import { JsonStore } from '../base/json-store.ts'

const NameMarks = z.record(z.string(), Mark)

/** Which names were saved as secrets, and which the user made public. It holds no value. */
const StoredMarks = z.object({
  version: z.literal(1),
  /** Those of `.env`. */
  names: NameMarks,
  /** Those of other dotenv files, by path. */
  files: z.record(z.string(), NameMarks).optional(),
})
export type StoredMarks = z.infer<typeof StoredMarks>

/** Null takes a name's mark away. */
export type MarkChanges = Record<string, Mark | null>

export const markStore = (dataDir: string): JsonStore<StoredMarks> =>
  new JsonStore(join(dataDir, 'env-marks.json'), StoredMarks, { version: 1, names: {} })

const marksIn = ({ names, files }: StoredMarks, path: string) =>
  path === '.env' ? names : (files?.[path] ?? {})

/** A mark holds in its own file. A secret of `.env` is also secret in any file where its name has no mark. */
export function markOf(stored: StoredMarks, path: string, name: string): Mark | undefined {
  const own = marksIn(stored, path)
  if (Object.hasOwn(own, name)) return own[name]
  return stored.names[name] === 'secret' ? 'secret' : undefined
}

export function changeMarks(store: JsonStore<StoredMarks>, path: string, changes: MarkChanges): void {
  const before = marksIn(store.read(), path)
  if (Object.entries(changes).every(([name, mark]) => (before[name] ?? null) === mark)) return
  store.update((stored) => {
    const kept = Object.entries({ ...marksIn(stored, path), ...changes }).flatMap(([name, mark]) =>
      mark ? [[name, mark] as const] : [],
    )
    const names = Object.fromEntries(kept)
    return path === '.env' ? { ...stored, names } : { ...stored, files: { ...stored.files, [path]: names } }
  })
}
