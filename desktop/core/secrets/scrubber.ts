import { asName, MARKER, marker } from './marker.ts'
import {
  base64Cores,
  byteEncodings,
  phraseEncodings,
  pieceEncodings,
  readingsOf,
  spellings,
} from './scrub/encodings.ts'
import { Fragments, squeeze } from './scrub/fragments.ts'
import { findKeyShapes, unfinishedKeyShape } from './scrub/key-shapes.ts'
import { Literals } from './scrub/literals.ts'
import type { Hit, Secret } from './scrub/secret.ts'
import { FOLDED_SEED, scan } from './scrub/seeds.ts'
import { saysSecret } from './values/names.ts'

/** A secret's place in a text. `known` is false for one recognised only by its shape. */
export interface Finding {
  start: number
  end: number
  name: string
  known: boolean
}

/** Scrubs text that arrives in pieces. It holds back only what could be the start of a secret. */
export interface ScrubStream {
  push(chunk: string): string
  end(): string
}

/** How much released text a stream keeps, to see a secret whose first characters went out. */
const CONTEXT = 256
/** How much a stream holds back at most. It is more than the longest value, encoded. */
const MAX_HELD = 256 * 1024
/** A stream works on this much at a time: V8 is slow to allocate strings of twice the size. */
const PIECE = 32 * 1024
/** A finished line is not held back for fewer letters than this: nearly every line would be. */
const TELLING_LETTERS = 6
/** Fewer letters of a password made of words could be an identifier's. */
const PHRASE_LETTERS = 12

