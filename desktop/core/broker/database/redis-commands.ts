// https://redis.io/docs/latest/develop/reference/protocol-spec/
import type { Reader } from '../reader.ts'

/** Settings whose value is a password. */
const SECRET_SETTINGS = [
  'requirepass',
  'masterauth',
  'primaryauth',
  'tls-key-file-pass',
  'tls-client-key-file-pass',
]
/** These show other clients' commands or the server's memory, load code, or make it sign in to another server. */
const REFUSED_COMMANDS = new Set([
  'MONITOR',
  'SLOWLOG',
  'COMMANDLOG',
  'DEBUG',
  'MODULE',
  'REPLICAOF',
  'SLAVEOF',
  'FAILOVER',
  'SENTINEL',
])
/** Of these commands, every other subcommand is refused. */
const ALLOWED_SUBCOMMANDS = new Map([
  ['ACL', /^(?:WHOAMI|CAT|USERS|HELP)$/i],
  ['CLUSTER', /^(?:INFO|NODES|SLOTS|SHARDS|KEYSLOT|MYID|HELP)$/i],
  ['CONFIG', /^(?:GET|SET|RESETSTAT|HELP)$/i],
])

/**
 * A Lua script can read the slow log, and what a script does cannot be told from its text. So the log must not
 * be made to record every command, the sign-in among them. No script can change a setting.
 */
const LOG_SETTING = /^(?:slowlog|commandlog)-/i

const MAX_WORDS = 100

/** Whether a command is judged by all its words. Any other is passed on as it arrives. */
const isJudged = (name: string): boolean =>
  name === 'AUTH' || name === 'HELLO' || REFUSED_COMMANDS.has(name) || ALLOWED_SUBCOMMANDS.has(name)

/** The server compares names up to a zero byte. */
export const nameOf = (word = ''): string => word.split('\0')[0]!.toUpperCase()

/** Whether the reply to a command, or what it makes the server do, could give the password away. */
export function mayRevealPassword([first, subcommand = '', ...args]: string[]): boolean {
  const name = nameOf(first)
  if (REFUSED_COMMANDS.has(name) || ALLOWED_SUBCOMMANDS.get(name)?.test(subcommand) === false) return true
  if (name !== 'CONFIG') return false
  if (nameOf(subcommand) === 'SET') return args.some((word) => LOG_SETTING.test(word))
  return nameOf(subcommand) === 'GET' && args.some(mayMatchSecretSetting)
}

/** `CONFIG GET` takes a glob. Only the letters before its first special character are compared. */
function mayMatchSecretSetting(pattern: string): boolean {
  const literal = /^[\w-]*/.exec(pattern)![0].toLowerCase()
  return SECRET_SETTINGS.some((setting) =>
    literal.length < pattern.length ? setting.startsWith(literal) : setting === literal,
  )
}

export const bulk = (word: string, encoding: BufferEncoding = 'latin1'): Buffer =>
  Buffer.from(`$${Buffer.byteLength(word, encoding)}\r\n${word}\r\n`, encoding)

export const encode = (words: string[], encoding?: BufferEncoding): Buffer =>
  Buffer.concat([Buffer.from(`*${words.length}\r\n`), ...words.map((word) => bulk(word, encoding))])

export async function readLength(reader: Reader, mark: '*' | '$'): Promise<number> {
  const line = await reader.line()
  if (line[0] !== mark || !/^.\d{1,10}$/.test(line)) throw new Error('a command is malformed')
  return Number(line.slice(1))
}

const readWord = async (reader: Reader) =>
  (await reader.bytes((await readLength(reader, '$')) + 2)).toString('latin1').slice(0, -2)

/** A command's first words, as Latin-1, and how many more follow. With `whole`, or if it is judged, none does. */
export async function readCommand(
  reader: Reader,
  whole: boolean,
): Promise<{ words: string[]; unread: number }> {
  if ((await reader.peek()) !== '*'.charCodeAt(0))
    return { words: (await reader.line()).match(/\S+/g) ?? [], unread: 0 }
  const count = await readLength(reader, '*')
  const words = count ? [await readWord(reader)] : []
  if (whole || isJudged(nameOf(words[0]))) {
    if (count > MAX_WORDS) throw new Error('a command is too long')
    while (words.length < count) words.push(await readWord(reader))
  }
  return { words, unread: count - words.length }
}
