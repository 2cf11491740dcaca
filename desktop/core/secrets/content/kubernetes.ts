import { isUtf8 } from 'node:buffer'
import { anyOf, inOrder } from '../../files/patterns.ts'
import { asName } from '../marker.ts'
import { isGeneratedPassword } from '../values/generated.ts'
import { isPlausibleName } from '../values/names.ts'
import { isCommonWord, isPlaceholder } from '../values/plain.ts'
import { isPublic } from '../values/visibility.ts'
import type { Setting } from './setting.ts'

const KIND = /\bkind["']?:[ \t]*["']?Secret\b/
/** A `data` or `stringData` field in YAML or JSON: the rest of its line, and the deeper lines after it. */
const DATA = /^([ \t]*)["']?(data|stringData)["']?:(.*(?:\r?\n(?:\1[ \t].*|[ \t]*(?=\r?\n)))*)/dgm
const KEY = /["']?([\w.-]+)["']?:\s+(?:[|>][+-]?\s+)?/
const VALUE = /["']?([^\s"',{}]+)/
/** A value, after its key unless it goes on from the line before. */
const ITEM = new RegExp(inOrder(/(?<![^\s{,])/, `${anyOf(KEY)}?`, VALUE), 'dg')
const BASE64 = /^(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/

/** The secrets in the manifest of a Kubernetes Secret, whose keys may have any name. */
export function secretsInKubernetes(text: string): Setting[] {
  if (!KIND.test(text)) return []
  let offset = 0
  return text.split(/^(?=---)/m).flatMap((document) => {
    const found = KIND.test(document) ? secretsInDocument(document, offset) : []
    offset += document.length
    return found
  })
}

function secretsInDocument(document: string, offset: number): Setting[] {
  const found: Setting[] = []
  for (const { 2: field, 3: body = '', indices: inDocument } of document.matchAll(DATA)) {
    let name = 'SECRET'
    for (const { 1: key, 2: value = '', indices: inBody } of body.matchAll(ITEM)) {
      if (key) name = isPlausibleName(key) ? asName(key) : 'SECRET'
      const setting = { name, start: offset + inDocument![3]![0] + inBody![2]![0], value, sure: true }
      const decoded = field === 'data' ? decodedText(value) : undefined
      if (decoded === undefined ? isGeneratedPassword(value) : isSecret(name, decoded))
        found.push({ ...setting, decoded })
    }
  }
  return found
}

/** Undefined for what is not base64, and for raw bytes. */
function decodedText(value: string): string | undefined {
  const bytes = BASE64.test(value) ? Buffer.from(value, 'base64') : undefined
  return bytes && isUtf8(bytes) ? bytes.toString().trim() : undefined
}

/** As in a dotenv file, but a sample's `changeme` is no reason to cover the file. */
const isSecret = (name: string, decoded: string): boolean =>
  decoded.length >= 6 &&
  !isPublic(name, decoded, undefined) &&
  !isPlaceholder(decoded) &&
  !isCommonWord(decoded)
