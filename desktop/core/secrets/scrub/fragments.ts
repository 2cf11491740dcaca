import type { Hit, Secret } from './secret.ts'
import { fold, FOLDED_SEED, Seeds, type Search } from './seeds.ts'

export const squeeze = (text: string): string => text.replace(/[^A-Za-z0-9]+/g, '').toLowerCase()

interface Needle {
  text: string
  enough: number
  secret: Secret
}

interface Seed {
  needle: Needle
  end: number
}

const SHORT_RUN = 4

/** Numbers the runs of up to `SHORT_RUN` folded characters, which are given last first. */
const longerRun = (run: number, code: number): number => run * 37 + (code < 97 ? code - 47 : code - 86)

/** Finds long enough runs of a secret's letters and digits, whatever lies between them. */
export class Fragments {
  readonly #seeds = new Seeds<Seed>('folded')
  readonly #known = new Set<string>()
  /** Each needle but for its last character, which nothing can follow, with a space after it. */
  #unfinished = ''
  /** A bit for each short run in `#unfinished`, which spares a stream a search of it at nearly every chunk. */
  readonly #shortRuns = new Uint8Array(Math.ceil(37 ** SHORT_RUN / 8))
  /** How much of `#unfinished` has its bits. Only a stream needs them, so they wait for the first one. */
  #indexed = 0

  /** `text` is squeezed, and `enough` is at least `FOLDED_SEED`. */
  add(text: string, enough: number, secret: Secret): void {
    if (text.length < enough || this.#known.has(text)) return
    this.#known.add(text)
    this.#unfinished += `${text.slice(0, -1)} `
    const needle = { text, enough, secret }
    // At this spacing, any run that is long enough holds a whole seed.
    for (let end = text.length; end >= FOLDED_SEED; end -= enough - FOLDED_SEED + 1) {
      this.#seeds.add(text, end, { needle, end })
    }
  }

  search(text: string, hits: Hit[]): Search<Seed> {
    let covered = 0
    const visit = (at: number, seeds: Seed[]): void => {
      if (at < covered) return
      const floor = covered
      for (const { needle, end } of seeds) {
        const hit = extend(text, at, needle, end, floor)
        if (!hit) continue
        hits.push(hit)
        covered = Math.max(covered, hit.end)
      }
    }
    return { seeds: this.#seeds, visit }
  }

  /** The longest end of a text that more text could make into a match: its start and its letter count. */
  unfinished(text: string, limit: number): { start: number; length: number } {
    this.#indexShortRuns()
    let [tail, start, found, run] = ['', text.length, -1, 0]
    for (let at = text.length - 1; at >= 0 && text.length - at <= limit; at--) {
      const code = fold(text.charCodeAt(at))
      if (!code) continue
      const longer = String.fromCharCode(code) + tail
      if (longer.length <= SHORT_RUN) {
        run = longerRun(run, code)
        if (!(this.#shortRuns[run >> 3]! & (1 << (run & 7)))) break
      } else {
        found = this.#unfinished.charCodeAt(found - 1) === code ? found - 1 : this.#unfinished.indexOf(longer)
        if (found < 0) break
      }
      ;[tail, start] = [longer, at]
    }
    return { start, length: tail.length }
  }

  #indexShortRuns(): void {
    const text = this.#unfinished
    for (let last = this.#indexed; last < text.length; last++) {
      for (let at = last, run = 0; at >= 0 && last - at < SHORT_RUN && text[at] !== ' '; at--) {
        run = longerRun(run, text.charCodeAt(at))
        this.#shortRuns[run >> 3]! |= 1 << (run & 7)
      }
    }
    this.#indexed = text.length
  }
}

/** Grows a seed both ways. It goes no further below `floor` than it must, which keeps the search linear. */
function extend(text: string, at: number, needle: Needle, seedEnd: number, floor: number): Hit | undefined {
  let start = at
  let first = seedEnd
  for (let i = at - 1; i >= 0 && first > 0 && (i >= floor || seedEnd - first < needle.enough); i--) {
    const code = fold(text.charCodeAt(i))
    if (!code) continue
    if (code !== needle.text.charCodeAt(first - 1)) break
    first--
    start = i
  }
  if (seedEnd - first < FOLDED_SEED) return undefined
  let end = at
  let last = seedEnd
  for (let i = at; i < text.length && last < needle.text.length; i++) {
    const code = fold(text.charCodeAt(i))
    if (!code) continue
    if (code !== needle.text.charCodeAt(last)) break
    last++
    end = i + 1
  }
  return last - first >= needle.enough ? { start, end, secret: needle.secret } : undefined
}
