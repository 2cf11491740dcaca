import { basename, relative } from 'node:path'
import { classifyName } from '../../files/path-class.ts'
import { gitAttributes, type GitRules, literal } from '../../git/attributes.ts'
import { formatConfig, type Setting } from '../../git/config-text.ts'
import type { GitPreferences } from '../../git/preferences.ts'
import { BY_HAND } from './shim.ts'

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
