import { replaceSpans } from '../spans.ts'
import { loginsIn } from '../values/logins.ts'
import { isUrl } from '../values/url.ts'
import { isReference } from '../values/visibility.ts'
import { isConnectionString } from '../values/words.ts'
import { draw, fakeToken } from './fake-token.ts'

/** Gives a throwaway private key of the same type as a PEM one. */
export type FakeKey = (pem: string) => string

/** A fake of the same shape, which the code that parses the real value accepts. `seed` is its file and name. */
export function fakeValue(seed: string, value: string, fakeKey: FakeKey): string {
  if (isReference(value)) return value
  if (/^\s*-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(value)) {
    return value.includes('\\n') ? fakeKey(value).replaceAll('\n', '\\n') : fakeKey(value)
  }
  if (/^[\w.+-]+@[\w-]+\.[a-z.]+$/.test(value)) return `stand-in-${draw(seed, 8)}@example.com`
  return fakeJson(seed, value, fakeKey) ?? fakeLogins(seed, value) ?? fakeToken(seed, value)
}

/** A URL or a connection string keeps the parts that are no credential. */
function fakeLogins(seed: string, value: string): string | undefined {
  if (!isUrl(value) && !isConnectionString(value)) return undefined
  const logins = loginsIn(value)
  // With no part of it a credential, it is the address itself that is secret.
  if (!logins.length) return `${value.slice(0, value.indexOf('://'))}://stand-in.invalid/${draw(seed, 8)}`
  return replaceSpans(value, logins, (login, at) =>
    isReference(login.value) ? login.value : fakeToken(`${seed} ${at}`, login.value),
  )
}

function fakeJson(seed: string, value: string, fakeKey: FakeKey): string | undefined {
  if (!/^\s*[{[]/.test(value)) return undefined
  try {
    return JSON.stringify(JSON.parse(value), (key, leaf: unknown) => {
      if (typeof leaf === 'number') return Number(fakeToken(`${seed} ${key}`, leaf.toFixed().slice(0, 15)))
      if (typeof leaf !== 'string' || (key === 'type' && leaf === 'service_account')) return leaf
      return fakeValue(`${seed} ${key}`, leaf, fakeKey)
    })
  } catch {
    return undefined
  }
}
