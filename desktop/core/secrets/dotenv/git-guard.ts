import { lstatSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { CofreError, hasCode, messageOf } from '../../base/errors.ts'
import { readSmall } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { readStart } from '../../files/read-start.ts'
import { repositoryOf } from '../../git/layout.ts'
import { appendLines } from './lines.ts'
import { problemsOf } from './problems.ts'

/** Git's yes or no about a file. */
async function ask(host: Host, path: string, args: string[]): Promise<boolean> {
  const { exitCode, stderr } = await host.git(dirname(path), [...args, '--', basename(path)])
  if (exitCode > 1) throw new Error(stderr.trim().split('\n')[0])
  return exitCode === 0
}

const isIgnored = (host: Host, path: string) => ask(host, path, ['check-ignore', '--quiet', '--no-index'])

/** False too where git cannot tell: `keepOutOfGit` reports that. */
export const isTracked = async (host: Host, path: string): Promise<boolean> =>
  Boolean(repositoryOf(dirname(path))) && ask(host, path, ['ls-files', '--error-unmatch']).catch(() => false)

/** A warning if `.env` could be committed by accident. Without a repository, only the usual rules count. */
export async function unignoredWarnings(host: Host, root: string): Promise<Localized[]> {
  const ignored = repositoryOf(root)
    ? await isIgnored(host, join(root, '.env')).catch(() => true)
    : /^(?:\/|\*|\*\*\/)?\.env\*?\s*$/m.test(readSmall(join(root, '.gitignore')).trimStart())
  if (ignored) return []
  return [
    {
      en: '.gitignore changed and does not ignore .env, so your secrets could be committed. Add the line .env to it.',
      pt: 'O .gitignore mudou e não ignora o .env, então seus segredos podem ir para um commit. Adicione a linha .env a ele.',
    },
  ]
}

/** Takes a file out of git's index and leaves it on disk. */
export async function untrack(host: Host, path: string): Promise<void> {
  const args = ['rm', '--cached', '--force', '--quiet', '--', basename(path)]
  const { exitCode, stderr } = await host.git(dirname(path), args, { write: true })
  if (exitCode === 0) return
  const cause = stderr.trim().split('\n')[0]
  throw new CofreError({
    en: `git could not untrack ${basename(path)}: ${cause}`,
    pt: `O git não conseguiu parar de rastrear o ${basename(path)}: ${cause}`,
  })
}

/** Makes git ignore a file, also in a folder that is not a repository yet. Returns what the user should know. */
export async function keepOutOfGit(host: Host, path: string): Promise<Localized[]> {
  const name = basename(path)
  if (!repositoryOf(dirname(path))) {
    addRule(path)
    return []
  }
  try {
    if (await isIgnored(host, path)) return []
  } catch (error) {
    addRule(path)
    return [
      {
        en: `git could not be asked whether it tracks ${name} (${messageOf(error)}). Check before you commit.`,
        pt: `Não foi possível perguntar ao git se ele rastreia o ${name} (${messageOf(error)}). Confira antes do próximo commit.`,
      },
    ]
  }
  addRule(path)
  if (!(await isIgnored(host, path))) throw problemsOf(name).notIgnored()
  return []
}

/** The last rule of the nearest `.gitignore` wins over every negation. */
function addRule(path: string): void {
  const file = join(dirname(path), '.gitignore')
  const name = basename(path)
  const rule = name === '.env' ? name : `/${name.replace(/[\\*?[ ]/g, '\\$&')}`
  if (readSmall(file).includes('\0')) throw problemsOf(name).ignoreFileUtf16()
  const text = readStart(file) ?? ''
  const lines = text.split(/\r?\n/)
  if (lines.lastIndexOf(rule) > lines.findLastIndex((line) => line.startsWith('!'))) return
  try {
    // Git does not follow a linked `.gitignore`, and a cloned one could lead anywhere.
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error('Not a file')
    appendLines(file, text, [rule])
  } catch (error) {
    throw hasCode(error, 'ENOSPC', 'EDQUOT') ? error : problemsOf(name).notIgnored()
  }
}
