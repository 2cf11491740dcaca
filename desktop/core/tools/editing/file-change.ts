import { basename, dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { isInside } from '../../base/fs.ts'
import { refuseLookalike } from '../../files/lookalike.ts'
import type { Paths, Target } from '../../files/paths.ts'
import { describeSize, MAX_FILE_BYTES, readForChange, writeText } from '../../files/text-file.ts'
import type { FileChange } from '../../permissions/gate.ts'
import { markersIn } from '../../secrets/marker.ts'
import type { RunContext, ToolContext, ToolResult } from '../tool.ts'

/** Text that can be saved as it is. */
export const FileText = z
  .string()
  .refine(
    (text) => !text.includes('\0') && text.isWellFormed(),
    'must be text, with no NUL or lone surrogate',
  )

const occurrences = (text: string, part: string) => text.split(part).length - 1

function addsMarker(before: string, after: string): boolean {
  return [...new Set(markersIn(after))].some(
    (marker) => occurrences(after, marker) > occurrences(before, marker),
  )
}

/** Models often write a `.gitignore` afresh, and the user's next `git add` would then take in the secrets. */
async function keepDotenvIgnored(paths: Paths, folder: string, before: string, after: string): Promise<void> {
  const { default: ignore } = await import('ignore')
  const [was, now] = [ignore().add(before), ignore().add(after)]
  for (const { path, kind } of paths.sensitive) {
    const file = join(paths.folders.root, path)
    if (kind !== 'dotenv' || !isInside(folder, file)) continue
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
  if (before !== null && addsMarker(before, after)) {
    const secrets = scrubber.find(before).map(({ start, end }) => before.slice(start, end))
    if (secrets.some((secret) => occurrences(after, secret) < occurrences(before, secret))) {
      throw new Error(
        `Refused: this would write a [secret …] marker over the real text in ${target.shown}. Use edit_file on the text around the marker, or have the code read the value from the environment.`,
      )
    }
  }
  if (basename(target.real) === '.gitignore') {
    await keepDotenvIgnored(await permissions.paths(), dirname(target.real), before ?? '', after)
  }
  return { path: target.shown, before, after }
}

/** Makes the change that the user saw. */
export async function applyChange(path: string, context: RunContext<'permissions'>): Promise<ToolResult> {
  const { change, permissions, ruling } = context
  if (!change) throw new Error('The gate passed no change to write.')
  const { before, after } = change
  if (before === after) return { text: `${change.path} already has this content.` }
  writeText(await permissions.reach(path, ruling.verdict), after)
  const note = addsMarker(before ?? '', after)
    ? ' It now holds a [secret …] marker as plain text, not the value.'
    : ''
  return { text: `${before === null ? 'Created' : 'Changed'} ${change.path}.${note}` }
}
