import type { Localized } from '../../../shared-schema/text.ts'
import type { Host, Place } from '../base/host.ts'
import type { JsonStore } from '../base/json-store.ts'
import type { FileIndex } from '../files/file-index.ts'
import { hardLinksOfEnv } from './dotenv/env-file.ts'
import { writeEnvVars, type EnvWrite, type Quiesce } from './dotenv/write-env-vars.ts'
import { changeMarks, type MarkChanges, type StoredMarks } from './marks.ts'
import type { Scrubber } from './scrubber.ts'
import type { Learner } from './sources/learner.ts'
import { secretsInValue } from './values/secrets-in.ts'

export interface EditorParts {
  host: Host
  place: Place
  files: FileIndex
  marks: JsonStore<StoredMarks>
  learner: Learner
  scrubber: Scrubber
  quiesce: Quiesce
}

type Change = Omit<EnvWrite, 'hardLinks' | 'beforeReplace' | 'afterReplace'> & {
  marks: MarkChanges
  afterReplace?(): void
}

/** Writes values together with their marks. The scrubber learns the secret ones first. */
export async function applyChange(
  parts: EditorParts,
  { marks, afterReplace, ...change }: Change,
): Promise<Localized[]> {
  const { host, place, files, learner, quiesce, marks: store } = parts
  const { file, values } = change
  const secret = Object.keys(marks).filter((name) => marks[name] === 'secret')
  for (const name of secret) learner.learn(secretsInValue(name, values[name] ?? '', 'typed'))
  const advice = await writeEnvVars(host, place.root, quiesce, {
    ...change,
    hardLinks: await hardLinksOfEnv(place.root, file, files),
    // Should the save break off, no value is left less protected than it was.
    beforeReplace: () => changeMarks(store, file, Object.fromEntries(secret.map((name) => [name, 'secret']))),
    afterReplace() {
      changeMarks(store, file, marks)
      afterReplace?.()
    },
  })
  announceChange(parts)
  return advice
}

export const announceChange = ({ host, place }: EditorParts): void =>
  host.events.emit({ type: 'changed', topic: 'env', projectId: place.id })
