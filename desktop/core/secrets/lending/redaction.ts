import { Transform } from 'node:stream'
import { base64Cores, spellings } from '../scrub/encodings.ts'

/** Shorter encodings than those of such a value turn up in other text by chance. */
const ENCODED_FROM = 12
/** How much of a value's start decides whether the end of a chunk is held back. */
const TELLTALE = 2

/** What a server may make of `real` when it repeats it, each with the same made of `standIn`. */
export function echoesOf(real: string, standIn: string): [real: string, standIn: string][] {
  const encodings = (text: string) => {
    const bytes = Buffer.from(text)
    const hex = bytes.toString('hex')
    const cores = base64Cores(bytes)
    const urlSafe = cores.map((core) => core.replaceAll('+', '-').replaceAll('/', '_'))
    return [
      text,
      bytes.toString('base64'),
      ...cores,
      ...urlSafe,
      hex,
      hex.toUpperCase(),
      text.toLowerCase(),
      text.toUpperCase(),
    ]
  }
  if (real.length < ENCODED_FROM)
    return [
      [real, standIn],
      [encodeURIComponent(real), standIn],
    ]
  const fakes = encodings(standIn)
  return [
    ...encodings(real).map((echo, at): [string, string] => [echo, fakes[at]!]),
    ...spellings(real).map((echo): [string, string] => [echo, standIn]),
  ]
}

/** Turns real values in a reply back into their stand-ins. */
export class Redaction {
  /** Whether a reply keeps its length, whatever it holds. */
  readonly keepsLength: boolean
  /** Keys are bytes as Latin-1, longest first. */
  readonly #pairs: Map<string, string>
  readonly #given: [real: string, standIn: string][]
  readonly #starts: string[]
  readonly #longest: number
  readonly #alphabet: Set<string>

  /** Of two pairs for one text, the first counts. */
  constructor(pairs: [real: string, standIn: string][]) {
    this.#given = pairs
    const unique = new Map(
      pairs.toReversed().map(([real, standIn]) => [Buffer.from(real).toString('latin1'), standIn]),
    )
    this.#pairs = new Map([...unique].sort(([a], [b]) => b.length - a.length))
    const echoes = [...this.#pairs.keys()]
    this.keepsLength = [...this.#pairs].every(([real, standIn]) => real.length === standIn.length)
    this.#starts = echoes.map((echo) => echo.slice(0, TELLTALE))
    this.#longest = echoes[0]?.length ?? 0
    this.#alphabet = new Set(echoes.join('').replace(/[a-z\d]/gi, ''))
  }

  including(pairs: [real: string, standIn: string][]): Redaction {
    return pairs.length ? new Redaction([...pairs, ...this.#given]) : this
  }

  /** For a header, or other bytes as Latin-1. */
  text(text: string): string {
    for (const [real, standIn] of this.#pairs) text = text.replaceAll(real, () => standIn)
    return text
  }

  stream(): Transform {
    let held = ''
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const text = this.text(held + chunk.toString('latin1'))
        const cut = this.#unfinishedFrom(text)
        held = text.slice(cut)
        done(null, Buffer.from(text.slice(0, cut), 'latin1'))
      },
      flush: (done) => done(null, Buffer.from(held, 'latin1')),
    })
  }

  /**
   * Where the last word may be the start of a value. Holding back only a true prefix would let a command
   * that has its guesses echoed learn the value one character at a time.
   */
  #unfinishedFrom(text: string): number {
    let cut = text.length
    for (let at = text.length - 1; at >= 0 && at > text.length - this.#longest; at--) {
      if (!/[a-z\d]/i.test(text[at]!) && !this.#alphabet.has(text[at]!)) break
      const start = text.slice(at, at + TELLTALE)
      if (this.#starts.some((known) => known.startsWith(start))) cut = at
    }
    return cut
  }
}
