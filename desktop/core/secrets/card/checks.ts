import type { Concern } from '../../../../shared-schema/credentials.ts'
import { shipsToBrowser } from '../../../../shared-schema/env-names.ts'
import { saysPassword } from '../values/names.ts'
import { isUrl, urlCredentials } from '../values/url.ts'
import { hasSecretShape } from '../values/visibility.ts'
import { isWrapped } from './wrapped.ts'

export const MAX_VALUE_BYTES = 64 * 1024

type Values = ReadonlyMap<string, string>

export const concern = (
  level: Concern['level'],
  code: Concern['code'],
  names: string[],
  en: string,
  pt: string,
): Concern => ({ level, code, names, message: { en, pt } })

const STRIPE_KINDS = {
  secret: { prefix: /^[sr]k_(?:test|live)_/, en: 'a secret key (sk_…)', pt: 'uma chave secreta (sk_…)' },
  publishable: {
    prefix: /^pk_(?:test|live)_/,
    en: 'a publishable key (pk_…)',
    pt: 'uma chave publicável (pk_…)',
  },
  webhook: { prefix: /^whsec_/, en: 'a webhook secret (whsec_…)', pt: 'um segredo de webhook (whsec_…)' },
}
const kindOf = (value: string) => Object.values(STRIPE_KINDS).find(({ prefix }) => prefix.test(value))

function kindExpected(name: string) {
  if (/PUBLISHABLE/.test(name)) return STRIPE_KINDS.publishable
  if (!name.includes('STRIPE')) return undefined
  if (/(?:WEBHOOK|SIGNING|ENDPOINT).*(?:SECRET|KEY)/.test(name)) return STRIPE_KINDS.webhook
  if (/SECRET|PRIVATE|RESTRICTED|_SK$/.test(name)) return STRIPE_KINDS.secret
  return /STRIPE.*_(?:PUBLIC_KEY|PK)$/.test(name) ? STRIPE_KINDS.publishable : undefined
}

function checkValue(name: string, value: string): Concern | undefined {
  if (Buffer.byteLength(value) > MAX_VALUE_BYTES) {
    return concern(
      'error',
      'invalid',
      [name],
      `${name} is longer than the limit of 64 KB.`,
      `${name} passa do limite de 64 KB.`,
    )
  }
  const [expected, given] = [kindExpected(name), kindOf(value)]
  if (expected && given && expected !== given) {
    return concern(
      'error',
      'swapped',
      [name],
      `${name} takes ${expected.en}, but this is ${given.en}. Are the keys swapped?`,
      `${name} recebe ${expected.pt}, mas o valor é ${given.pt}. As chaves estão trocadas?`,
    )
  }
  if (shipsToBrowser(name) && (hasSecretShape(value) || (given && given !== STRIPE_KINDS.publishable))) {
    return concern(
      // The start of a key without the rest may be an example.
      hasSecretShape(value) ? 'error' : 'warning',
      'browser',
      [name],
      `This is a secret key, and ${name} ships to the browser, where anyone can read it. Use a name without that prefix.`,
      `Esta é uma chave secreta, e ${name} vai para o navegador, onde qualquer pessoa pode lê-la. Use um nome sem esse prefixo.`,
    )
  }
  const wrapped = isWrapped(name, value)
  if (wrapped === 'surely') {
    return concern(
      'warning',
      'wrapped',
      [name],
      `The value of ${name} has a name before it or quotes around it, which count as part of it. Give the value alone.`,
      `O valor de ${name} tem um nome antes ou aspas em volta, que contam como parte dele. Informe só o valor.`,
    )
  }
  if (shipsToBrowser(name) && (saysPassword(name) || (isUrl(value) && urlCredentials(value).length))) {
    return concern(
      'note',
      'browser',
      [name],
      `${name} ships to the browser, where anyone can read it. Keep real secrets out of it.`,
      `${name} vai para o navegador, onde qualquer pessoa pode lê-lo. Não ponha segredos de verdade nele.`,
    )
  }
  if (expected && name.includes('STRIPE') && !(given && /^\w+$/.test(value))) {
    return concern(
      'note',
      'other',
      [name],
      `${name} does not look like ${expected.en}.`,
      `${name} não parece ${expected.pt}.`,
    )
  }
  if (wrapped) {
    return concern(
      'note',
      'wrapped',
      [name],
      `The quotes in ${name} are saved as part of its value.`,
      `As aspas em ${name} são gravadas como parte do valor.`,
    )
  }
  return undefined
}

/** The secret and publishable keys must be of one mode. Names that say theirs are meant to sit side by side. */
function checkModes(values: Values, existing: Values): Concern | undefined {
  // Other services spell their keys the same way, so saved keys count only under Stripe's name.
  const isStripe = (name: string) => name.includes('STRIPE')
  const saved = [...values.keys()].some(isStripe) ? [...existing].filter(([name]) => isStripe(name)) : []
  const keys = [...new Map([...saved, ...values])].filter(([name]) => !/TEST|LIVE|PROD/.test(name))
  const having = (start: RegExp) => keys.filter(([, value]) => start.test(value)).map(([name]) => name)
  const [test, live] = [having(/^[srp]k_test_/), having(/^[srp]k_live_/)]
  const typed = [...test, ...live].filter((name) => values.has(name))
  const isPair = having(/^pk_/).length > 0 && having(/^[sr]k_/).length > 0
  if (!test.length || !live.length || !typed.length || !isPair) return undefined
  return concern(
    'warning',
    'mixed-modes',
    typed,
    `Test and live keys are mixed, and Stripe rejects such a pair. Test: ${test.join(', ')}. Live: ${live.join(', ')}.`,
    `Há chaves de teste e de produção misturadas, e a Stripe recusa um par assim. Teste: ${test.join(', ')}. Produção: ${live.join(', ')}.`,
  )
}

/** What looks wrong with values about to join those that `.env` has. No message repeats a value. */
export const checkValues = (values: Values, existing: Values): Concern[] =>
  [...[...values].map(([name, value]) => checkValue(name, value)), checkModes(values, existing)].filter(
    (found) => found !== undefined,
  )
