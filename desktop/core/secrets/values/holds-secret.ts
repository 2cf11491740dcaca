import { asName } from '../marker.ts'
import type { Scrubber } from '../scrubber.ts'
import { loginsIn } from './logins.ts'
import { saysSecret } from './names.ts'
import { isPublic } from './visibility.ts'

/** For a setting outside dotenv files, such as a program's argument. `${NAME}` in it is no secret. */
export function holdsSecret(scrubber: Scrubber, label: string, given: string): boolean {
  const value = given.replace(/\$\{\w+(?::-([^}]*))?\}/g, '$1')
  const name = asName(label)
  if (scrubber.find(value).length || loginsIn(value).some((login) => login.value)) return true
  return saysSecret(name) && value === given && !isPublic(name, value, undefined)
}
