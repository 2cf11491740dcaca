import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { readSmall } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { ownedName } from '../../base/owner.ts'
import { parseSetting } from '../../git/config-text.ts'
import type { Repository } from '../../git/layout.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import type { Ask } from '../request.ts'
import { BY_HAND } from './shim.ts'

/** Settings that a command may change. The patterns serve `grep -E` too. One with `question` is put to the user. */
interface Rule {
  key: string
  value?: string
  question?(value: string, key: string): Localized
}

/** These cannot start a program or redirect a push. */
const HARMLESS: Rule[] = [
  'user\\.(name|email|useconfigonly)',
  'branch\\..+\\.(merge|rebase|description|[a-z]+-merge-base)',
  'core\\.(autocrlf|eol|safecrlf|filemode|ignorecase|quotepath)',
  'pull\\.(rebase|ff)|merge\\.(ff|conflictstyle)|rebase\\.auto(stash|squash)|rerere\\.enabled|fetch\\.prune',
  'init\\.defaultbranch|push\\.autosetupremote|(advice|color)\\.[a-z.]+',
  'lfs\\.repositoryformatversion|submodule\\..+\\.active',
].map((key) => ({ key }))

const ASKED: Rule[] = [
  {
    key: 'core\\.hookspath',
    value: '([A-Za-z0-9_][A-Za-z0-9_.-]*/)*\\.(husky|husky/_|githooks)/?',
    question(folder) {
      const isHusky = folder.includes('.husky')
      return {
        en: `${isHusky ? 'husky' : 'A command'} wants git hooks to run from ${folder}. Save that?`,
        pt: `${isHusky ? 'O husky' : 'Um comando'} quer que os hooks do git rodem de ${folder}. Salvar?`,
      }
    },
  },
  {
    key: 'submodule\\..+\\.url',
    value: '(https://|ssh://|git@)[A-Za-z0-9][A-Za-z0-9_.:/@~-]*',
    question: (url, key) => ({
      en: `A command wants git to fetch the submodule ${key.slice(10, -4)} from ${url}. Save that?`,
      pt: `Um comando quer que o git busque o submódulo ${key.slice(10, -4)} de ${url}. Salvar?`,
    }),
  },
]

const REASON: Localized = {
  en: 'Your own git will follow this setting, outside the sandbox. If you decline, the settings stay as they are.',
  pt: 'O seu git seguirá esta configuração, fora da sandbox. Se você recusar, as configurações ficam como estão.',
}

/** Git takes an upstream that names no remote for an address, so only the remotes in `config` may be named. */
function rulesFor(config: string): Rule[] {
  const remotes = [...config.matchAll(/^\[remote "([\w./-]+)"\]/gm)].map(([, name]) => name)
  const value = ['.', ...remotes].join('|').replaceAll('.', '\\.')
  return [...HARMLESS, { key: 'branch\\..+\\.remote', value }, ...ASKED]
}

/** Matches the `key=value` lines that may change, so that the shim can fail at once on the others. */
const allowedSettings = (config: string): string =>
  `^(${rulesFor(config)
    .map(({ key, value = '.*' }) => `(${key})=(${value})`)
    .join('|')})$`

const matches = (pattern: string, text: string) => new RegExp(`^(${pattern})$`, 's').test(text)

const isHarmless = (key: string): boolean => HARMLESS.some((rule) => matches(rule.key, key))

/** Each key's values. Included files are not read. Undefined for a text that git does not understand. */
async function parseSettings(host: Host, folder: string, text: string) {
  const { exitCode, stdout } = await host.git(folder, ['config', '--file', '-', '--list', '-z'], {
    input: text,
  })
  if (exitCode) return undefined
  const settings = new Map<string, string[]>()
  for (const [key, value] of String(stdout).split('\0').filter(Boolean).map(parseSetting)) {
    settings.set(key, [...(settings.get(key) ?? []), value])
  }
  return settings
}

/** Saves what a command changed in its copy of the settings, key by key. Gives a note on each that it did not. */
async function saveSettings(
  host: Host,
  { top }: Repository,
  texts: { before: string; after: string },
  ask: Ask,
): Promise<string[]> {
  const [before, after] = await Promise.all(
    [texts.before, texts.after].map((text) => parseSettings(host, top, text)),
  )
  if (!before || !after) return ["The command damaged its copy of git's settings, so none were saved."]
  const notes: string[] = []
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const values = after.get(key) ?? []
    if (values.join('\0') === before.get(key)?.join('\0')) continue
    const [value, ...more] = values
    const rule = rulesFor(texts.before).find((each) => matches(each.key, key))
    const allowed =
      value === undefined
        ? key.startsWith('branch.') || isHarmless(key)
        : rule && !more.length && matches(rule.value ?? '.*', value)
    if (!allowed) notes.push(`The git setting ${key} was not changed: a command may not do that. ${BY_HAND}`)
    else if (rule?.question && !(await ask({ question: rule.question(value ?? '', key), reason: REASON }))) {
      notes.push(`The git setting ${key} was not saved: the user did not allow it.`)
    } else {
      const change = value === undefined ? ['--unset-all', key] : ['--replace-all', key, value]
      const { exitCode, stderr } = await host.git(top, ['config', '--local', ...change], { write: true })
      // 5 is a key that was already gone.
      if (exitCode && exitCode !== 5) notes.push(`The git setting ${key} was not saved: ${stderr.trim()}`)
    }
  }
  return notes
}

/** Turns the mount over a repository's settings into a copy of the command's own, which the shim writes at `path`. */
export function copySettings(
  { host, scratch }: Parts,
  mounts: Mount[],
  repository: Repository,
  path: string,
) {
  const { commonDir } = repository
  const folder = scratch.folder('config')
  const shown = mounts.find(({ path }) => path === join(commonDir, 'config'))
  // Worktrees share their settings, so another may have made the copy.
  if (!shown?.source || shown.source.startsWith(folder)) return undefined
  const before = readSmall(shown.source)
  const source = join(folder, ownedName())
  writeFileSync(source, before)
  Object.assign(shown, { source, perCommand: true })
  mounts.push({ path, as: 'write', source, perCommand: true })
  const save = async (ask: Ask) => {
    const after = readSmall(source)
    rmSync(source, { force: true })
    return after === before ? [] : saveSettings(host, repository, { before, after }, ask)
  }
  return { commonDir, path, allowed: allowedSettings(before), save }
}
