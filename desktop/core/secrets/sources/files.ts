import { basename } from 'node:path'
import type { SensitiveFile } from '../../files/file-index.ts'
import { classifyName } from '../../files/path-class.ts'
import { MAX_READ_BYTES } from '../../files/read-start.ts'
import { secretsInSettings } from '../content/settings.ts'
import { entriesOf, remainderOf } from '../dotenv/entries.ts'
import { asName } from '../marker.ts'
import type { Secret } from '../scrub/secret.ts'
import { isPlausibleName } from '../values/names.ts'
import { evidenceOf, secretsInText, secretsInValue } from '../values/secrets-in.ts'
import { isPublic, type Mark } from '../values/visibility.ts'

export type Marks = (name: string) => Mark | undefined

export const isImagePath = (path: string): boolean => /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|svg)$/i.test(path)

/** Whether a file is an open one that the index lists for the secret among its settings. */
export const isSettingsFile = ({ path, kind }: Pick<SensitiveFile, 'path' | 'kind'>): boolean =>
  kind === 'credentials' && classifyName(path).class === 'open'

const secretsInSettingsFile = (path: string, text: string): Secret[] =>
  secretsInSettings(path, text).flatMap(({ name, value, sure, decoded = '' }) => [
    ...secretsInValue(name, value, sure ? 'typed' : 'named'),
    ...secretsInValue(name, decoded, 'named'),
  ])

export function secretsInFile(
  { path, kind }: Pick<SensitiveFile, 'path' | 'kind'>,
  text: string,
  marks: Marks,
): Secret[] {
  const name = asName(isPlausibleName(basename(path)) ? basename(path) : 'SEALED_FILE')
  if (isSettingsFile({ path, kind })) return secretsInSettingsFile(path, text)
  if (kind === 'source') return secretsInText(name, text, 'source')
  if (kind === 'dotenv' || kind === 'template' || basename(path) === '.envrc') {
    return secretsInDotenv(name, text, marks, kind === 'template')
  }
  const secrets = secretsInText(name, text, 'data')
  const isBareValue = kind === 'data' && /^(?![{[]["{[\]}])\S{1,4096}$/.test(text.trim())
  return isBareValue ? [...secretsInValue(name, text.trim(), 'named'), ...secrets] : secrets
}

/** A file that is sealed for more than a word in its name, or that cannot be read through, counts as holding one. */
export function fileHoldsSecret(
  file: Pick<SensitiveFile, 'path' | 'kind'>,
  text: string,
  marks: Marks,
): boolean {
  if (isImagePath(file.path)) return false
  const isOpaque = text.includes('\uFFFD') || Buffer.byteLength(text) >= MAX_READ_BYTES
  if (file.kind === 'data' && (isOpaque || classifyName(file.path).rule !== 'word')) return text !== ''
  if (
    file.kind === 'dotenv' &&
    entriesOf(text).some(({ name, value }) => !isPublic(name, value, marks(name)))
  )
    return true
  return secretsInFile(file, text, marks).length > 0
}

/** A template's values are examples, unless they have the shape of real ones. */
function secretsInDotenv(fileName: string, text: string, marks: Marks, template: boolean): Secret[] {
  const entries = entriesOf(text)
  const remainder = remainderOf(text, entries)
  const commentedOut = entriesOf(remainder.replace(/^[ \t]*#+/gm, ''))
  const secrets = [...entries, ...commentedOut].flatMap((entry, at) => {
    const { name, value } = entry
    if (!isPlausibleName(name)) return secretsInValue(fileName, name, 'shape')
    const mark = template || at >= entries.length ? undefined : marks(name)
    if (isPublic(name, value, mark)) return []
    const evidence = mark ? 'typed' : template ? 'shape' : evidenceOf(name)
    // A loader that expands reads `\$` as `$`.
    return [...new Set([value, value.replaceAll('\\$', '$')])].flatMap((read) =>
      secretsInValue(name, read, evidence),
    )
  })
  // A key that was pasted without quotes spans assignments and stray lines.
  const pems = text.includes('-----BEGIN ')
    ? (text.match(/-----BEGIN [^]{1,16000}?-----END [^-]+-----/g) ?? [])
    : []
  const prose = remainder.replace(/^[ \t]*#+[ \t]*(?:export )?[A-Z_][A-Z0-9_]*=[^\s#]*/gm, '')
  const stray = secretsInText(fileName, [...pems, prose].join('\n'), 'data')
  return [...secrets, ...stray].filter(({ contexts }) => !(template && contexts))
}
