import { basename, relative } from 'node:path'
import { classifyName } from '../../files/path-class.ts'
import { formatConfig, type Setting } from '../../git/config-text.ts'
import type { GitPreferences } from '../../git/preferences.ts'
import { BY_HAND } from './shim.ts'

/** One repository, present or yet to be made, and the absolute paths that git must not take from it. */
export interface GitRules {
  top: string
  gitDir: string
  hidden: string[]
  /** Sealed source, for a command that may not read it. */
  unread: string[]
}

const anyCase = (glob: string) => glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)

/** These go by name, so they also cover files that exist only in history. */
const SECRET_NAMES =
  '.env .env.* *.env .env~ .dev.vars* credentials.json serviceaccountkey.json *.pem *.key id_rsa'
const TEMPLATE_NAMES = '.env*.example .env*.sample .env*.template'
const SOURCE_NAMES = '*secret* *token* *key* **/secrets/**'

const DRIVERS: Setting[] = [
  [
    'filter.cofre.clean',
    "echo 'Cofre:' %f 'is sealed, so git cannot add or change it from the sandbox.' >&2; exit 1",
  ],
  ['filter.cofre.smudge', 'cat'],
  ['filter.cofre.required', 'true'],
  ['diff.cofre.textconv', 'size() { echo "[a sealed file of $(wc -c < "$1") bytes, left out]"; }; size'],
  // In a sparse checkout, git would otherwise take the marks off files that exist.
  ['sparse.expectFilesOutsideOfPatterns', 'true'],
  ['safe.directory', '*'],
  // Git would go on in the background, and be ended with the command.
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
  // A worktree that the user adds while a command runs is not in its view.
  ['gc.worktreePruneExpire', 'never'],
]

const SIGNS = /\.gpgsign$/

/** Git may drop a signing program's errors, so they go straight to the command's output. */
const NO_SIGNING = `#!/bin/sh
echo "Cofre: the user's git signs commits and tags, and the sandbox has no key. Leave the changes staged, and do not turn signing off. ${BY_HAND}" >> /proc/$PPID/fd/2
exit 1
`

/** A pattern that matches this path. It holds no white space, which would end it or the line. */
const literal = (path: string) => path.replace(/[\\*?[]/g, '\\$&').replace(/[ \t\n\r]/g, '[[:space:]]')

/** The attributes that keep masks out of commits, and sealed files out of diffs. */
export function gitAttributes({ top, hidden, unread }: GitRules, looking: boolean): string {
  const each = (globs: string, attribute: string) =>
    globs.split(' ').map((glob) => `${anyCase(glob)} ${attribute}`)
  const pattern = (path: string) => `/${literal(relative(top, path))}`
  return [
    ...each(SECRET_NAMES, 'diff=cofre'),
    ...(looking ? each(SOURCE_NAMES, 'diff=cofre') : each(TEMPLATE_NAMES, '!diff')),
    ...hidden.map((path) => `${pattern(path)} filter=cofre diff=cofre`),
    ...unread.map((path) => `${pattern(path)} diff=cofre`),
    '',
  ].join('\n')
}

/** Git's global settings inside the sandbox. `save` stores a text and gives the path that git will find it at. */
export function gitConfig(
  repositories: GitRules[],
  user: GitPreferences,
  { looking, lfsStorage }: { looking: boolean; lfsStorage?: string },
  save: (text: string, mode?: number) => string,
): string {
  const signer = save(NO_SIGNING, 0o700)
  // Only the project's repositories: one that a test makes for itself needs no signature.
  const signing: Setting[] = [...user.settings.filter(([key]) => SIGNS.test(key)), ['gpg.program', signer]]
  const lists = (ignore: string, attributes: string): Setting[] => [
    ['core.excludesFile', save(`${user.ignore}\n${ignore}`)],
    ['core.attributesFile', save(`${user.attributes}\n${attributes}`)],
  ]
  const includes = repositories.map((rules): Setting => {
    const ignore = rules.hidden.map((path) => `/${literal(relative(rules.top, path))}\n`).join('')
    return [
      `includeIf.gitdir:${literal(rules.gitDir)}.path`,
      save(formatConfig([...signing, ...lists(ignore, gitAttributes(rules, looking))])),
    ]
  })
  // A repository that the command makes in a subfolder has no rules of its own yet.
  const names = new Set(repositories.flatMap(({ hidden }) => hidden.map((path) => basename(path))))
  const dotenv = [...names].filter((name) => classifyName(name).kind === 'dotenv')
  const elsewhere = lists(dotenv.map((name) => `${literal(name)}\n`).join(''), '')
  const binary: Setting[] = looking ? [['diff.cofre.binary', 'true']] : []
  const lfs: Setting[] = lfsStorage ? [['lfs.storage', lfsStorage]] : []
  const preferences = user.settings.filter(([key]) => !SIGNS.test(key))
  return save(formatConfig([...preferences, ...DRIVERS, ...binary, ...lfs, ...elsewhere, ...includes]))
}
