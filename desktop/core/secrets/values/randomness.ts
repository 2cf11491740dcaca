import { issuerPrefix } from './issuers.ts'

const VOWEL = /[aeiouy]/
const RARE = /[jqxz]/
/** Pairs of two vowels, two consonants or a rare letter that words often have. */
const CLUSTERS = new Set(
  (
    'ai ao au ay bl br ch ck cl cr ct dd dr ds ea ee ei ex ey ff fl fr ft gh gl gn gr ht ia ie io ix iz je jo js ' +
    'ks lb ld ll ls lt mb mm mp ms nc nd nf ng nk nn ns nt nv oa oi oo ou ox oy ph pl pp pr ps pt qu rc rd rg ' +
    'rk rl rm rn rr rs rt rv sc sh sk sl sp ss st sw tc th tp tr ts tt ua ue ui wh wn xp xt ze'
  ).split(' '),
)

const isDigit = (c: string): boolean => c >= '0' && c <= '9'

/** Whether words, numbers and identifiers often have these two characters side by side. */
function isOrdinaryPair(a: string, b: string): boolean {
  if (isDigit(a) || isDigit(b)) return isDigit(a) && isDigit(b)
  if (a >= 'a' && b < 'a') return false
  // An alphabet, as in code that makes tokens, is not a token.
  if (b.charCodeAt(0) - a.charCodeAt(0) === 1) return true
  const pair = (a + b).toLowerCase()
  return CLUSTERS.has(pair) || (VOWEL.test(pair[0]!) !== VOWEL.test(pair[1]!) && !RARE.test(pair))
}

/** The share of neighbours that are odd: about 0.75 in random base62, and under 0.25 in identifiers. */
function oddness(text: string): number {
  let [pairs, odd] = [0, 0]
  for (const run of text.slice(0, 512).match(/[A-Za-z0-9]{2,}/g) ?? []) {
    pairs += run.length - 1
    for (let at = 1; at < run.length; at++) if (!isOrdinaryPair(run[at - 1]!, run[at]!)) odd++
  }
  return pairs ? odd / pairs : 0
}

const HEX = /^(?:[0-9a-f]{16,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i

/** Whether a text was made by a generator, so that no part of it turns up in other text by chance. */
export function looksRandom(text: string): boolean {
  if (text.replace(/[^A-Za-z0-9]/g, '').length < 10 || new Set(text.slice(0, 512)).size < 6) return false
  return (HEX.test(text) && !/01234567|12345678/.test(text)) || oddness(text) >= 0.36
}

/** A higher bar, for a word that stands in code, where a name may be full of initials. */
export const isNoIdentifier = (word: string): boolean => HEX.test(word) || oddness(word) >= 0.45

/** The share of a text that is in words: runs of small letters, perhaps after a capital, that can be pronounced. */
export function shareOfWords(text: string): number {
  const words = text.match(/[A-Z][a-z]{2,}|[a-z]{3,}/g)?.filter((run) => oddness(run) <= 0.25) ?? []
  return words.join('').length / text.length
}

/** Starts that a secret shares with public values: a JWT's header and claims, a Stripe account's id. */
const SHARED_START = /^eyJ[\w-]+\.eyJ[\w-]+\.|^[sr]k_(?:test|live)_51[A-Za-z0-9]{15}(?=[A-Za-z0-9]{60})/

/** The random stretches of a value, without the words around and between them. */
export function randomPieces(value: string): string[] {
  const rest = value.slice((SHARED_START.exec(value)?.[0] ?? issuerPrefix(value)).length)
  const pieces: string[] = []
  let from = 0
  for (const { 0: run, index } of rest.matchAll(/[A-Za-z0-9]+/g)) {
    if (!/^[A-Z]?[a-z]{4,}$/.test(run) || oddness(run) > 0.2) continue
    pieces.push(rest.slice(from, index))
    from = index + run.length
  }
  pieces.push(rest.slice(from))
  return pieces.filter(looksRandom)
}
