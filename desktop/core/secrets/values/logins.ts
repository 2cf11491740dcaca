import { type Span, withoutOverlaps } from '../spans.ts'
import { saysSecret } from './names.ts'
import { isBoolean } from './plain.ts'
import { isUrl, urlCredentials } from './url.ts'

/** One URL of a list ends at the comma before the next. */
export const URLS = /\b[a-z][a-z0-9+.:-]{0,30}:\/\/(?:(?!,[a-z][a-z0-9+]{0,30}:\/\/)[^\s"'`<>])*/gi
/** `Password=…;` as in ADO.NET, `password=… host=…` as in libpq, and `"password": "…"`. */
const PAIR_NAME = /(?<![\w.-])([\w.-]{2,60})(?:["']\s*:|\s*=)\s*/g
const PAIR_VALUE = /"((?:""|\\.|[^"\\])*)"|'((?:''|\\.|[^'\\])*)'|\{([^}]*)\}|(.*?)(?=;|[\s,&][\w.-]+=|$)/dsy
/** `user:password@tcp(host)/db` as in Go, and Oracle's `jdbc:oracle:thin:user/password@host`. */
const BARE_LOGIN = /^(?:jdbc:oracle:\w+:\w+\/|(?!mailto:|jdbc:)[^\s:@/]*:(?!\/\/))(\S+)@[^@]+$/d
/** `--requirepass …` among a program's options, and a header such as `Authorization: Bearer …`. */
const OPTION_OR_HEADER =
  /(?<!\S)--([\w-]{2,60}) +(?!-)["']?([^\s"']+)|\b(Authorization): *\w+ +([^\s"',;]+)/dgi

function inUrls(value: string): Span[] {
  if (isUrl(value) && !/,[a-z][a-z0-9+]{0,30}:\/\//i.test(value)) return urlCredentials(value)
  return [...value.matchAll(URLS)].flatMap(({ 0: url, index }) =>
    urlCredentials(url).map((found) => ({ ...found, start: index + found.start })),
  )
}

function inPairs(value: string): Span[] {
  const found: Span[] = []
  let end = 0
  for (const { 0: lead, 1: name = '', index } of value.matchAll(PAIR_NAME)) {
    if (index < end || !saysSecret(name)) continue
    PAIR_VALUE.lastIndex = index + lead.length
    const [start, stop] = PAIR_VALUE.exec(value)!.indices!.findLast(Boolean)!
    end = stop
    if (stop > start && !isBoolean(value.slice(start, stop)))
      found.push({ start, value: value.slice(start, stop) })
  }
  return found
}

const inOptions = (value: string): Span[] =>
  [...value.matchAll(OPTION_OR_HEADER)].flatMap((match) => {
    const [start, end] = match.indices!.findLast(Boolean)!
    return saysSecret(match[1] ?? match[3]!) ? [{ start, value: value.slice(start, end) }] : []
  })

/** The credentials in a URL, a list of URLs or a connection string, in order and without overlaps. */
export function loginsIn(value: string): Span[] {
  if (isUrl(value)) return inUrls(value)
  const bare = BARE_LOGIN.exec(value)
  const spans = [...inUrls(value), ...inPairs(value), ...inOptions(value)]
  if (bare) spans.push({ start: bare.indices![1]![0], value: bare[1]! })
  return withoutOverlaps(value, spans)
}
