import { renameSync } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { CofreError } from '../base/errors.ts'
import { statOf } from '../base/fs.ts'
import type { Paths, Target } from '../files/paths.ts'
import { readStart } from '../files/read-start.ts'
import type { ProjectSecrets } from './project-secrets.ts'

type Secrets = Pick<ProjectSecrets, 'holdsSecret' | 'scrubber'>

const OTHER_WORDS: Record<string, string> = { secret: 'private', token: 'ticket', key: 'id' }
const MAX_NAME_BYTES = 255

/** A source file that is sealed for its own name alone, has no other name, and holds no secret. */
function renamable(paths: Paths, secrets: Secrets, path: string): Target | undefined {
  const target = paths.classify(path)
  const file = paths.sensitive.find((listed) => listed.path === target.shown)
  const isPlainFile = target.real === target.entry && target.stats?.isFile() && target.stats.nlink === 1
  if (!isPlainFile || file?.kind !== 'source' || file.aliasOf || target.rule !== 'word') return undefined
  const holdsSecret =
    secrets.holdsSecret(file) || secrets.scrubber.find(readStart(target.real) ?? '').length > 0
  return holdsSecret ? undefined : target
}

const inCaseOf = (model: string, word: string): string =>
  model === model.toUpperCase()
    ? word.toUpperCase()
    : /^[A-Z]/.test(model)
      ? word[0]!.toUpperCase() + word.slice(1)
      : word

/** A free name to offer for a sealed source file; undefined if Cofre will not rename it. Needs fresh secrets. */
export function freeNameFor(paths: Paths, secrets: Secrets, path: string): string | undefined {
  const target = renamable(paths, secrets, path)
  if (!target) return undefined
  const name = basename(target.real).replace(/secret|token|key/gi, (word) =>
    inCaseOf(word, OTHER_WORDS[word.toLowerCase()]!),
  )
  const stem = name.slice(0, -extname(name).length)
  for (let copy = 1; ; copy++) {
    const free = copy === 1 ? name : `${stem}${copy}${extname(name)}`
    if (!statOf(join(dirname(target.real), free))) return free
  }
}

/** Renames a sealed source file within its folder, and gives its new path. Only the user may ask for this. */
export function renameSealedSource(paths: Paths, secrets: Secrets, path: string, name: string): string {
  const from = renamable(paths, secrets, path)
  if (!from) {
    throw new CofreError(
      {
        en: `Cofre will not rename ${path}: it is gone, is not source sealed for its name, or may hold a secret.`,
        pt: `O Cofre não vai renomear ${path}: ele não existe mais, não é código selado pelo nome, ou pode conter um segredo.`,
      },
      { kind: 'conflict' },
    )
  }
  const invalid = (en: string, pt: string) => new CofreError({ en, pt }, { kind: 'invalid' })
  if (/^\.*$|[/\\\p{Cc}]/u.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES) {
    throw invalid(
      'Give a file name of up to 255 bytes, with no folder.',
      'Informe um nome de arquivo de até 255 bytes, sem pasta.',
    )
  }
  const to = join(dirname(from.real), name)
  if (statOf(to)) throw invalid(`${name} already exists.`, `${name} já existe.`)
  const { class: found, reason } = paths.byName(to)
  if (found === 'sealed')
    throw invalid(`${name} would be sealed too. ${reason.en}`, `${name} também seria selado. ${reason.pt}`)
  renameSync(from.real, to)
  return paths.show(to)
}
