import { join } from 'node:path'
import * as z from 'zod'
import { JsonStore } from '../base/json-store.ts'

/** Which names of `.env` came from a form, and which the user made public. It holds no value. */
const StoredMarks = z.object({
  version: z.literal(1),
  names: z.record(z.string(), z.enum(['secret', 'public'])),
})
export type StoredMarks = z.infer<typeof StoredMarks>

export const markStore = (dataDir: string): JsonStore<StoredMarks> =>
  new JsonStore(join(dataDir, 'env-marks.json'), StoredMarks, { version: 1, names: {} })
