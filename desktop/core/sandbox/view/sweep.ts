import { readlinkSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { realPathOf, statOf } from '../../base/fs.ts'
import type { Inventory, SensitiveFile } from '../../files/file-index.ts'
import { stampAt } from '../../files/folder.ts'
import { isCheckedOut } from '../../git/blobs.ts'
import type { Parts } from '../parts.ts'
import type { Prepared } from '../prepare.ts'
import type { SandboxRequest } from '../request.ts'
import { compiledAmong } from './compiled.ts'
import type { NewFiles } from './new-files.ts'
import { leftInPlace, leftNote, setAside, setAsideNote } from './questions.ts'

/** Without its link, the file that a sealed link led to would be an ordinary one to the next command. */
function restoreLinks({ movedAside, place }: Parts, { unpinnedLinks }: Prepared): string[] {
  return [...unpinnedLinks].flatMap(([link, target]) => {
    const stats = statOf(link)
    if ((stats?.isSymbolicLink() && readlinkSync(link) === target) || !statOf(dirname(link))) return []
    if (stats) movedAside.take(link)
    symlinkSync(target, link)
    return [`${relative(place.root, link)} is a sealed link, so it was put back as it was.`]
  })
}

/** Taking away a file that git checked out would leave a deletion for the next commit. */
async function isFromGit({ host, movedAside }: Parts, { rules, at }: Prepared, { path }: SensitiveFile) {
  // A command may have committed its own file before that was moved aside.
  if (movedAside.holds(path)) return false
  return isCheckedOut(host, join(rules.root, path), rules.access === 'git' ? undefined : at)
}

async function offerToSetAside(parts: Parts, request: SandboxRequest, files: SensitiveFile[]) {
  const pathOf = ({ path }: SensitiveFile) => join(parts.place.root, path)
  const allowed = await request.ask?.(
    setAside(
      files.map(({ path }) => path),
      request.command,
    ),
  )
  // The answer was about the file as it stood, and a key may have been saved to it since.
  const isSame = (file: SensitiveFile) => stampAt(realPathOf(pathOf(file)) ?? '') === file.stamp
  const moved = allowed ? files.filter(isSame).map((file) => parts.movedAside.take(pathOf(file))) : []
  const left = files.filter((file) => statOf(pathOf(file))).map(({ path }) => path)
  if (left.length) request.notify?.(leftInPlace(left))
  return [...(moved.length ? [setAsideNote(moved)] : []), ...(left.length ? [leftNote(left)] : [])]
}

/** Deals with the sealed files that appeared during a command that could write. Gives notes on them. */
export async function sweep(
  parts: Parts,
  request: SandboxRequest,
  { prepared, newFiles, now }: { prepared: Prepared; newFiles: NewFiles; now: Inventory },
): Promise<string[]> {
  const notes = request.lasting ? [] : restoreLinks(parts, prepared)
  newFiles.sort(now, { paused: false })
  const { built = [], other = [] } = Object.groupBy(newFiles.unexplained(), (file) =>
    newFiles.isBuildOutput(file) ? 'built' : 'other',
  )
  parts.buildOutput.add([...built, ...(await compiledAmong(parts.host, prepared, other))], now.files)

  const known = new Set(prepared.inventory.files.map(({ path }) => path))
  const dotenv: SensitiveFile[] = []
  for (const file of other) {
    const isNew = file.kind === 'dotenv' && !file.aliasOf && !known.has(file.path)
    if (isNew && !(await isFromGit(parts, prepared, file))) dotenv.push(file)
  }
  return dotenv.length ? [...notes, ...(await offerToSetAside(parts, request, dotenv))] : notes
}
