import { unescape } from 'node:querystring'
import { asName } from '../marker.ts'
import { findKeyShapes } from '../scrub/key-shapes.ts'
import type { Secret } from '../scrub/secret.ts'
import { loginsIn } from './logins.ts'
import { describesSetup, isPlausibleName, namesLookupKey, saysPassword, saysSecret } from './names.ts'
import { isCommonWord, isPlaceholder, isSetting } from './plain.ts'
import { isNoIdentifier, looksRandom, randomPieces } from './randomness.ts'
import { isUrl } from './url.ts'
import { isConnectionString, isPlainText } from './words.ts'

/**
 * Why a value may be secret: the user `typed` it as one, it is `named` as one, it is `placed` in a dotenv
 * file under a name that tells nothing, or only its `shape` can tell.
 */
export type Evidence = 'typed' | 'named' | 'placed' | 'shape'

/** For a name in a dotenv file. */
export const evidenceOf = (name: string): Evidence =>
  saysSecret(name) && !namesLookupKey(name) ? 'named' : describesSetup(name) ? 'shape' : 'placed'

/** A word, a number, a path or a media type. */
const ORDINARY =
  /^(?:[A-Za-z]{1,15}|[\d.]{1,11}|\.{0,2}\/[\w./-]*|[\w.-]+\/[\w./-]+\.[a-z]{2,4}|(?:application|text|image)\/[a-z+.-]+)$/

const whole = (name: string, value: string): Secret => ({ name, value, pieces: randomPieces(value) })

