import type { Localized } from '../../../shared-schema/text.ts'
import type { Host } from '../base/host.ts'
import { parseSetting } from './config-text.ts'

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

/** Git takes an upstream that names no remote for an address, so only the remotes in `config` may be named. */
function rulesFor(config: string): Rule[] {
  const remotes = [...config.matchAll(/^\[remote "([\w./-]+)"\]/gm)].map(([, name]) => name)
  const value = ['.', ...remotes].join('|').replaceAll('.', '\\.')
  return [...HARMLESS, { key: 'branch\\..+\\.remote', value }, ...ASKED]
}

/** Matches the `key=value` lines that may change, so that the shim can fail at once on the others. */
export const allowedSettings = (config: string): string =>
  `^(${rulesFor(config)
    .map(({ key, value = '.*' }) => `(${key})=(${value})`)
    .join('|')})$`

const matches = (pattern: string, text: string) => new RegExp(`^(${pattern})$`, 's').test(text)

/** Whether a command may give a key of `config` these values, and what the user must be asked first. */
export function judgeSetting(
  config: string,
  key: string,
  values: string[],
): { allowed: boolean; question?: Localized } {
  const [value, ...more] = values
  if (value === undefined)
    return { allowed: key.startsWith('branch.') || HARMLESS.some((rule) => matches(rule.key, key)) }
  const rule = rulesFor(config).find((each) => matches(each.key, key))
  const allowed = rule !== undefined && !more.length && matches(rule.value ?? '.*', value)
  return { allowed, question: rule?.question?.(value, key) }
}

/** Each key's values. Included files are not read. Undefined for a text that git does not understand. */
export async function parseSettings(host: Host, folder: string, text: string) {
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
