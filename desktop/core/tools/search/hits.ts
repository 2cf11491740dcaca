import { ripgrep } from '../../base/ripgrep.ts'
import { scrubbedText } from '../../secrets/mask.ts'
import type { Finding } from '../../secrets/scrubber.ts'
import { withGaps } from '../../secrets/search-gaps.ts'

export const MAX_MATCHES = 200

export interface Query {
  pattern: string
  glob?: string
  ignoreCase?: boolean
  literal?: boolean
}

/** For each matching line's number, where in it the match starts. */
type Hits = Map<number, number>

const matching = ({ pattern, ignoreCase, literal }: Query) => [
  '--crlf',
  ...(ignoreCase ? ['--ignore-case'] : []),
  ...(literal ? ['--fixed-strings'] : []),
  `--regexp=${pattern}`,
]

/** Ripgrep's matches, a file at a time. It prints only where they are: text comes through the scrubber. */
export async function* hitsByFile(
  query: Query,
  scope: string[],
  cwd: string,
  signal: AbortSignal,
): AsyncGenerator<[string, Hits]> {
  const output = [
    '--null',
    '--line-number',
    '--column',
    '--with-filename',
    '--max-columns=1',
    `--max-count=${MAX_MATCHES + 1}`,
  ]
  let current: [string, Hits] | undefined
  let record = ''
  for await (const batch of ripgrep([...output, ...matching(query), ...scope], {
    cwd,
    separator: '\n',
    signal,
  })) {
    for (const part of batch) {
      // A line break in a file's name splits its record.
      record = part.startsWith('./') ? part : `${record}\n${part}`
      // An empty match at the very end of a file comes with no column.
      const [, name, line, column = 1] = /^\.\/([^\0]+)\0(\d+):(?:(\d+):)?/.exec(record) ?? []
      if (!name) continue
      if (current?.[0] !== name) {
        if (current) yield current
        current = [name, new Map()]
      }
      current[1].set(Number(line), Number(column))
    }
  }
  if (current) yield current
}

const [LF, CR] = [10, 13]

/** Gives the line and column of byte offsets, as `read_file` counts lines. Offsets must not go back. */
function placesIn(bytes: Buffer): (offset: number) => [line: number, column: number] {
  let [at, line, lineStart] = [0, 1, 0]
  return (offset) => {
    for (; at < offset; at++) {
      if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF))
        [line, lineStart] = [line + 1, at + 1]
    }
    return [line, offset - lineStart + 1]
  }
}

/**
 * Searches a file again without its secrets, so that a model cannot guess one letter by letter.
 * It must find only what the real file also matches, whatever the secrets are. Files get here by matching, so a
 * hit of any other kind would reveal that another branch of the pattern had matched a secret.
 */
export async function hitsBesideSecrets(
  text: string,
  secrets: Finding[],
  query: Query,
  cwd: string,
): Promise<Hits> {
  const gapped = withGaps(text, secrets, query.literal ? undefined : query.pattern)
  const gaps = Buffer.from(gapped)
  // A line feed is the one thing that no pattern can match.
  const input = gapped.replaceAll('\0', '\n')
  const placeOf = placesIn(Buffer.from(scrubbedText(text, secrets)))
  const output = ['--encoding=none', '--only-matching', '--byte-offset']
  const hits: Hits = new Map()
  for await (const batch of ripgrep([...output, ...matching(query), '-'], { cwd, separator: '\n', input })) {
    for (const offset of batch.map((record) => Number.parseInt(record, 10))) {
      if (gaps[offset] === 0) continue
      const [line, column] = placeOf(offset)
      if (!hits.has(line)) hits.set(line, column)
    }
    if (hits.size > MAX_MATCHES) break
  }
  return hits
}