/** What to scrub of one variable's value. Ordinary words stay, since source code is full of them. */
export function secretsInValue(label: string, value: string, evidence: Evidence): Secret[] {
  const name = /^[A-Z_][A-Z0-9_]*$/.test(label) ? label : asName(label)
  if (!value.trim()) return []
  if (isUrl(value) || /^\s*[{[]\s*["{]|-----BEGIN /.test(value)) {
    const parts = isUrl(value)
      ? secretsInUrl(name, value)
      : secretsInText(name, value, 'data').map((secret) => ({ ...secret, name }))
    const isSecret = evidence === 'typed' ? !isCommonWord(value) : parts.some((part) => !part.contexts)
    return isSecret ? [{ name, value, pieces: [] }, ...parts] : parts
  }
  const secret = whole(name, value)
  const logins = loginsIn(value).flatMap((login) => secretsInValue(name, login.value, 'named'))
  if (logins.length) return [isConnectionString(value) ? { ...secret, pieces: [] } : secret, ...logins]
  if (evidence === 'placed' && value.length >= 8 && (!ORDINARY.test(value) || secret.pieces.length > 0)) {
    return secretsInValue(label, value, 'named')
  }
  if (evidence === 'shape' || evidence === 'placed') {
    const isToken = secret.pieces.some((piece) => /[^\s._:/-]{12}|^[0-9a-f-]{36}$/i.test(piece))
    return isToken || findKeyShapes(value).length ? [secret] : []
  }
  if (evidence === 'named' && !secret.pieces.length && isPlaceholder(value)) return []
  if (isSetting(value) && !saysPassword(name)) return []
  if (!isCommonWord(value) && value.length >= (evidence === 'typed' ? 4 : 6)) return [secret]
  if (/^(?:true|false|[01])$/i.test(value)) return []
  return [{ ...secret, contexts: ['', '"', "'"].map((quote) => [`${label}=${quote}`, quote]) }]
}

function secretsInUrl(name: string, url: string): Secret[] {
  return loginsIn(url).flatMap(({ start, value }): Secret[] => {
    if (isPlaceholder(value) && !looksRandom(value)) return []
    // A password that is also the user's or the database's name is all over the project.
    if (value.length < 6 || isCommonWord(value) || url.split(value).length > 2) {
      const context: [string, string] = [url.slice(0, start), url.charAt(start + value.length)]
      if (!looksRandom(value)) return [{ name, value, pieces: [], contexts: [context] }]
    }
    return [whole(name, value), whole(name, unescape(value))]
  })
}

/** Of the values in one text. A file with more is a table of ids or hashes, and would slow every start. */
const MAX_CHARACTERS = 64 * 1024

const PEM = /-----BEGIN ([A-Z0-9 ]{1,40})-----((?:[^-]|-(?!----)){1,65536})-----END \1-----/g
const URL_IN_TEXT = /\b[a-z][a-z0-9+]{1,20}:\/\/[^\s"'`<>\\]{1,2048}/gi
const KEY = /(?<![\w.-])([\w.-]{2,80})/
/** As in code and settings, in XML, and in `.netrc`. */
const SEPARATOR =
  /["']?[ \t]*(?:=>|:=|[:=])[ \t]*|>|(?<=(?:^[ \t]*|\b(?:login|machine)[ \t]+\S{1,256}[ \t]+)password)[ \t]+/m
const QUOTED = /"((?:\\.|[^"\\\n]){1,4096})"|'([^'\n]{1,4096})'|`([^`\n]{1,4096})`/
const BARE = /([^\s"'`<]{1,4096})((?: [\p{L}\d]{1,40}){0,40})/u
const PAIR = new RegExp(`${KEY.source}(?:${SEPARATOR.source})(?=(?:${QUOTED.source}|${BARE.source}))`, 'gmu')

/** `RESET_PASSWORD: 'resetPassword'`, `'auth/reset-password'` and the like name something in the code. */
function isIdentifier(key: string, value: string): boolean {
  if (!/^[A-Za-z_$][A-Za-z_$.:/-]*$/.test(value) || !isPlainText(value.replaceAll('$', '_'))) return false
  return (
    /[a-z][A-Z]|_/.test(value) || asName(value).includes(asName(key)) || asName(key).includes(asName(value))
  )
}

/** The secrets in a file. In `source`, words under a `key` are none. */
export function secretsInText(fallback: string, text: string, kind: 'data' | 'source'): Secret[] {
  const secrets: Secret[] = []
  const rest = text
    .replace(PEM, (block, label: string, body: string) => {
      if (!/CERTIFICATE|PUBLIC/.test(label)) secrets.push(pemSecret(fallback, block, body))
      return ' '
    })
    .replace(URL_IN_TEXT, (url) => {
      secrets.push(...secretsInUrl(fallback, url))
      return ' '
    })

  for (const [lead, key = '', double, single, backtick, word = '', words] of rest.matchAll(PAIR)) {
    // After a colon a plain word starts a phrase, as in YAML and in prose.
    const bare = /:\s+$/.test(lead) && /^[A-Za-z]{1,11}$/.test(word) ? word + words : word
    const value = double?.replace(/\\(["\\/])/g, '$1') ?? single ?? backtick ?? (kind === 'data' ? bare : '')
    if (!value || /^[{[|>]|\$\{/.test(value) || !saysSecret(key)) continue
    if (kind === 'source' && isIdentifier(key, value)) continue
    // A label repeats its key: `"confirmPassword": "Confirm"`.
    if (/^[A-Z][a-z]+$/.test(value) && asName(key).includes(value.toUpperCase())) continue
    const mixed = value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !/^#|\s/.test(value)
    const password = saysPassword(key) && (mixed || kind === 'data' || /^(?![A-Z_]+$)\S{12,}$/.test(value))
    if (!password && !(mixed && (kind === 'data' || looksRandom(value)))) continue
    secrets.push(...secretsInValue(isPlausibleName(key) ? key : fallback, value, 'named'))
  }

  const strings = kind === 'data' ? rest : literalsIn(rest).join(' ')
  for (const [token] of strings.matchAll(/[\w+/.~-]{12,4096}={0,2}/g)) {
    secrets.push(...secretsInValue(fallback, token, 'shape'))
  }
  let learned = 0
  return secrets.filter(({ value }) => (learned += value.length) <= MAX_CHARACTERS)
}

/** What in source code may be a value: a one-word string, a line comment, or a word that is no identifier. */
const literalsIn = (source: string): string[] => [
  ...(source.match(/(["'`])[^\s"'`]{16,4096}\1|(?:\/\/|#).*/g) ?? []),
  // After `@` or `sha256:` comes the hash that pins an action or an image.
  ...(source.match(/(?<![\w+/@-]|sha\d+:)[\w+/-]{20,4096}/g) ?? []).filter(isNoIdentifier),
]

function pemSecret(name: string, block: string, body: string): Secret {
  // All keys of one type start alike.
  const piece = body
    .replace(/\\r|\r/g, '')
    .replaceAll('\\n', '\n')
    .trim()
  return { name, value: block, pieces: [piece.slice(piece.length > 100 ? 52 : piece.length > 60 ? 22 : 0)] }
}
