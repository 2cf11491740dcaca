import { basename, dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { isInside } from '../../base/fs.ts'
import { refuseLookalike } from '../../files/lookalike.ts'
import type { Paths, Target } from '../../files/paths.ts'
import { describeSize, MAX_FILE_BYTES, readForChange, writeText } from '../../files/text-file.ts'
import type { FileChange } from '../../permissions/gate.ts'
import { markersIn } from '../../secrets/marker.ts'
import { losesSecret } from '../../secrets/mask.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { swapsInFake, uncovers } from '../../secrets/stand-ins/settings-file.ts'
import type { RunContext, ToolContext, ToolResult } from '../tool.ts'
import { newlySealedNotes } from './newly-sealed.ts'
import { addedNotes, holdsNotes } from './notes.ts'

/** Text that can be saved as it is. */
export const FileText = z
  .string()
  .refine(
    (text) => !text.includes('\0') && text.isWellFormed(),
    'must be text, with no NUL or lone surrogate',
  )

function losesLines(before: string, after: string): boolean {
  const kept = Map.groupBy(after.split(/\r?\n/), String)
  return before.split(/\r?\n/).some((line) => line.trim() && kept.get(line)?.pop() === undefined)
}

/** The model has only Cofre's markers for what it was not shown, and often writes them back. */
function refuseNotesOverContent({ path, before, after }: FileChange, scrubber: Scrubber): void {
  if (!before) return
  const added = addedNotes(before, after)
  const note = added.find((text) => !markersIn(text).length)
  if (added.some((text) => markersIn(text).length) && losesSecret(before, after, scrubber.find(before))) {
    throw new Error(
      `Refused: this would write a [secret …] marker over the real text in ${path}. Use edit_file on the text around the marker, or have the code read the value from the environment.`,
    )
  }
  if (note && losesLines(before, after)) {
    throw new Error(
      `Refused: this would write ${note} over the real text in ${path}. That is Cofre's own note on what you were not shown. Use edit_file on a part that you have seen, or a script that changes the file in place.`,
    )
  }
}

/** A secret in a settings file must stay there, and beside its name: parted from that, it would reach commands. */
function keepSettingsSecrets(
  paths: Paths,
  target: Target,
  { before, after }: FileChange,
  scrubber: Scrubber,
): void {
  const file = paths.sensitive.find(({ path }) => join(paths.folders.root, path) === target.real)
  if (file?.class !== 'open' || !before) return
  const path = file.aliasOf ?? file.path
  if (swapsInFake(path, before, after, scrubber)) {
    throw new Error(
      `Refused: this would write a stand-in over the real secret in ${target.shown}. Commands see a fake in its place. Use edit_file on the text around it.`,
    )
  }
  if (!uncovers(path, before, after, scrubber)) return
  throw new Error(
    `Refused: after this change, a secret in ${target.shown} would no longer be recognised as one. Keep each marker beside its name.`,
  )
}

/** Models often write a `.gitignore` afresh, and the user's next `git add` would then take in the secrets. */
async function keepSecretsIgnored(
  paths: Paths,
  folder: string,
  before: string,
  after: string,
): Promise<void> {
  const { default: ignore } = await import('ignore')
  const [was, now] = [ignore().add(before), ignore().add(after)]
  for (const { path, kind, byContent } of paths.sensitive) {
    const file = join(paths.folders.root, path)
    if ((kind !== 'dotenv' && !byContent) || !isInside(folder, file)) continue
    const [old, next] = [was.test(relative(folder, file)), now.test(relative(folder, file))]
    if (old.ignored ? !next.ignored : next.unignored && !old.unignored) {
      throw new Error(`Refused: git would no longer ignore ${path}. Keep a rule that ignores it.`)
    }
  }
}

/** Works out a write. `compute` gets the file's text, or null if there is no file yet. */
export async function planChange(
  path: string,
  { permissions, secrets: { scrubber } }: ToolContext<'permissions' | 'secrets'>,
  compute: (before: string | null, target: Target) => string,
): Promise<FileChange> {
  // The gate has refused what is sealed, and asks about the rest with this change in hand.
  const target = await permissions.reach(path, 'forced')
  if (!target.stats && path.endsWith('/'))
    throw new Error(`${path} names a folder. Give the file's own name.`)
  if (!target.stats) refuseLookalike(target.real)
  const before = target.stats ? readForChange(target) : null
  const after = compute(before, target)
  if (Buffer.byteLength(after) > MAX_FILE_BYTES) {
    throw new Error(`${target.shown} would be too large: the limit is ${describeSize(MAX_FILE_BYTES)}.`)
  }
  const change = { path: target.shown, before, after }
  const paths = await permissions.paths()
  refuseNotesOverContent(change, scrubber)
  keepSettingsSecrets(paths, target, change, scrubber)
  if (basename(target.real) === '.gitignore') {
    await keepSecretsIgnored(paths, dirname(target.real), before ?? '', after)
  }
  return change
}

/** Makes the change that the user saw. */
export async function applyChange(path: string, context: RunContext<'permissions'>): Promise<ToolResult> {
  const { change, permissions, ruling } = context
  if (!change) throw new Error('The gate passed no change to write.')
  const { before, after } = change
  if (before === after) return { text: `${change.path} already has this content.` }
  const { sensitive } = await permissions.paths()
  writeText(await permissions.reach(path, ruling.verdict), after)
  const notes = addedNotes(before ?? '', after)
  const warning = notes.length ? holdsNotes(change.path, notes) : undefined
  if (warning) context.notify(warning)
  const parts = [
    `${before === null ? 'Created' : 'Changed'} ${change.path}.`,
    warning?.en,
    ...newlySealedNotes(sensitive, (await permissions.paths()).sensitive),
  ]
  return { text: parts.filter(Boolean).join(' ') }
}
