import { inOrder } from '../../files/patterns.ts'
import { isGenerated } from '../values/generated.ts'

const PEM_HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/
/** The body may be quoted, joined or commented line by line, as in code. */
const PEM_BODY = new RegExp(
  inOrder(PEM_HEADER, /((?:[\w\s+/=\\"'`,:;&#*]|-(?!----)|\.(?!\.\.)){20,16000})(?:-{5,}END |$)/),
  'g',
)
/** A whole line that starts as DER or OpenSSH keys do. */
const FIRST_LINE = /(?<![\w+/])(?=M[A-Z]|b3Bl)([A-Za-z0-9+/]{64,76})(?![\w+/]|\.\.\.)/
const FOOTER_FOLLOWS = /(?=(?:(?!-----|\.\.\.)[^]){1,16000}-{5,}END )/
/** Anything may stand around a key's first line, such as a call or an e-mail's `>`. */
const PEM_LINE = new RegExp(inOrder(PEM_HEADER, /(?:(?!-----)[^]){1,200}?/, FIRST_LINE, FOOTER_FOLLOWS), 'g')
const OTHER_KEYS = [
  /^PuTTY-User-Key-File-\d[^]*?Private-Lines: \d+\s+(\S+)/,
  /\bAGE-SECRET-KEY-1([0-9A-Z]{20,})/,
]
/** Formats in which a field is a private key: Google's service accounts and logins, and a JSON Web Key. */
const KEY_FIELDS: [format: RegExp, field: RegExp][] = [
  [
    /\btype\\?["']?\s*(?::|=>?)\s*\\?["']?service_account\b/,
    /\bprivate_key\\?["']?\s*(?::|=>?)\s*\\?["']?([^"'\n]{16,})/,
  ],
  [/"type"\s*:\s*"authorized_user"/, /"refresh_token"\s*:\s*"([^"]+)"/],
  [/"kty"\s*:\s*"(?:RSA|EC|OKP)"/, /"d"\s*:\s*"([^"]+)"/],
]

/**
 * Every text with a private key holds one of these. Each is cut down to under eight bytes that start with a
 * rare one, since Node finds such a text in a buffer ten times faster than the whole word.
 */
export const KEY_HINTS = [
  'VATE KE', // PRIVATE KEY
  '_accoun', // service_account
  'zed_use', // authorized_user
  '"kty"',
  'Y-User', // PuTTY-User-Key-File
  'GE-SECR', // AGE-SECRET-KEY
]

/** A line of each private key in a text. A sample whose body is cut short or made of words has none. */
export function privateKeysIn(text: string): string[] {
  if (!KEY_HINTS.some((hint) => text.includes(hint))) return []
  const bodies = [
    ...[...text.matchAll(PEM_BODY), ...text.matchAll(PEM_LINE)].map(([, body]) => body),
    ...OTHER_KEYS.map((key) => key.exec(text)?.[1]),
    ...KEY_FIELDS.map(([format, field]) => (format.test(text) ? field.exec(text)?.[1] : undefined)),
  ]
  return bodies.flatMap((body = '') =>
    body.includes('...') ? [] : (body.match(/[\w+/-]{16,}/g)?.findLast(isGenerated) ?? []),
  )
}
