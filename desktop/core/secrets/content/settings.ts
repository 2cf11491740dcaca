import { anyOf, anyWord, inOrder } from '../../files/patterns.ts'
import { asName } from '../marker.ts'
import { findKeyShapes } from '../scrub/key-shapes.ts'
import { isGenerated, isGeneratedPassword } from '../values/generated.ts'
import { loginsIn } from '../values/logins.ts'
import { describesSetup, isPlausibleName, namesLookupKey, saysPassword, saysSecret } from '../values/names.ts'
import { isBoolean, isNothing, isPlaceholder } from '../values/plain.ts'
import { isUrl } from '../values/url.ts'
import { isPointer, isTarget } from './build-files.ts'
import { passwordsByPlace } from './by-place.ts'
import { fileType } from './file-types.ts'
import { secretsInKubernetes } from './kubernetes.ts'
import { EXPRESSION, type Setting, TEMPLATE } from './setting.ts'

/** Part of every credential's name. Looking for these first passes over most of a file. */
const NAME_PART = anyWord(String.raw`
  pass pw ps[kw] pin\b pat\b jwt service_?role segredo contrasena clave kennwort secret token key salt pepper
  auth cred senha chave seed mnemonic private hmac bearer webhook dsn result wachtwoord contrasenia parola haslo
  sifre losenord salasana`)
/** From that part to the end of the name. */
const HINT = new RegExp(inOrder(NAME_PART, /[\w.-]{0,60}/), 'gi')
const ASSIGNS = [
  // `name: X` then `value: …`, `<add key="X" value="…">`, `"X": { "value": … }` and a Terraform variable.
  /["']?[\s,:{]+(?:type\s*=\s*\w+\s+)?["']?(?:value|default|ParameterValue)["']?\s*[:=]\s*|<\/key>\s*<string>/,
  // `X = …`, `X: str = …`, `"X": …`, `'X' => …`, YAML's folded text, and `X=\"…\"` inside a string.
  /\\?["']?\]?[ \t]*(?::[ \t]*\w+[ \t]*=|=>|:=|=|:)[ \t]*(?:[>|][+-]?\s+|\\")?/,
  // `<X>…`, `<entry key="X">…`, and `define('X', …)`.
  /["']?>|["']\s*,\s*(?=["'])/,
  // Ruby's `set :x, "…"` and Erlang's `{x, "…"}`.
  /(?<=[\s({]:\w{1,60}|\{\w{1,60}),[ \t]*(?:<<)?(?=")/,
]
const VALUE = /[rb]?"((?:\\.|[^"\\\n])*)"|[rb]?'((?:\\.|[^'\\\n])*)'|([^\s"'`<]{1,4096})/
/** The first group is set where only a space stands between them, as in `--token …`. */
const AFTER_NAME = new RegExp(inOrder(anyOf(...ASSIGNS, /([ \t]+)/), anyOf(VALUE)), 'dy')
/**
 * A value further from its name: on the next line, in a call or a long string, or as the default for a variable,
 * as in `process.env.X || '…'`. Code has much else in such places, so only a generated value counts.
 */
