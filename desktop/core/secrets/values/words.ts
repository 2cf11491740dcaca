import { anyWord, inOrder } from '../../files/patterns.ts'
import { replaceSpans } from '../spans.ts'
import { loginsIn, URLS } from './logins.ts'
import { isNoIdentifier, looksRandom } from './randomness.ts'

/** Forms with a syntax of their own. Only the words that a form captures are judged further. */
const FORMS = [
  // `${NAME}`, `$NAME` and `$(command)`: what they refer to is judged under its own name.
  /\$\{[A-Za-z_]\w*(?::?-([^}]{0,256}))?\}|(?<![A-Za-z0-9])\$[A-Z_]+(?![\w$])|^\$(\([a-z].*\))$/g,
  URLS,
  // An address: the mailbox is judged, and so is the host.
  /(?<![\w.+-])([\w.+-]+)@(?=[\w-]+\.[a-z]|localhost\b)/gi,
  // Providers put a short random label in a host's name.
  /(?<![\w.-])(?![\w.-]*[a-z0-9]{24})(?:[a-z0-9-]+\.){2,}[a-z]{2,8}(?![\w.-])/g,
  // A colour, an IPv6 address, a moment and a duration.
  /#[0-9a-f]{3,8}\b|(?<![\w:])[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}(?![\w:])/gi,
  /\b\d{4}-\d\d-\d\dT[\d:.]+Z?|\bP(?:\d+[YMWD])*(?:T(?:\d+[HMS])+)?\b|\b(?:\d{1,4}[dhms]){2,4}\b/g,
  // A size, a share and a date's format.
  /\b\d+(?:x\d+|[KMGT]iB?)\b|\d%(?!\w)|%(?:[A-Za-z](?![A-Za-z0-9]{2})|(?=\())|\b(?:y{2,4}|Y{2,4}|MM|dd|DD|HH|hh|mm|ss|T){2,7}\b/g,
  // The query of a relative URL, and a currency's sign.
  /(?<=^(?:file:|\.{0,2}\/)\S{0,256})[?&](?=\w+=)|^[A-Z]{1,2}\$$/g,
  // A switch of the JVM, and the operators of an LDAP filter.
  /(?<!\S)-XX:[+-][A-Z][A-Za-z0-9]+|\([&!](?=\()/g,
  // `@daily`, `@scope/name`, `#general`, `~/data`, `^1.2` and a lone sign, as in cron or `Salt & Sea`.
  /(?<=^|[\s,])(?:[@#](?=[A-Za-z][A-Za-z_/-]*(?:$|[\s,]))|~(?=\/)|[~^](?=\d+\.\d)|[&?#$](?=\s|$))/g,
]
/** A regular expression with both anchors, as for allowed origins. */
const PATTERN = /^\^(?=.*(?:\\\.|\(.*\|.*\))).*\$$/
const SENTENCE_END = /(?<=\p{L})[!?](?=\s|$)/gu
const PLAIN_CHARACTERS = /^[\p{L}\p{M}\p{N}\p{Pd}\p{Pi}\p{Pf}\p{So}\s_.,:;/\\*+=|()[\]{}<>"'€£]*$/u

/** Names of technology that end in a number, or have several. */
const TECHNOLOGIES = anyWord(`
  argon oauth sqlite mysql postgres postgresql redis mongo python latin psycopg jinja chacha blake llama gemma
  pbkdf pkcs curve ed secp prime utf log mp tlsv sslv`)
const TECHNICAL = new RegExp(inOrder(/^/, TECHNOLOGIES, /\d+[a-z]{0,2}\d?$/), 'i')

const isOneCase = (letters: string): boolean => /^(?:[A-Z]?[a-z]*|[A-Z]+)$/.test(letters)

function isWord(letters: string): boolean {
  if (letters.length <= 5 || /[^A-Za-z]/.test(letters)) return true
  // A short word of one case cannot be told from short noise: `sqlsrv` is a driver.
  if (isOneCase(letters) && letters.length <= 9) return true
  if (isOneCase(letters) && letters.length > 24) return false
  return letters.length < 16 ? !isNoIdentifier(letters) : !looksRandom(letters)
}

/** `numbered` allows a whole word with a number, such as `shop2024`, which is also how people make passwords. */
function isWordOrNumber(run: string, numbered: boolean): boolean {
  if (/^\d+$/.test(run)) return run.length <= 20
  const letters = run.split(/\d+/)
  if (letters.length === 1) return isWord(run)
  if (TECHNICAL.test(run)) return true
  if (letters.length > 2 || /\d{9}/.test(run) || !letters.every(isWord)) return false
  const [before = '', after = ''] = letters
  const isUnit = !before && isOneCase(after) && !looksRandom(run)
  const isCode = before.length <= 4 && after.length <= 2 && !/\d{5}/.test(run) && isOneCase(before + after)
  const hasWord = letters.some((word) => word.length > 2 && !isNoIdentifier(word))
  return isUnit || isCode || (numbered && hasWord && !isNoIdentifier(run.length < 10 ? before + after : run))
}

/** A wallet's recovery phrase, or a licence or an app password in equal groups. */
const isKeyOfWords = (value: string): boolean =>
  /^[a-z]{3,8}(?: [a-z]{3,8}){11}(?:(?: [a-z]{3,8}){3}){0,4}$/.test(value) ||
  (/^(?:\w{4}(?:[ -]\w{4}){2,}|\w{5}(?:[ -]\w{5}){2,})$/.test(value) && looksRandom(value))

/**
 * Whether a value is made of words, numbers, durations, dates, paths, hosts and lists of these. Logins are
 * not looked for. `described` says that its name is that of a host, a database or the like.
 */
export function isPlainText(value: string, described = false): boolean {
  if (isKeyOfWords(value)) return false
  if (PATTERN.test(value)) return isPlainText(value.replace(/[\^$?\\]/g, ' '), described)
  const rest = FORMS.reduce(
    (text, form) => text.replace(form, (...match) => ` ${match.slice(1, -2).join(' ')} `),
    /\s/.test(value) ? value.replace(SENTENCE_END, '.') : value,
  )
  if (!PLAIN_CHARACTERS.test(rest)) return false
  const isCompound = /[./_-]/.test(value)
  const runs = rest.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  // Base64 with many slashes, or a key in many groups, has only short runs.
  if (runs.length > 1 && /[a-z][A-Z]/.test(rest) && /^\S{16,}$/.test(rest) && isNoIdentifier(rest))
    return false
  return runs.every((run) => isWordOrNumber(run, described || (isCompound && !/^[A-Z][a-z]+\d+$/.test(run))))
}

/** Whether a value has logins amid plain text. A generated password can look like a login by chance. */
export function isConnectionString(value: string): boolean {
  const logins = loginsIn(value)
  const rest = replaceSpans(value, logins, () => '').replace(/[:/]@|[?&]/g, ' ')
  return logins.length > 0 && isPlainText(rest, true)
}
