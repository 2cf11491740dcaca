import { asEscapes } from '../../base/escapes.ts'

/** A secret in an encoding, and how many of its letters and digits in a row count as a leak. */
export interface Encoded {
  text: string
  enough: number
}

const reversed = (text: string): string => [...text].reverse().join('')

const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (c) => String.fromCharCode(c.charCodeAt(0) + (c.toLowerCase() < 'n' ? 13 : -13)))

/** The ways in which programs escape a value inside other text. */
function escapes(value: string): string[] {
  if (/^[\w.-]*$/.test(value)) return [value]
  const json = JSON.stringify(value).slice(1, -1)
  const url = encodeURIComponent(value.toWellFormed())
  const strictUrl = url.replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`)
  return [
    value,
    json,
    JSON.stringify(json).slice(1, -1),
    json.replaceAll('/', '\\/'),
    json.replace(/[^ -~]/g, asEscapes),
    url,
    url.replace(/%../g, (escape) => escape.toLowerCase()),
    strictUrl,
    strictUrl.replaceAll('%2F', '/'),
    encodeURI(value.toWellFormed()),
    new URLSearchParams({ v: value }).toString().slice(2),
  ]
}

// oxlint-disable-next-line no-control-regex
const COLOUR = /\x1b(?:\[[\d;]{0,64}(?:[mK]|$)|$)/g

/** A text and, if it has colour codes, the same with spaces for them: a highlight may cut a secret up. */
export const readingsOf = (text: string): string[] =>
  text.includes('\x1b') ? [text, text.replace(COLOUR, (code) => ' '.repeat(code.length))] : [text]

/** The base64 characters that depend on these bytes alone, at each of the three alignments. */
export const base64Cores = (bytes: Buffer): string[] =>
  [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  )

/** Spellings to match exactly. */
export function spellings(value: string): string[] {
  const bytes = Buffer.from(value)
  return [
    ...new Set([...escapes(value), reversed(value), bytes.toString('base64'), bytes.toString('base64url')]),
  ]
}

/** Encodings of the bytes. Fewer symbols need a longer match to rule out chance. */
export function byteEncodings(value: string): Encoded[] {
  const bytes = Buffer.from(value)
  return [
    ...base64Cores(bytes).map((text) => ({ text, enough: 12 })),
    { text: bytes.toString('hex'), enough: 20 },
    { text: bytes.join(' '), enough: 22 },
    { text: Array.from(bytes, (byte) => `${byte}`.padStart(3, '0')).join(' '), enough: 27 },
  ]
}

/**
 * A long password made of words, to match whole whatever its case and spacing. `session-secret` is left
 * out, since it would match `SESSION_SECRET`.
 */
export const phraseEncodings = (value: string): string[] =>
  /^[^/]{12,256}$/.test(value) && !/secret|pass|token|key|senha/i.test(value)
    ? [value, reversed(value), rot13(value)]
    : []

/** Every encoding of a random piece, to match whatever its case, spacing and punctuation. */
export const pieceEncodings = (piece: string): Encoded[] => [
  ...[...escapes(piece), reversed(piece), rot13(piece)].map((text) => ({ text, enough: 10 })),
  ...byteEncodings(piece),
]
