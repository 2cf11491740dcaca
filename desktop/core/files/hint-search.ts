import { spawn } from 'node:child_process'
import { closeSync, constants, openSync, readSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import type { Writable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { PERL } from '../base/perl-link.ts'

/** For fewer files than this, starting a process costs more than it saves. */
const MIN_FOR_PERL = 1000
const BATCH = 200
/** Enough to keep Perl busy while this thread has no time to send more. */
const MAX_BATCHES_SENT = 4
const HAS_OTHER_CORES = availableParallelism() > 1
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW

/**
 * As `searchHere`, for paths on its input. An empty one ends a batch, which is answered by a line of the places
 * of its hits. Ripgrep cannot be handed paths as they come, and takes longer for each.
 */
const PERL_SEARCH = String.raw`
my ($flags, $most, @hints) = @ARGV;
my ($file, $bytes, $at, @hits);
($/, $|) = ("\0", 1);
while (my $path = <STDIN>) {
  chop $path;
  if ($path eq '') { print "@hits\n"; ($at, @hits) = (); next }
  my $read = sysopen($file, $path, $flags) && defined sysread($file, $bytes, $most);
  push @hits, 0 + $at if !$read || grep { index($bytes, $_) >= 0 } "\0", @hints;
  $at++;
}`

interface Query {
  root: string
  /** Texts in ASCII, matched exactly. */
  hints: readonly string[]
  /** How much of each file must be searched. */
  maxBytes: number
}

/**
 * Finds the files that may hold a hint. Perl starts on another core while paths are still being added, and this
 * thread joins in at the end.
 */
export class HintSearch {
  readonly #query: Query
  readonly #waiting: string[] = []
  readonly #sent: string[][] = []
  readonly #found: string[] = []
  #perl: { input: Writable; ended: Promise<void> } | undefined

  constructor(query: Query) {
    this.#query = query
  }

  add(path: string): void {
    if (this.#waiting.push(path) >= MIN_FOR_PERL && HAS_OTHER_CORES) this.#perl ??= this.#startPerl()
    if (this.#waiting.length >= BATCH) this.#send()
  }

  /** Call it once, after the last `add`. */
  async found(): Promise<string[]> {
    await this.#searchWaiting()
    this.close()
    await this.#perl?.ended
    // What Perl did not answer, because it failed or is not installed.
    this.#waiting.push(...this.#sent.flat())
    await this.#searchWaiting()
    return this.#found
  }

  close(): void {
    this.#perl?.input.end()
  }

  async #searchWaiting(): Promise<void> {
    while (this.#waiting.length) {
      this.#found.push(...searchHere(this.#waiting.splice(-BATCH), this.#query))
      await nextTurn()
    }
  }

  #send(): void {
    while (this.#perl?.input.writable && this.#sent.length < MAX_BATCHES_SENT && this.#waiting.length) {
      const paths = this.#waiting.splice(-BATCH)
      this.#sent.push(paths)
      this.#perl.input.write(`${paths.join('\0')}\0\0`)
    }
  }

  #startPerl() {
    const { root, hints, maxBytes } = this.#query
    const args = ['-e', PERL_SEARCH, '--', String(OPEN_FLAGS), String(maxBytes), ...hints]
    const child = spawn(PERL, args, { cwd: root, env: {}, stdio: ['pipe', 'pipe', 'ignore'] })
    let rest = ''
    child.stdout.setEncoding('latin1').on('data', (text: string) => {
      const lines = (rest + text).split('\n')
      rest = lines.pop() ?? ''
      for (const line of lines) {
        const hits = new Set(line.split(' '))
        this.#found.push(...(this.#sent.shift() ?? []).filter((_, at) => hits.has(String(at))))
      }
      this.#send()
    })
    const ended = new Promise<void>((resolve) =>
      child.on('error', () => resolve()).on('close', () => resolve()),
    )
    return { input: child.stdin.on('error', () => {}), ended }
  }
}

function searchHere(paths: string[], { root, hints, maxBytes }: Query): string[] {
  const buffer = Buffer.allocUnsafe(maxBytes)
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
    file = openSync(path, OPEN_FLAGS)
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0))
  } catch {
    return undefined
  } finally {
    if (file !== undefined) closeSync(file)
  }
}
