// Passwords that have no credential's name beside them, so that only their place tells.
import { anyOf } from '../../files/patterns.ts'
import { isGenerated, isGeneratedPassword } from '../values/generated.ts'
import { loginsIn, URLS } from '../values/logins.ts'
import { EXPRESSION, type Setting, TEMPLATE } from './setting.ts'

/** Each captures the password. */
const GO_DSN = /(?=@(?:tcp|unix)\()(?<=\w:([^\s"'@]{1,256}))/
const CURL_USER = /\s(?:-u|--user)[ =]["']?[\w.@-]{1,256}:([^\s"']+)/
const MYSQL_OPTION = /\b(?:mysql|mariadb)[^\n]{0,256}?\s-p["']?([^\s"']+)/
const PHP_CONNECTION = /\b(?:PDO|mysqli(?:_connect)?)\((?:[^,]{1,256},){2}\s*["']([^"']+)/
const IN_CALLS = new RegExp(anyOf(GO_DSN, CURL_USER, MYSQL_OPTION, PHP_CONNECTION), 'dg')

/** Bundler keeps `user:password` or a token under a host's name, spelled with `__` for each dot. */
const BUNDLER_LOGIN =
  /^BUNDLE_(?!BUILD__|LOCAL__|MIRROR__)\w{1,100}?(?:__|:\/\/)\S{1,256}: +["']?([^\s"']+)/dgm

const generated = (start: number, value: string): Setting[] =>
  !TEMPLATE.test(value) && isGeneratedPassword(value) ? [{ name: 'PASSWORD', start, value, sure: true }] : []

const inCalls = (text: string): Setting[] =>
  [...text.matchAll(IN_CALLS)].flatMap((match) => {
    const [start, end] = match.indices!.findLast(Boolean)!
    return generated(start, text.slice(start, end))
  })

const inBundlerConfig = (text: string): Setting[] =>
  [...text.matchAll(BUNDLER_LOGIN)].flatMap(({ 1: login = '', indices }) =>
    [...login.matchAll(/[^:]+/g)].flatMap(({ 0: half, index }) => generated(indices![1]![0] + index, half)),
  )

const inUrls = (text: string): Setting[] =>
  [...text.matchAll(URLS)].flatMap(({ 0: url, index }) =>
    (url.includes('@') ? loginsIn(url) : [])
      .filter(({ start, value }) => url[start + value.length] === '@' && !EXPRESSION.test(value))
      .map(({ start, value }) => ({
        name: 'PASSWORD',
        start: index + start,
        value,
        sure: isGeneratedPassword(value),
      })),
  )

const MCP_SERVERS = /\bmcp_?servers\b/i
const SERVER_URL = /\b(?:url|serverUrl|httpUrl)"?\s*[:=]\s*"(https?:\/\/[^\s"]+)/dg

/** A hosted MCP server often has its user's token in its path. Elsewhere such a part of a URL is mostly an id. */
const inMcpServers = (text: string): Setting[] =>
  [...text.matchAll(SERVER_URL)].flatMap(({ 1: url = '', indices }) =>
    loginsIn(url)
      .filter(({ value }) => value.length >= 16 && isGenerated(value))
      .map(({ start, value }) => ({ name: 'MCP_TOKEN', start: indices![1]![0] + start, value, sure: true })),
  )

export const passwordsByPlace = (text: string): Setting[] => [
  ...inCalls(text),
  ...(text.includes('BUNDLE_') ? inBundlerConfig(text) : []),
  ...(MCP_SERVERS.test(text) ? inMcpServers(text) : []),
  ...(text.includes('@') ? inUrls(text) : []),
]
