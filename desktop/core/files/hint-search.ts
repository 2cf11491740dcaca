import { closeSync, constants, openSync, readSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { ripgrep } from '../base/ripgrep.ts'

/** Up to this many files, starting ripgrep costs more than it saves. */
const MAX_SEARCHED_ALONE = 3000
/** Keeps a command line within the system's limit. */
const PATHS_PER_RIPGREP = 5000
const FILES_PER_TURN = 200

export interface HintSearch {
  root: string
  /** Texts in ASCII, matched exactly. */
  hints: readonly string[]
  /** How much of each file must be searched. */
  maxBytes: number
}

/**
 * The files among `paths` that may hold a hint. This thread reads a small file quicker than ripgrep does, so
 * it searches one core's share itself, and ripgrep searches the rest on the other cores.
 */
export async function filesWithHint(paths: string[], search: HintSearch): Promise<string[]> {
  const cores = paths.length > MAX_SEARCHED_ALONE ? availableParallelism() : 1
  const share = Math.ceil(paths.length / cores)
  const rest = paths.slice(share)
  const found = await Promise.all([
    searchByRipgrep(rest, search, cores - 1).catch(() => searchHere(rest, search)),
    searchHere(paths.slice(0, share), search),
  ])
  return found.flat()
}

async function searchByRipgrep(paths: string[], search: HintSearch, threads: number): Promise<string[]> {
  const options = [
    '--files-with-matches',
    '--null',
    '--text',
    '--no-ignore',
    '--fixed-strings',
    `--threads=${threads}`,
    ...search.hints.map((hint) => `--regexp=${hint}`),
  ]
  const found: string[] = []
  for (let at = 0; at < paths.length; at += PATHS_PER_RIPGREP) {
    // With no folder before it, a file named `-` would stand for standard input.
    const files = paths.slice(at, at + PATHS_PER_RIPGREP).map((path) => `./${path}`)
    for await (const batch of ripgrep([...options, ...files], { cwd: search.root, separator: '\0' }))
      found.push(...batch.map((path) => path.slice('./'.length)))
  }
  return found
}

async function searchHere(paths: string[], { root, hints, maxBytes }: HintSearch): Promise<string[]> {
  const needles = hints.map((hint) => Buffer.from(hint))
  const buffer = Buffer.allocUnsafe(maxBytes)
  const found: string[] = []
  for (const [done, path] of paths.entries()) {
    if (done % FILES_PER_TURN === 0) await nextTurn()
    const bytes = readInto(buffer, `${root}/${path}`)
    // A file that cannot be read may hold anything, and UTF-16 has zero bytes between a hint's letters.
    if (!bytes || bytes.includes(0) || needles.some((needle) => bytes.includes(needle))) found.push(path)
  }
  return found
}

function readInto(buffer: Buffer, path: string): Buffer | undefined {
  let file: number | undefined
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0))
  } catch {
    return undefined
  } finally {
    if (file !== undefined) closeSync(file)
  }
}
