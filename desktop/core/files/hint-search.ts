import { closeSync, constants, openSync, readSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { ripgrep } from '../base/ripgrep.ts'

/** For fewer files than this, starting ripgrep costs more than it saves. */
const MIN_PER_RIPGREP = 2000
/** Keeps a command line within the system's limit. */
const MAX_PER_RIPGREP = 5000
const FILES_PER_TURN = 200
const OTHER_CORES = availableParallelism() - 1

interface Query {
  root: string
  /** Texts in ASCII, matched exactly. */
  hints: readonly string[]
  /** How much of each file must be searched. */
  maxBytes: number
}

/**
 * Finds the files that may hold a hint. Ripgrep starts on the other cores while paths are still being added,
 * and this thread searches what is left at the end.
 */
export class HintSearch {
  readonly #query: Query
  readonly #waiting: string[] = []
  readonly #results: Promise<string[]>[] = []
  #freeCores = OTHER_CORES

  constructor(query: Query) {
    this.#query = query
  }

  add(path: string): void {
    this.#waiting.push(path)
    this.#startRipgrep()
  }

  /** Call it once, after the last `add`. */
  async found(): Promise<string[]> {
    const buffer = Buffer.allocUnsafe(this.#waiting.length ? this.#query.maxBytes : 0)
    while (this.#waiting.length) {
      this.#results.push(
        Promise.resolve(searchHere(this.#waiting.splice(-FILES_PER_TURN), this.#query, buffer)),
      )
      await nextTurn()
      this.#startRipgrep()
    }
    return (await Promise.all(this.#results)).flat()
  }

  #startRipgrep(): void {
    if (!this.#freeCores || this.#waiting.length < MIN_PER_RIPGREP) return
    this.#freeCores--
    const paths = this.#waiting.splice(-MAX_PER_RIPGREP)
    // If ripgrep fails, any of them may hold a hint.
    const found = searchByRipgrep(paths, this.#query).catch(() => paths)
    this.#results.push(found.finally(() => this.#freeCores++))
  }
}

async function searchByRipgrep(paths: string[], { root, hints }: Query): Promise<string[]> {
  const args = [
    '--files-with-matches',
    '--null',
    '--text',
    '--no-ignore',
    '--fixed-strings',
    '--threads=1',
    '--no-mmap',
    '--file=-',
    // With no folder before it, a file named `-` would stand for standard input.
    ...paths.map((path) => `./${path}`),
  ]
  // Ripgrep decodes UTF-16 only after a byte order mark.
  const input = hints.flatMap((hint) => [hint, [...hint].join('\0')]).join('\n')
  const batches = await Array.fromAsync(ripgrep(args, { cwd: root, separator: '\0', input }))
  return batches.flat().map((path) => path.slice('./'.length))
}

function searchHere(paths: string[], { root, hints }: Query, buffer: Buffer): string[] {
  const needles = hints.map((hint) => Buffer.from(hint))
  return paths.filter((path) => {
    const bytes = readInto(buffer, `${root}/${path}`)
    // A file that cannot be read may hold anything, and UTF-16 has zero bytes between a hint's letters.
    return !bytes || bytes.includes(0) || needles.some((needle) => bytes.includes(needle))
  })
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
