import { basename, dirname, join, relative } from 'node:path'
import { isInside } from '../../base/fs.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { globMatcher } from '../../files/globs.ts'
import type { Paths, Target } from '../../files/paths.ts'
import { readText } from '../../files/text-file.ts'
import { marker } from '../../secrets/marker.ts'
import { scrubbedLines } from '../../secrets/mask.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { ONLY_SENSITIVE, searchFilters } from './filters.ts'
import { hitsBesideSecrets, hitsByFile, MAX_MATCHES, type Query } from './hits.ts'
import { filesUnder } from './project-files.ts'
import { listFiles, walkOptions } from './walk.ts'

const EXCERPT_LENGTH = 240

interface SearchResult {
  matches: { path: string; line: number; text: string }[]
  /** There are more than `MAX_MATCHES`. */
  more: boolean
  /** The sealed files that were not searched. */
  sealed: string[]
  /** How many guarded files were not searched. */
  guarded: number
  scrubbed: string[]
}

interface SearchContext {
  paths: Paths
  /** The project's guarded files. */
  guarded: string[]
  scrubber: Scrubber
  signal: AbortSignal
}

function excerpt(line: string, column: number): string {
  if (line.length <= EXCERPT_LENGTH) return line
  const at = Buffer.from(line).toString('utf8', 0, column - 1).length
  const start = Math.max(0, Math.min(at - EXCERPT_LENGTH / 4, line.length - EXCERPT_LENGTH))
  const end = start + EXCERPT_LENGTH
  const head = start ? `[line cut: ${start} earlier characters] …` : ''
  const tail = end < line.length ? `… [line cut: ${line.length - end} more characters]` : ''
  return head + line.slice(start, end).toWellFormed() + tail
}

/** The project's index leaves out what is generated, and knows nothing outside the project. */
async function sensitiveIn(paths: Paths, folder: Target, signal: AbortSignal): Promise<string[]> {
  const closed = paths.sensitive.flatMap((file) => (file.class === 'open' ? [] : file.path))
  const known = filesUnder(folder.real, paths, closed)
  const indexed = !folder.outside && zoneOfFile(`${folder.shown}/`) === 'own'
  if (indexed) return known
  const options = [...walkOptions(paths.folders), ...ONLY_SENSITIVE]
  return [...new Set([...known, ...(await listFiles(folder.real, options, signal))])]
}

/** Searches an open file, or the open files under an open folder. */
export async function search(
  query: Query,
  start: Target,
  { paths, guarded, scrubber, signal }: SearchContext,
): Promise<SearchResult> {
  const isFolder = start.stats?.isDirectory()
  const cwd = isFolder ? start.real : dirname(start.real)
  const matchesGlob = query.glob ? globMatcher(query.glob) : () => true
  const wanted = (name: string) => matchesGlob(name) || matchesGlob(paths.show(join(cwd, name)))
  const sensitive = isFolder ? await sensitiveIn(paths, start, signal) : []
  const data = isInside(cwd, paths.folders.data) ? [relative(cwd, paths.folders.data)] : []
  // No `--max-filesize`: it costs a system call for every file.
  const scope = isFolder
    ? [...walkOptions(paths.folders), ...searchFilters([...sensitive, ...data], query.glob), '--', './']
    : ['--', `./${basename(start.real)}`]

  const matches: SearchResult['matches'] = []
  const unsearched = new Set([...sensitive, ...(isFolder ? filesUnder(cwd, paths, guarded) : [])])
  const skipped = Object.groupBy(
    [...unsearched].filter(wanted).map((name) => join(cwd, name)),
    (path) => (paths.isAlias(path) ? 'sealed' : paths.byName(path).class),
  )
  const scrubbed = new Set<string>()
  for await (const [name, found] of hitsByFile(query, scope, cwd, signal)) {
    if (!wanted(name)) continue
    const file = paths.classify(join(cwd, name))
    // Counting a sealed file only when it matches would tell what it holds.
    const text = file.class === 'open' && file.real === join(cwd, name) ? textOf(file) : undefined
    if (text === undefined) continue
    const secrets = scrubber.find(text)
    // A lone carriage return ends a line for `read_file`, but does not count as one for ripgrep.
    const needsSecondPass = secrets.length > 0 || /\r(?!\n)/.test(text)
    const hits = needsSecondPass ? await hitsBesideSecrets(text, secrets, query, cwd) : found
    const lines = scrubbedLines(text, secrets)
    const names = new Set(secrets.map((secret) => secret.name))
    for (const [line, column] of hits) {
      const shown = excerpt(lines[line - 1] ?? '', column)
      matches.push({ path: file.shown, line, text: shown })
      for (const held of names) if (shown.includes(marker(held))) scrubbed.add(held)
    }
    if (matches.length > MAX_MATCHES) break
  }

  return {
    matches: matches.slice(0, MAX_MATCHES).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line),
    more: matches.length > MAX_MATCHES,
    sealed: skipped.sealed?.map((path) => paths.show(path)) ?? [],
    guarded: skipped.guarded?.length ?? 0,
    scrubbed: [...scrubbed],
  }
}

/** Undefined for a file that has just gone, or is binary or too large. */
function textOf(file: Target): string | undefined {
  try {
    return readText(file).text.replace(/^\uFEFF/, '')
  } catch {
    return undefined
  }
}
