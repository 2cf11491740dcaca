import { createCipheriv, createHash } from 'node:crypto'
import { STAND_IN_TAG } from '../scrub/key-shapes.ts'
import { issuerPrefix } from '../values/issuers.ts'
import { looksRandom } from '../values/randomness.ts'

const LOWER = 'abcdefghijklmnopqrstuvwxyz'
const UPPER = LOWER.toUpperCase()
const HEX = '0123456789abcdef'
/** The digits that base32 has. */
const DIGITS = '234567'
const CLASSES: [has: RegExp, alphabet: string][] = [
  [/\p{Ll}/u, LOWER],
  [/\p{Lu}/u, UPPER],
  [/\d/, DIGITS],
]

/** It depends on the seed alone, so a fake is stable and tells nothing of the value but its shape. */
export function draw(seed: string, length: number, alphabet = LOWER): string {
  // A cipher stretches the hash to any length: Electron's crypto has no SHAKE.
  const key = createHash('sha256').update(seed).digest()
  const bytes = createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(Buffer.alloc(length))
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('')
}

/** A fake with the prefix, length, alphabet and layout of a key or a password. */
export function fakeToken(seed: string, value: string): string {
  if (/^eyJ[\w-]+\.[\w-]+\.[\w-]+$/.test(value)) return fakeJwt(seed, value.length)
  const prefix = issuerPrefix(value)
  const body = value.slice(prefix.length)
  const fake = fakeBody(seed, body, prefix)
  return fake === body && /\w/.test(body) ? fakeToken(`${seed}+`, value) : prefix + fake
}

function fakeJwt(seed: string, length: number): string {
  const start = (sub: string) =>
    [{ alg: 'HS256', typ: 'JWT' }, { sub }]
      .map((part) => `${Buffer.from(JSON.stringify(part)).toString('base64url')}.`)
      .join('')
  // The signature makes up the length, and no base64 is one character longer than a multiple of four.
  const claims = (length - start('stand-in').length) % 4 === 1 ? start('standin') : start('stand-in')
  return `${claims}${draw(seed, Math.max(43, length - claims.length) - 1, LOWER + UPPER)}A`
}

function fakeBody(seed: string, body: string, prefix: string): string {
  if (/^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(body)) {
    const uuid = draw(seed, 30, HEX).replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-')
    return /[A-F]/.test(body) ? uuid.toUpperCase() : uuid
  }
  if (/^\p{L}+(?: \p{L}+)+$/u.test(body)) return fakeWords(seed, body)
  // Separators are layout in a generated key. In a password, or in base64url, their places are content.
  const isBase64Url = /[a-z]/.test(body) && /[A-Z]/.test(body) && !prefix.startsWith('xox')
  const hasLayout = /^[\d.-]+$/.test(body) || (/^[\w.:-]+$/.test(body) && looksRandom(body))
  if (!hasLayout) return fakeRun(seed, body, body)
  const runs = isBase64Url ? /[^.:]+/g : /[^.:-]+/g
  return body.replace(runs, (run, at: number) => fakeRun(`${seed} ${at}`, run, run.length < 8 ? body : run))
}

/** As many words, of even length: the real lengths would narrow a recovery phrase down. */
function fakeWords(seed: string, phrase: string): string {
  const count = phrase.split(' ').length
  const letters = draw(seed, phrase.length - count + 1)
  const edge = (word: number) => Math.round((word * letters.length) / count)
  return Array.from({ length: count }, (_, word) => letters.slice(edge(word), edge(word + 1))).join(' ')
}

/** `sample` shows the alphabet. Each kind of character in it is in the fake too, as password rules demand. */
function fakeRun(seed: string, run: string, sample: string): string {
  if (/^\d+$/.test(run)) return draw(seed, run.length, '123456789')
  if (/^[0-9a-f-]{8,}$/.test(sample)) return draw(seed, run.length, HEX)
  if (/^[0-9A-F-]{8,}$/.test(sample)) return draw(seed, run.length, HEX.toUpperCase())
  const alphabets = CLASSES.flatMap(([has, alphabet]) => (has.test(sample) ? [alphabet] : []))
  // Strict decoders want the spare bits before base64's padding to be zero.
  const padding = /^[\w+/-]+(={1,2})$/.exec(run)?.[1]
  const end = padding ? `A${padding}` : /[^\p{L}\p{N}\s_+/=.:-]/u.test(run) ? '!' : ''
  const tag = run.length >= 16 && alphabets.includes(UPPER) ? STAND_IN_TAG : ''
  const ofEach = alphabets.map((alphabet) => draw(`${seed} ${alphabet}`, 1, alphabet)).join('')
  const drawn = draw(seed, run.length, alphabets.join('') || LOWER)
  return (tag + ofEach + drawn).slice(0, run.length - end.length) + end
}
