import { dirname, join, relative, resolve } from 'node:path'
import type { SessionEvent } from '../../../../shared-schema/session.ts'
import { isInside } from '../../base/fs.ts'
import { ancestors } from '../../files/manifest.ts'
import { validEvents } from '../../sessions/history.ts'
import { type Reader, readInstructions } from './read.ts'

const NAMES = ['AGENTS.md', 'CLAUDE.md']

async function instructionsIn(reader: Reader, folder: string) {
  for (const name of NAMES) {
    const path = join(folder, name)
    const text = await readInstructions(reader, path)
    if (text) return { path, text }
  }
  return undefined
}

export async function projectInstructions(reader: Reader): Promise<string | undefined> {
  const found = await instructionsIn(reader, '')
  return found && `# The project's ${found.path}\n${found.text}`
}

/** The instructions of the subfolders that these paths are in, outermost first. Those of dependencies are left out. */
export async function folderInstructions(reader: Reader, paths: string[]): Promise<string[]> {
  const folders = paths
    .flatMap((path) => ancestors(resolve(reader.root, path)).reverse())
    .filter((folder) => isInside(reader.root, dirname(folder)))
    .map((folder) => relative(reader.root, folder))
    .filter((folder) => !/(^|\/)(node_modules|vendor|\.?venv)(\/|$)/.test(folder))
  const found = await Promise.all([...new Set(folders)].map((folder) => instructionsIn(reader, folder)))
  return found.flatMap((each) =>
    each && !paths.includes(each.path) ? [`# ${each.path}, for the files in its folder\n${each.text}`] : [],
  )
}

/** The instructions that no tool result has carried since the last compaction. */
export function notYetSent(instructions: string[], events: readonly SessionEvent[]): string[] {
  if (!instructions.length) return []
  const kept = validEvents(events)
  const recent = kept.slice(kept.findLastIndex(({ type }) => type === 'compaction') + 1)
  return instructions.filter(
    (text) => !recent.some((event) => event.type === 'tool_result' && event.text.includes(text)),
  )
}
