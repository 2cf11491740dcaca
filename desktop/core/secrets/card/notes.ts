import type { Concern, Quote } from '../../../../shared-schema/credentials.ts'
import { expandingLoader, referencesIn, shadowsOf } from '../dotenv/loaders.ts'
import { concern } from './checks.ts'

export interface Saving {
  root: string
  file: string
  values: ReadonlyMap<string, string>
  existing: ReadonlyMap<string, string>
  verbatim?: Record<string, Quote>
}

/** No spelling of `$` suits every loader, so the user is told which was chosen. */
function aboutDollars({ root, file, values, existing, verbatim = {} }: Saving, name: string): Concern[] {
  const loader = expandingLoader(root, name, file)
  const isVerbatim = Object.hasOwn(verbatim, name)
  if (!loader) {
    const en = `Each $ in ${name} is written as it is, for dotenv and Node. A loader that expands variables would misread it.`
    const pt = `Cada $ em ${name} é gravado como está, para o dotenv e o Node. Um carregador que expande variáveis o leria errado.`
    return isVerbatim ? [] : [concern('note', 'other', [name], en, pt)]
  }
  if (!isVerbatim) {
    const en = `Each $ in ${name} is escaped as \\$, since ${loader} would expand it. Plain dotenv and Node would keep the backslash.`
    const pt = `Cada $ em ${name} é gravado como \\$, porque o ${loader} o expandiria. O dotenv puro e o Node manteriam a barra.`
    return [concern('note', 'dollar', [name], en, pt)]
  }
  // A name in capitals may come from the environment.
  const isUnknown = (other: string) =>
    !/^[A-Z_][A-Z0-9_]*$/.test(other) && !values.has(other) && !existing.has(other)
  if (!referencesIn(values.get(name) ?? '').some(isUnknown)) {
    const en = `${name} is saved as written: ${loader} reads $NAME as another variable, and \\$ as $.`
    const pt = `${name} é gravado como foi escrito: o ${loader} lê $NOME como outra variável, e \\$ como $.`
    return [concern('note', 'dollar', [name], en, pt)]
  }
  const en = `${loader} would take a $ in ${name} for a variable that is not set, and drop that part. If it is a plain character, untick the box under ${name}.`
  const pt = `O ${loader} leria um $ em ${name} como uma variável que não existe, e descartaria esse trecho. Se for um caractere comum, desmarque a caixa abaixo de ${name}.`
  return [concern('warning', 'dollar', [name], en, pt)]
}

/** How the project's loader will read these values, where that is not plain. */
export function loaderNotes(saving: Saving): Concern[] {
  const { root, file, values } = saving
  return [
    ...[...values].flatMap(([name, value]) => (value.includes('$') ? aboutDollars(saving, name) : [])),
    ...shadowsOf(root, file, [...values.keys()]).map(({ name, message }) =>
      concern('note', 'other', [name], message.en, message.pt),
    ),
  ]
}