const FURTHER_ON = new RegExp(
  inOrder(
    /["']?[)\]]?\s*(?::[ \t]*[\w.[\]| ]{1,40}=|=>|[:?]?=|\|\|=?|\?[?:]|<-|[:>{]|or\b)/,
    /\s*(?:[\w.]*\(\s*|!!str\s+|- +|<<[-~]?[A-Z]+\s+)?/,
    /(?:[rb]?("""|'''|["'`])\s*(\S{1,4096}?)\s*\1|(?<=\s)([\w+/-]{1,4096}=*)[ \t]*$)/,
  ),
  'dmy',
)
/** Where a bare value ends inside a connection string, a query or a list. */
const BARE_END = /(?:;[\w ]+=|[&,]\w+=|\\?[,;)}\]]*$)/
/** Where a dependency comes from. Its name may well be `auth` or `jsonwebtoken`. */
const PACKAGE_SOURCE =
  /^(?:github|gitlab|bitbucket|npm|file|link|workspace|git(?:\+\w+)?):|^[\w.-]+\/[\w.-]+#\w+$/
/** A manifest lists a hash beside a name such as `reset-password.js`. */
const CODE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|s?css|html|php|py|rb|md|svg|png|jpe?g)$/

/** A name over a list or a table of credentials, and the brackets or deeper lines that hold them. */
const GROUP = /(?:^|_)(?:SECRETS|CREDENTIALS|PASSWORDS|TOKENS|KEYS|OAUTH|BEARER)$/
const IN_BRACKETS = /["']?\s*(?:=>|[:=])\s*(?:array)?[{[(][^}\])]{0,8000}/
const INDENTED = /:[ \t]*(?:\r?\n([ \t]+|- ).*)(?:\r?\n\1.*){0,100}/
const INI_SECTION = /\](?:\r?\n(?!\[).*){1,100}/
const GROUP_BODY = new RegExp(anyOf(IN_BRACKETS, INDENTED, INI_SECTION), 'y')
const GROUP_ITEM =
  /(?:([\w.-]+)["']?\s*(?:=>|[:=])\s*["']?)?(?<![\w+/.-])([\w+/.-]{16,}=*)(?=["']?(?:[\s,]|$))/dg

/** Of credentials' names in one file. Each costs a look at its value, and one with more is a table of data. */
const MAX_NAMES = 1000

const isCredentialName = (name: string): boolean =>
  saysSecret(name) && !namesLookupKey(name) && !/PUBLIC|PUBLISHABLE/.test(name)

function isSure(name: string, value: string): boolean {
  if (TEMPLATE.test(value)) return false
  return saysPassword(name) ? isGeneratedPassword(value) : value.length >= 16 && isGenerated(value)
}

/** The value straight after a name that ends at `at`. `quotedOnly` is for code, where a bare word is no value. */
function valueAfter(text: string, at: number, name: string, quotedOnly: boolean): Setting[] {
  AFTER_NAME.lastIndex = at
  const match = AFTER_NAME.exec(text)
  if (!match) return []
  const [, spaced, double, single, bare] = match
  const whole = double ?? single ?? bare!.slice(0, bare!.search(BARE_END))
  const scheme = /^(?:Bearer|Basic|token) /i.exec(whole)?.[0] ?? ''
  const [start, value] = [match.indices!.findLast(Boolean)![0] + scheme.length, whole.slice(scheme.length)]
  if (PACKAGE_SOURCE.test(value)) return []
  if (isUrl(value)) {
    const logins = loginsIn(value).filter((login) => isGenerated(login.value))
    return logins.map((login) => ({ name, start: start + login.start, value: login.value, sure: true }))
  }
  // In code a bare word is a variable, unless it stands inside a string, as in `"host=db password=…"`.
  const isCode =
    quotedOnly && bare !== undefined && !/^=[\w+/-]+=*$/.test(text.slice(at, start + value.length))
  if (isCode || !isCredentialName(name) || TEMPLATE.test(value)) return []
  if (isSure(name, value)) return [{ name, start, value, sure: true }]
  const isBlank = isNothing(value) || isBoolean(value) || isPlaceholder(value) || EXPRESSION.test(value)
  const isPassword =
    saysPassword(name) && !spaced && !isBlank && !(quotedOnly && bare) && !value.endsWith(':')
  return isPassword ? [{ name, start, value, sure: false }] : []
}

function generatedAfter(text: string, at: number, name: string, quotedOnly: boolean): Setting[] {
  FURTHER_ON.lastIndex = at
  const match = FURTHER_ON.exec(text)
  const value = match?.[2] ?? (quotedOnly ? undefined : match?.[3])
  if (!value || !isCredentialName(name) || PACKAGE_SOURCE.test(value) || isUrl(value)) return []
  return isSure(name, value)
    ? [{ name, start: match!.indices!.findLast(Boolean)![0], value, sure: true }]
    : []
}

function groupAfter(text: string, at: number, name: string): Setting[] {
  GROUP_BODY.lastIndex = at
  const body = GROUP_BODY.exec(text)?.[0] ?? ''
  return [...body.matchAll(GROUP_ITEM)].flatMap(({ 1: key, 2: value = '', indices }) => {
    const isOther = key && (describesSetup(key) || /hash|sha\d|sum|digest|integrity|public/i.test(key))
    return !isOther && isGenerated(value) ? [{ name, start: at + indices![2]![0], value, sure: true }] : []
  })
}

/** The values that stand beside, or under, a credential's name. */
function namedIn(path: string, text: string): Setting[] {
  const quotedOnly = fileType(path) === 'config'
  let left = MAX_NAMES
  return [...text.matchAll(HINT)].flatMap(({ 0: hint, index }) => {
    if (left <= 0) return []
    const lead = /[\w.-]*$/.exec(text.slice(Math.max(0, index - 60), index))![0]
    if (!isPlausibleName(lead + hint) || CODE_FILE.test(hint)) return []
    const label = asName(lead + hint)
    // Terraform keeps a generated password under `result`.
    const name = label === 'RESULT' && path.includes('.tfstate') ? 'RANDOM_PASSWORD' : label
    const end = index + hint.length
    if (isTarget(path, text, index - lead.length, end)) return []
    const mayHold = isCredentialName(name) || /(?:WEBHOOK(?:_URL)?|DSN)$/.test(name)
    if (mayHold || GROUP.test(name)) left--
    const beside = mayHold ? valueAfter(text, end, name, quotedOnly) : []
    const further = beside.some(({ sure }) => sure) ? [] : generatedAfter(text, end, name, quotedOnly)
    return [...(further.length ? further : beside), ...(GROUP.test(name) ? groupAfter(text, end, name) : [])]
  })
}

/** The secrets in a settings file; none unless one of them is sure. They may overlap. */
export function secretsInSettings(path: string, text: string): Setting[] {
  const shapes = findKeyShapes(text).map(({ start, end, name }) => ({
    name,
    start,
    value: text.slice(start, end),
    sure: true,
  }))
  const named = namedIn(path, text).filter((setting) => !isPointer(text, setting))
  const found = [...named, ...shapes, ...passwordsByPlace(text), ...secretsInKubernetes(text)]
  // Firebase hands its client settings to every visitor.
  const isFirebaseClient = /authDomain|mobilesdk_app_id|GOOGLE_APP_ID/.test(text)
  const secrets = found.filter(({ value }) => !(isFirebaseClient && value.startsWith('AIza')))
  return secrets.some(({ sure }) => sure) ? secrets : []
}
