import { readlinkSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { statOf } from '../../base/fs.ts'
import type { Inventory, SensitiveFile } from '../../files/file-index.ts'
import { committedText, isAsCommitted, isInNewCheckout } from '../committed.ts'
import { compiledAmong } from '../compiled.ts'
import { sweepGit } from '../git-sweep.ts'
import type { Lookout } from '../lookout.ts'
import { changedFiles, isByproduct } from '../newcomers.ts'
import type { Parts } from '../parts.ts'
import type { Prepared } from '../prepare.ts'

const RESTORE = 'The user can find it in Settings → Sandbox.'

/** Taking away a file that git checked out would leave a deletion for the next commit. */
async function isCheckedOut(
  parts: Parts,
  prepared: Prepared,
  now: Inventory,
  file: SensitiveFile,
): Promise<boolean> {
  // A command may have committed its own file before that was moved aside.
  if (parts.movedAside.holds(file.path)) return false
  if (prepared.rules.access === 'git') return (await committedText(parts, file)) !== undefined
  return isInNewCheckout(prepared, now, file) && isAsCommitted(parts, file)
}

function restoreLinks({ movedAside, place }: Parts, { links }: Prepared, lookout: Lookout): string[] {
  return [...links].flatMap(([link, target]) => {
    const stats = statOf(link)
    if (stats?.isSymbolicLink() && readlinkSync(link) === target) return []
    if (!lookout.suspect || lookout.foreign.has(link) || !statOf(dirname(link))) return []
    if (stats) movedAside.take(link)
    symlinkSync(target, link)
    return [`${relative(place.root, link)} is a sealed link, so it was put back as it was.`]
  })
}

/** Undoes what a command that could write must not leave behind. Gives a note on each thing undone. */
export async function sweep(parts: Parts, prepared: Prepared, lookout: Lookout): Promise<string[]> {
  const notes = restoreLinks(parts, prepared, lookout)
  const now = await parts.scope.inventory()
  lookout.catchUp(now)
  const known = new Set(prepared.inventory.files.map(({ path }) => path))
  const byproducts: SensitiveFile[] = []
  const others: SensitiveFile[] = []
  for (const file of changedFiles(prepared, now)) {
    const path = join(parts.place.root, file.path)
    if (lookout.foreign.has(path) || prepared.masks.some((mask) => mask.path === path)) continue
    if (isByproduct(prepared, file)) byproducts.push(file)
    else if (file.kind === 'dotenv' && !file.aliasOf && !known.has(file.path)) {
      const untold = !lookout.suspect && !statOf(path)?.size
      if (untold || (await isCheckedOut(parts, prepared, now, file))) continue
      notes.push(
        `${parts.movedAside.take(path)} appeared while the command ran and was moved aside: commands cannot create dotenv files. ${RESTORE} To set a variable, use request_credentials.`,
      )
    } else others.push(file)
  }
  parts.harmless.add([...byproducts, ...(await compiledAmong(parts, prepared, others))], now.files)
  for (const path of sweepGit(parts, prepared, now, lookout.foreign)) {
    notes.push(
      `${path} was moved aside: commands cannot add git hooks, or settings that start programs. ${RESTORE}`,
    )
  }
  return notes
}
