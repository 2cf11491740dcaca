import { anyPrefix, KEY_PREFIXES, KEY_SHAPES } from '../values/issuers.ts'
import { looksRandom } from '../values/randomness.ts'

/** Written into stand-ins that have a key's shape, so that nobody mistakes one for a key. */
export const STAND_IN_TAG = 'STANDIN'

const PREFIXES = KEY_SHAPES.flatMap(([name, prefixes]) => prefixes.map((prefix) => ({ name, prefix })))

const BREAK = String.raw`(?:\s|\\{1,2}[rn]){1,40}`
const PEM =
  `-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:${BREAK}[A-Za-z0-9+/=]{40,4096}){1,200}` +
  `(?:(?:${BREAK}[A-Za-z0-9+/=]{1,39})?${BREAK}-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?`
const URL_PASSWORD = String.raw`://[\w.-]{0,64}:([\w%.~-]{12,256})@`
const KEYS = new RegExp(
  [...KEY_SHAPES.map(([, prefixes, body]) => anyPrefix(prefixes) + body), PEM, URL_PASSWORD].join('|'),
  'y',
)
/** Where a key may start. Looking back from a `_` or `-` is several times faster than trying each prefix. */
const STARTS = new RegExp(
  `[_-](?<=(${anyPrefix(KEY_PREFIXES.filter((prefix) => /[_-]$/.test(prefix)))}))|` +
    `${anyPrefix([...KEY_PREFIXES.filter((prefix) => !/[_-]$/.test(prefix)), '-----BEGIN', '://'])}`,
  'g',
)
const PLACEHOLDER = new RegExp(`${STAND_IN_TAG}|EXAMPLE|[_-](?:[xX]+$|your|YOUR)`)

export interface KeyShape {
  start: number
  end: number
  name: string
}

/** The keys that a text holds, judged by shape alone. */
export function findKeyShapes(text: string): KeyShape[] {
  const found: KeyShape[] = []
  STARTS.lastIndex = 0
  for (let match = STARTS.exec(text); match; match = STARTS.exec(text)) {
    const shape = keyAt(text, STARTS.lastIndex - (match[1] ?? match[0]).length)
    if (!shape) continue
    found.push(shape)
    STARTS.lastIndex = shape.end
  }
  return found
}

function keyAt(text: string, start: number): KeyShape | undefined {
  KEYS.lastIndex = start
  const [key, password] = KEYS.exec(text) ?? []
  if (!key) return undefined
  const end = start + key.length
  if (key.startsWith('-----')) return { start, end, name: 'PRIVATE_KEY' }
  if (PLACEHOLDER.test(key)) return undefined
  if (password) {
    return looksRandom(password)
      ? { start: end - 1 - password.length, end: end - 1, name: 'PASSWORD' }
      : undefined
  }
  const before = text.slice(Math.max(0, start - 12), start)
  const isInsideWord = /(?<!\\|%[0-9A-F])[A-Za-z0-9]$/.test(before)
  // Firebase's web key has the shape of a Google key, and is public.
  if (isInsideWord || (key.startsWith('AIza') && /apiKey\W+$/.test(before))) return undefined
  return { start, end, name: PREFIXES.find(({ prefix }) => key.startsWith(prefix))!.name }
}

const startsOf = (text: string): string[] => [...text].map((_, at) => text.slice(0, at + 1))
const UNFINISHED_KEY = new RegExp(
  `(?<![A-Za-z0-9](?<!\\\\.|%..))(?:${anyPrefix(KEY_PREFIXES)}[\\w.+/=-]*|` +
    `${anyPrefix([...new Set(KEY_PREFIXES.flatMap(startsOf))])})$|` +
    `${anyPrefix(startsOf('-----BEGIN'))}$|:/?$|://[\\w.-]*(?::[\\w%.~-]*)?$`,
)
const UNFINISHED_PEM =
  /^-----BEGIN [A-Z ]*-{0,4}$|^-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----[\w\s+/=\\]*(?:-{1,5}(?:[A-Z ]+-{0,4})?)?$/

/** A key file in base64. */
const LONGEST_KEY = 8100

/** Where the end of a text starts that more text could make into a key. */
export function unfinishedKeyShape(text: string): number {
  const recent = text.slice(-16_000)
  const pem = recent.includes('-----BEGIN ') ? recent.slice(recent.lastIndexOf('-----BEGIN ')) : ''
  if (UNFINISHED_PEM.test(pem)) return text.length - pem.length
  const from = Math.max(recent.length - LONGEST_KEY, recent.lastIndexOf(' '), recent.lastIndexOf('\n'), 0)
  const word = recent.slice(from).split(/\s/).at(-1)!
  const at = word.search(UNFINISHED_KEY)
  return at < 0 ? text.length : text.length - word.length + at
}
