import { hasSecretShape } from '../values/visibility.ts'

const WRAPPED = /^(?:export\s+)?(?:([A-Za-z_][\w.-]*)\s*=(?!=)\s*)?(?:["'`“‘]([^]+)["'`”’][;,]?|([^]+))$/

/** In capitals or snake case: `Endpoint=sb://…` starts a connection string. */
const VARIABLE = /^(?:[A-Z_][A-Z0-9_]*|[a-z][a-z0-9]*_[a-z0-9_]+)$/

/** No URL or key has a name before it, or quotes around it. */
const isUrlOrKey = (text: string): boolean =>
  /^(?:[a-z][a-z0-9+.-]*:\/\/\S+|(?:[srp]k_(?:test|live)|whsec)_\w+)$/.test(text) ||
  (/^[\w.+/=-]+$/.test(text) && hasSecretShape(text))

/** Whether a value is `surely` more than the value, as a whole dotenv line is, or `maybe`, as any text in quotes. */
export function isWrapped(name: string, value: string): 'surely' | 'maybe' | undefined {
  const [, given, quoted, bare = ''] = WRAPPED.exec(value) ?? []
  if (given === name) return 'surely'
  if (given ? !VARIABLE.test(given) : !quoted) return undefined
  if (isUrlOrKey(quoted ?? bare)) return 'surely'
  return quoted ? 'maybe' : undefined
}
