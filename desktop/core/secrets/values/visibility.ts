import type { Mark } from '../../../../shared-schema/credentials.ts'
import { shipsToBrowser } from '../../../../shared-schema/env-names.ts'
import { findKeyShapes } from '../scrub/key-shapes.ts'
import { loginsIn } from './logins.ts'
import {
  describesSetup,
  namesLookupKey,
  PROVISIONED_NAMES,
  saysMeasure,
  saysPassword,
  saysPublished,
  saysSecret,
} from './names.ts'
import { isBoolean, isNothing } from './plain.ts'
import { isUrl } from './url.ts'
import { isPlainText } from './words.ts'

export type { Mark }

/** Whether a value is, by its shape, one that must stay on a server. Google's keys are often public. */
export const hasSecretShape = (value: string): boolean =>
  findKeyShapes(value).some(({ name }) => name !== 'GOOGLE_API_KEY') || isServiceRoleJwt(value)

function isServiceRoleJwt(value: string): boolean {
  const claims = /^eyJ[\w-]+\.([\w-]+)\.[\w-]+$/.exec(value)?.[1]
  return Buffer.from(claims ?? '', 'base64url').includes('"service_role"')
}

/** The value is another name's, and is judged there. */
export const isReference = (value: string): boolean => /^\$\{[A-Za-z_]\w*\}$/.test(value)

/** With no folder, `my.secret.key` may as well be a password. */
const KEY_FILE = /^(?:[\w~.-]*\/)*[\w.-]+\.(?:json|pem|p8|p12|pfx|jks)$|^(?:[\w~.-]*\/)+[\w.-]+\.key$/
const DURATION = /^\d{1,10}(?:\.\d+)? ?(?:ms|[smhdw]|(?:second|minute|hour|day)s?)$/
/** `15 min`, `2 weeks`, `1h30m`, `PT15M` and `00:15:00`. */
const OTHER_DURATION =
  /^(?:\d{1,4} ?(?:y|(?:sec|min|hr|week|month|year)s?)|(?:\d{1,3}[dhms]){2,4}|P(?=.)(?:\d{1,3}[YMWD])*(?:T(?:\d{1,4}[HMS])+)?|\d\d:\d\d:\d\d)$/
const LOGIN_METHOD = /^(?:plain|login|basic|digest|bearer|jwt|oauth2?|oidc|ldap|session)$/i
/** Stripe's names for what a shop sells. They open nothing, and a lent key is of no use with a stand-in for one. */
const CATALOGUE_IDS = /^(?:(?:price|prod|plan|txr|shr|bpc)_[A-Za-z0-9]{14,24}(?:, ?|$))+$/

/** Whether a value counts or times the credential that its name speaks of. */
function isMeasure(name: string, value: string): boolean {
  if (DURATION.test(value)) return saysMeasure(name) || (value.length <= 5 && !saysPassword(name))
  // `ONE_TIME_PIN` and `EXCHANGE_RATE_API_KEY` have a measure's word, and name the credential itself.
  const isItself = /(?:PASSWORD|PASS|PWD|PIN|SECRET|KEY|CODE|SALT|PEPPER|SEED)$/i.test(name)
  if (OTHER_DURATION.test(value)) return saysMeasure(name) && !isItself
  const digits = isItself ? 2 : 10
  return saysMeasure(name) && /^\d+(?:\.\d+)?$/.test(value) && value.split('.')[0]!.length <= digits
}

/** Whether the name makes a secret of the value, however plain that is. */
function isNamedCredential(name: string, value: string): boolean {
  if (/(?:LOGIN|AUTH_USERS?)$/i.test(name) && /^[\w.@-]+:[^\s/]/.test(value)) return true
  if (!saysSecret(name) || namesLookupKey(name) || isMeasure(name, value)) return false
  if (KEY_FILE.test(value) && (!saysPassword(name) || /(?:KEY|CREDENTIALS)$/i.test(name))) return false
  return !(/AUTH$/i.test(name) && LOGIN_METHOD.test(value))
}

/** Whether commands get this value as it is, and the model may see it. The first test that applies decides. */
export function isPublic(name: string, value: string, mark: Mark | undefined): boolean {
  if (mark) return mark === 'public'
  if (isNothing(value) || isBoolean(value) || isReference(value) || PROVISIONED_NAMES.includes(name))
    return true
  if (hasSecretShape(value) || /^(?:[sr]k_(?:test|live)|whsec)_/.test(value)) return false
  if (loginsIn(value).some((login) => !isReference(login.value))) return false
  if (isNamedCredential(name, value)) return false
  // Every visitor of the site gets such a value, and with a stand-in the page could not start.
  if (shipsToBrowser(name) && saysPublished(name)) return true
  return CATALOGUE_IDS.test(value) || isUrl(value) || isPlainText(value, describesSetup(name))
}