/** What stands before a password in a URL, or before a value in an assignment. */
const GIVES_AWAY = /:\/\/[^\s:/@]*:$|(?<![\w.-])([\w.-]+)\\?["']?[ \t]*(?:=>|[:=])[ \t]*\\?["']?$/

/** Replaces secrets with `[secret NAME]`. Scrubbing twice gives the same text as scrubbing once. */
export class Scrubber {
  /** Grows whenever a value is learned. Values are never forgotten. */
  version = 0
  #index: { literals: Literals; fragments: Fragments } | undefined
  readonly #learned = new Set<string>()
  readonly #names = new Set<string>()
  #declaredPublic: ReadonlySet<string> = new Set()
  #common: ReadonlyMap<string, ReadonlySet<string>> = new Map()
  readonly #allowedShapes = new Set<string>()

  learn(secret: Secret): void {
    const { name, value, pieces, contexts } = secret
    const id = `${contexts?.join() ?? ''}\0${pieces.length}\0${value}`
    if (!value || this.#learned.has(id)) return
    this.#learned.add(id)
    this.#names.add(name)
    this.version++
    const { literals, fragments } = (this.#index ??= { literals: new Literals(), fragments: new Fragments() })
    if (contexts) return contexts.forEach((context) => literals.add(value, secret, context))

    for (const spelling of spellings(value)) literals.add(spelling, secret)
    for (const { text, enough } of pieces.flatMap(pieceEncodings))
      fragments.add(squeeze(text), enough, secret)
    if (pieces.includes(value)) return
    // The rest may be ordinary words, so only a long stretch of its encoding counts.
    for (const text of byteEncodings(value).map((encoded) => squeeze(encoded.text))) {
      if (text.length >= FOLDED_SEED) fragments.add(text, Math.min(text.length, 96), secret)
    }
    for (const text of saysSecret(name) ? phraseEncodings(value).map(squeeze) : []) {
      if (text.length >= PHRASE_LETTERS) fragments.add(text, text.length, secret)
    }
    for (const core of base64Cores(Buffer.from(value))) {
      if (core.length >= 6 && squeeze(core).length < FOLDED_SEED) literals.add(core, secret)
    }
  }

  /** Lets a text pass that only has the shape of a key: a stand-in, or a public value. */
  allowShape(text: string): void {
    for (const { start, end } of findKeyShapes(text)) this.#allowedShapes.add(shapeId(text.slice(start, end)))
  }

  /** The values that the user has marked public. They pass even if they were learned before. */
  declarePublic(values: ReadonlySet<string>): void {
    this.#declaredPublic = values
  }

  /** Values that the project's source is full of, with their names. Each is hidden only beside one, or in a URL. */
  declareCommon(values: ReadonlyMap<string, ReadonlySet<string>>): void {
    this.#common = values
    this.version++
  }

  /** The secrets in a text, in order and without overlaps. */
  find(text: string): Finding[] {
    const hits: Hit[] = []
    const shapes = readingsOf(text).flatMap((read) => {
      if (this.#index)
        scan(read, this.#index.fragments.search(read, hits), this.#index.literals.search(read, hits))
      return read.length < 16 ? [] : findKeyShapes(read)
    })
    if (!hits.length && !shapes.length) return []
    const findings = [
      ...hits
        .filter((hit) => this.#counts(text, hit))
        .map(({ start, end, secret }) => ({ start, end, name: secret.name, known: true })),
      ...shapes
        .filter(({ start, end }) => !this.#allowedShapes.has(shapeId(text.slice(start, end))))
        .map((shape) => ({ ...shape, known: false })),
    ]
    return this.#outsideMarkers(text, merge(findings))
  }

  scrub(text: string, onFound?: (name: string) => void): string {
    const findings = this.find(text)
    return findings.length ? replace(text, findings, 0, text.length, onFound) : text
  }

  stream(onFound?: (name: string) => void): ScrubStream {
    let text = ''
    let released = 0
    const release = (upTo: number): string => {
      if (upTo <= released) return ''
      const findings = this.find(text)
      const across = findings.find(({ start, end }) => start < upTo && upTo < end)
      const cut = Math.max(released, across && text.length - across.start < MAX_HELD ? across.start : upTo)
      const scrubbed = replace(text, findings, released, cut, onFound)
      text = text.slice(Math.max(0, cut - CONTEXT))
      released = Math.min(cut, CONTEXT)
      return scrubbed
    }
    return {
      push: (chunk) => {
        let scrubbed = ''
        for (let at = 0; at < chunk.length; at += PIECE) {
          text += chunk.slice(at, at + PIECE)
          scrubbed += release(Math.min(...readingsOf(text).map((read) => this.#unfinished(read))))
        }
        return scrubbed
      },
      end: () => release(text.length),
    }
  }

  #counts(text: string, { start, secret }: Hit): boolean {
    if (this.#declaredPublic.has(secret.value)) return false
    const names = secret.contexts ? undefined : this.#common.get(secret.value)
    if (!names) return true
    const [lead, name] = GIVES_AWAY.exec(text.slice(Math.max(0, start - CONTEXT), start)) ?? []
    return lead !== undefined && (name === undefined || names.has(asName(name)) || names.has(name))
  }

  /** Where the end of a text starts that more text could make into a secret. */
  #unfinished(text: string): number {
    const shape = unfinishedKeyShape(text)
    if (!this.#index) return shape
    const { start, length } = this.#index.fragments.unfinished(text, MAX_HELD)
    const fragment = length < TELLING_LETTERS && text.endsWith('\n') ? text.length : start
    return Math.min(shape, fragment, this.#index.literals.unfinished(text))
  }

  /** A password may be a word of a marker. Only our own markers count, or one could shield a secret. */
  #outsideMarkers(text: string, findings: Finding[]): Finding[] {
    if (!text.includes('[secret ')) return findings
    const markers = [...text.matchAll(MARKER)].filter(([, name]) => this.#names.has(name!))
    let next = 0
    return findings.filter(({ start, end }) => {
      while (next < markers.length && markers[next]!.index + markers[next]![0].length < end) next++
      return start < (markers[next]?.index ?? Infinity)
    })
  }
}

const shapeId = (key: string): string => key.replace(/\s|\\+[rn]/g, '')

/** Joins findings that overlap. The longest known one gives the name. */
function merge(findings: Finding[]): Finding[] {
  const merged: Finding[] = []
  let named = 0
  for (const finding of findings.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    const length = finding.known ? finding.end - finding.start : 0
    if (!last || finding.start >= last.end) {
      merged.push(finding)
      named = length
      continue
    }
    last.end = Math.max(last.end, finding.end)
    if (length > named) [last.name, last.known, named] = [finding.name, true, length]
  }
  return merged
}

function replace(
  text: string,
  findings: Finding[],
  from: number,
  to: number,
  onFound?: (name: string) => void,
) {
  let [scrubbed, at] = ['', from]
  for (const { start, end, name } of findings) {
    if (end <= from || start >= to || from === to) continue
    scrubbed += text.slice(at, Math.max(at, start)) + marker(name)
    at = Math.min(end, to)
    onFound?.(name)
  }
  return scrubbed + text.slice(at, to)
}
