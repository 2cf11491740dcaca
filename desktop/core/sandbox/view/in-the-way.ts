// What the user's own build made is covered like any other sealed file, and so stops the agent's build.
import { dirname, join } from 'node:path'
import { readSmall } from '../../base/fs.ts'
import type { SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { readDotenv } from '../../secrets/dotenv/entries.ts'
import { refusedFiles } from '../hints.ts'
import type { Parts } from '../parts.ts'
import type { Prepared } from '../prepare.ts'
import type { SandboxRequest } from '../request.ts'
import { compiledAmong } from './compiled.ts'
import { clearedNote, setCompiledAside, setCopiesAside } from './questions.ts'

const pathsOf = (files: SensitiveFile[]) => files.map(({ path }) => path)

/** The dotenv files in generated folders that set nothing but what the project's own files set. */
function copiesAmong(files: SensitiveFile[], { inventory, rules }: Prepared): SensitiveFile[] {
  const isDotenv = ({ kind, target, aliasOf }: SensitiveFile) => kind === 'dotenv' && !target && !aliasOf
  const isOwn = ({ path }: SensitiveFile) => zoneOfFile(path) === 'own'
  const entriesOf = ({ path }: SensitiveFile) =>
    Object.entries(readDotenv(readSmall(join(rules.root, path)))).map((entry) => entry.join('='))
  const own = new Set(inventory.files.filter((file) => isDotenv(file) && isOwn(file)).flatMap(entriesOf))
  return files.filter((file) => {
    const entries = isDotenv(file) && !isOwn(file) ? entriesOf(file) : []
    return entries.length > 0 && entries.every((entry) => own.has(entry))
  })
}

/** Offers to set aside the build output that this command failed on. Gives a note if any was. */
export async function clearTheWay(
  { host, place, movedAside }: Parts,
  { ask, command }: SandboxRequest,
  prepared: Prepared,
  output: string,
): Promise<string | undefined> {
  const refused = refusedFiles(prepared, output)
  if (!ask || prepared.rules.access !== 'work' || !refused.length) return undefined
  // A build stops at its first failure, so the files beside that one are asked about too.
  const folders = new Set(refused.map(({ path }) => dirname(path)))
  const files = prepared.masks.map(({ file }) => file).filter(({ path }) => folders.has(dirname(path)))
  const isToBlame = (some: SensitiveFile[]) => some.some((file) => refused.includes(file))
  // No answer lets a command change a sealed file of the user's. Cofre moves it, and it can be restored.
  const setAside = ({ path }: SensitiveFile) => movedAside.take(join(place.root, path))
  const cleared: string[] = []

  const sources = files.filter(({ kind }) => kind === 'source')
  const compiled = await compiledAmong(host, prepared, sources)
  if (isToBlame(compiled) && (await ask(setCompiledAside(pathsOf(compiled), command)))) {
    cleared.push(...compiled.map(setAside))
  }
  const copies = copiesAmong(files, prepared)
  if (isToBlame(copies) && (await ask(setCopiesAside(pathsOf(copies), command)))) {
    // One may have been edited while the question was open.
    cleared.push(...copiesAmong(copies, prepared).map(setAside))
  }
  return cleared.length ? clearedNote(cleared) : undefined
}
