import { basename } from 'node:path'
import type { SensitiveFile } from '../../files/file-index.ts'
import { MAX_READ_BYTES } from '../../files/read-start.ts'
import { entriesOf, remainderOf, type Entry } from '../dotenv/entries.ts'
import { spell, spellingsOf } from '../dotenv/spelling.ts'
import type { Scrubber } from '../scrubber.ts'
import { isSettingsFile, type Marks } from '../sources/files.ts'
import { isPlausibleName, PROVISIONED_NAMES, saysSecret } from '../values/names.ts'
import { secretsInText } from '../values/secrets-in.ts'
import { isUrl, urlCredentials } from '../values/url.ts'
import { isPublic } from '../values/visibility.ts'
import { fakeToken } from './fake-token.ts'
import { fakeValue, type FakeKey } from './fake-value.ts'
import { settingsStandIn } from './settings-file.ts'

export interface StandInContext {
  /** The file's path. With a name, it seeds that name's fake. */
  path: string
  marks: Marks
  scrubber: Scrubber
  fakeKey: FakeKey
}

/** The text that takes the place of a file; undefined if the file holds nothing to hide. */
export function standInFor(
  kind: SensitiveFile['kind'],
  text: string,
  context: StandInContext,
): string | undefined {
  if (isSettingsFile({ path: context.path, kind }))
    return settingsStandIn(context.path, text, context.scrubber)
  // Past the limit, what was not read may hold anything.
  const complete = Buffer.byteLength(text) < MAX_READ_BYTES / 2
  if (kind === 'credentials') {
    const { masked, changed } = maskSettings(text, basename(context.path) === '.envrc', context)
    return changed || !complete ? masked : undefined
  }
  const entries = entriesOf(text)
  const named = entries.filter(({ name }) => isPlausibleName(name))
  const values = named.map((entry) => valueFor(entry, context))
  const allPublic = named.length === entries.length && named.every(({ value }, at) => value === values[at])
  if (allPublic && complete && !mayHoldSecret(remainderOf(text, entries))) return undefined
  return named.map((entry, at) => lineFor(text, entry, values[at]!)).join('')
}

/** Keeps an entry's `export` and its quotes: PHP, Ruby and shells do not expand `${NAME}` in single ones. */
function lineFor(text: string, entry: Entry, value: string): string {
  const lead = /^\s*export\s+[\w.-]/.test(text.slice(entry.start, entry.valueStart)) ? 'export ' : ''
  const written = text.slice(entry.valueStart, entry.end)
  const quote = /^["'`]/.exec(written)?.[0] ?? ''
  const isUnchanged = written === quote + value + quote
  const spelling = isUnchanged ? written : spellingsOf(value, value.includes('${') ? quote : undefined)[0]
  return `${lead}${entry.name}=${spelling ?? ''}\n`
}

/** Whether this entry reaches commands unchanged. A public name may repeat a secret one's value. */
export function isShownAsIs(
  { name, value }: Pick<Entry, 'name' | 'value'>,
  marks: Marks,
  scrubber: Scrubber,
) {
  const mark = marks(name)
  if (!isPublic(name, value, mark)) return false
  return (
    mark === 'public' || PROVISIONED_NAMES.includes(name) || !scrubber.find(value).some(({ known }) => known)
  )
}

function valueFor(entry: Entry, { path, marks, scrubber, fakeKey }: StandInContext): string {
  if (!entry.value || isShownAsIs(entry, marks, scrubber)) return entry.value
  const fake = fakeValue(`${path} ${entry.name}`, entry.value, fakeKey)
  scrubber.allowShape(fake)
  return fake
}

/** Only comments of plain prose are sure to be harmless. */
const mayHoldSecret = (remainder: string): boolean =>
  /^[ \t]*[^#\s]|=|[a-z]\d|\d[a-z]|pass|secret|token|key|senha/im.test(remainder) ||
  secretsInText('COMMENT', remainder, 'data').length > 0

const SETTING = /^(.*?([\w.-]+)["']?[ \t]*(?:=|:(?=[ \t]))[ \t]*["']?)(.*?)(["']?[ \t]*)$/

/** `.npmrc`, `.envrc` and the like keep their structure, and lose their comments and credentials. */
function maskSettings(text: string, isShell: boolean, context: StandInContext) {
  let masked = text
  if (isShell) {
    for (const entry of entriesOf(text).reverse()) {
      const value = valueFor(entry, context)
      if (value === entry.value) continue
      masked = masked.slice(0, entry.valueStart) + spell(value) + masked.slice(entry.end)
    }
  }
  const comments: string[] = []
  const bare = masked.replace(/(?:^[ \t]*[#;]|[ \t]#).*/gm, (comment) => {
    comments.push(comment.replace(/^\s*;/, '#'))
    return ''
  })
  const faked = bare.replace(/^.+$/gm, (line) => {
    const [, before = '', key = '', value = '', after = ''] =
      (!isShell && SETTING.exec(line.slice(0, 8192))) || []
    const isCredential =
      saysSecret(key) || key.endsWith('AuthIdent') || (isUrl(value) && urlCredentials(value).length)
    if (isCredential && value && !/^(?:true|false)$/.test(value)) {
      return before + fakeValue(`${context.path} ${key}`, value, context.fakeKey) + after
    }
    return context.scrubber
      .find(line)
      .reduceRight(
        (rest, { start, end, name }) =>
          rest.slice(0, start) +
          fakeToken(`${context.path} ${name}`, line.slice(start, end)) +
          rest.slice(end),
        line,
      )
  })
  return { masked: faked, changed: masked !== text || faked !== bare || mayHoldSecret(comments.join('\n')) }
}
