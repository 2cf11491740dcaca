import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, openSync, readSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import type { Readable, Writable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { PERL } from '../base/perl-link.ts'

const BATCH = 200
/** For fewer than this, starting a process costs more than it saves. */
const BATCHES_FOR_PERL = 5
const HAS_OTHER_CORES = availableParallelism() > 1
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW

/**
 * As `searchHere`, for paths on its input. An empty one ends a batch, which is answered by a line of the places
 * of its hits. Ripgrep cannot be handed paths as they come, and takes longer for each.
 */
const PERL_SEARCH = String.raw`
my ($flags, $most, @hints) = @ARGV;
my ($file, $bytes, $from, $at, @hits);
($/, $|) = ("\0", 1);
while (my $path = <STDIN>) {
  chop $path;
  if ($path eq '') { print "@hits\n"; ($at, @hits) = (); next }
  my $read = sysopen($file, $path, $flags) && defined sysread($file, $bytes, $most);
  # A hint's first byte is looked for first, which is several times quicker.
  push @hits, 0 + $at
    if !$read || grep { ($from = index $bytes, substr $_, 0, 1) >= 0 && index($bytes, $_, $from) >= 0 } "\0", @hints;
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
 * Finds the files that may hold a hint. Perl starts on the first paths, on another core, while more are being
 * added. This thread then works back from the last until the two meet, so nothing is missed if Perl fails.
 */
export class HintSearch {
  readonly #query: Query
  /** Those that nobody has searched yet. Perl, if it runs, has been sent them all. */
  readonly #batches: string[][] = []
  readonly #found: string[] = []
  #filling: string[] = []
  #perl: ChildProcessByStdio<Writable, Readable, null> | undefined

  constructor(query: Query) {
    this.#query = query
  }

  add(path: string): void {
    if (this.#filling.push(path) < BATCH) return
    this.#batches.push(this.#filling)
    if (this.#perl) this.#send(this.#filling)
    else if (this.#batches.length === BATCHES_FOR_PERL && HAS_OTHER_CORES) this.#startPerl()
    this.#filling = []
  }

  /** Call it once, after the last `add`. */
  async found(): Promise<string[]> {
    for (let batch: string[] | undefined = this.#filling; batch; batch = this.#batches.pop()) {
      this.#found.push(...searchHere(batch, this.#query))
      if (this.#batches.length) await nextTurn()
    }
    await this.close()
    return this.#found
  }

  async close(): Promise<void> {
    if (this.#perl?.kill('SIGKILL')) await once(this.#perl, 'close')
  }

  #send(paths: string[]): void {
    this.#perl?.stdin.write(`${paths.join('\0')}\0\0`)
  }

  #startPerl(): void {
    const { root, hints, maxBytes } = this.#query
    const args = ['-e', PERL_SEARCH, '--', String(OPEN_FLAGS), String(maxBytes), ...hints]
    const perl = spawn(PERL, args, { cwd: root, env: {}, stdio: ['pipe', 'pipe', 'ignore'] })
    if (!perl.on('error', () => {}).pid) return
    this.#perl = perl
    perl.stdin.on('error', () => {})
    let rest = ''
    perl.stdout.setEncoding('latin1').on('data', (text: string) => {
      const lines = (rest + text).split('\n')
      rest = lines.pop() ?? ''
      for (const line of lines) {
        const hits = new Set(line.split(' '))
        this.#found.push(...(this.#batches.shift() ?? []).filter((_, at) => hits.has(String(at))))
      }
    })
    for (const batch of this.#batches) this.#send(batch)
  }
}

function searchHere(paths: string[], { root, hints, maxBytes }: Query): string[] {
  if (!paths.length) return []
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
