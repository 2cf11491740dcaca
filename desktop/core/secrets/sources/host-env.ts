import type { Host } from '../../base/host.ts'
import type { Secret } from '../scrub/secret.ts'
import { saysSecret } from '../values/names.ts'
import { secretsInValue } from '../values/secrets-in.ts'
import { isUrl } from '../values/url.ts'
import { hasSecretShape } from '../values/visibility.ts'

/** Paths and commit ids look random too, and are all over a command's output. */
const isBareToken = (value: string): boolean => /^(?![0-9a-f-]+$)[\w+=-]{20,}$/.test(value)

/** Words such as `ollama` stand where a local server needs no key. */
const isDummyKey = (value: string): boolean => /^(?:[a-z]{1,8}|lm-studio|not-needed)$/i.test(value)

export function secretsInEnvironment(env: Host['env']): Secret[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    if (/^(?:\/|~\/)[\w.-]+\/[\w./-]*$/.test(value) && value.length !== 40) return []
    if (name === 'PWD') return []
    if (name === 'COFRE_MODEL_KEY') return secretsInKey(name, value)
    if (saysSecret(name) && !name.startsWith('GIT_CONFIG_KEY')) return secretsInValue(name, value, 'named')
    return isUrl(value) || isBareToken(value) || hasSecretShape(value)
      ? secretsInValue(name, value, 'shape')
      : []
  })
}

/** For one of Cofre's own keys. */
export const secretsInKey = (name: string, value: string): Secret[] =>
  isDummyKey(value) ? [] : secretsInValue(name, value, 'named')
