import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { readSmall, realPathOf, statOf } from '../../base/fs.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { type Repository, repositoryAt } from '../../git/layout.ts'
import { gitConfigWithoutLogins } from '../../secrets/remove-logins.ts'
import { namesIn, reopen } from '../folders.ts'
import type { Mount } from '../plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import type { Scratch } from '../scratch.ts'

/** What decides which programs the user's own git will run. */
export const CONTROLS = ['config', 'config.worktree', 'commondir', 'hooks']

/** Installers clone into dependency folders, and must be able to remove what they cloned. */
export const isOwnRepository = (top: string): boolean => zoneOfFile(`${top}/.git`) === 'own'

const subfolders = (folder: string) =>
  (existsSync(folder) ? namesIn(reopen(folder)) : [])
    .map((name) => join(folder, name))
    .filter((path) => statOf(path)?.isDirectory())

/** A submodule's name may have slashes, so its folder may lie at any depth. */
const modulesUnder = (folder: string): string[] =>
  subfolders(folder).flatMap((path) =>
    ['HEAD', 'config'].some((name) => existsSync(join(reopen(path), name)))
      ? withInner(path)
      : modulesUnder(path),
  )

const withInner = (gitDir: string): string[] => [
  reopen(gitDir),
  ...subfolders(join(gitDir, 'worktrees')).flatMap(withInner),
  ...modulesUnder(join(gitDir, 'modules')),
]

/** A repository's own folders, with those of its worktrees and submodules. */
export const gitFolders = ({ gitDir, commonDir }: Repository): string[] => [
  ...new Set([...withInner(commonDir), gitDir]),
]

/** Makes a git folder's controls read-only where it can be written, and hides the credentials in them. */
export function guardGitFolder(folder: string, request: SandboxRequest, scratch: Scratch): Mount[] {
  const writable = mayWriteGit(request)
  const isShared = !existsSync(join(folder, 'commondir'))
  if (writable && isShared && existsSync(join(folder, 'HEAD'))) {
    // Only what exists can be mounted over.
    if (!statOf(join(folder, 'hooks'))) mkdirSync(join(folder, 'hooks'))
    if (!statOf(join(folder, 'config'))) writeFileSync(join(folder, 'config'), '')
  }
  return CONTROLS.flatMap((name): Mount[] => {
    const path = realPathOf(join(folder, name))
    if (!path) return []
    if (!name.startsWith('config')) return writable ? [{ path, as: 'read' }] : []
    const text = readSmall(path)
    const shown = gitConfigWithoutLogins(text)
    // A copy also hides a login that the user adds while the command runs.
    return shown !== text || mayWrite(request.access)
      ? [{ path, as: 'read', source: scratch.file(shown) }]
      : []
  })
}

/** The `.git` files of a repository's linked worktrees. Git prunes a worktree whose file it cannot find. */
export function worktreeFiles({ commonDir }: Repository): string[] {
  return subfolders(join(commonDir, 'worktrees')).flatMap((folder) => {
    const file = resolve(folder, readSmall(join(folder, 'gitdir')).trim())
    return basename(file) === '.git' && repositoryAt(dirname(file))?.gitDir === folder ? [file] : []
  })
}

/** The hooks folder and further settings files that a repository's settings name, such as husky's. */
export function namedControls({ top, commonDir }: Repository): string[] {
  const named = readSmall(join(commonDir, 'config')).matchAll(
    /^[ \t]*(hookspath|path)[ \t]*=[ \t]*"?(.+?)"?[ \t]*$/gim,
  )
  return [...named].flatMap(
    ([, key = '', path = '']) => realPathOf(resolve(/^path/i.test(key) ? commonDir : top, path)) ?? [],
  )
}
