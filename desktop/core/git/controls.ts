import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { namesIn, reopen } from '../base/folders.ts'
import { readSmall, realPathOf, statOf } from '../base/fs.ts'
import { type Repository, repositoryAt } from './layout.ts'
import { plainSettings } from './plain-settings.ts'

/** What decides which programs the user's own git will run. */
export const CONTROLS = ['config', 'config.worktree', 'commondir', 'hooks']

const subfolders = (folder: string) =>
  (existsSync(folder) ? namesIn(reopen(folder)) : [])
    .map((name) => join(folder, name))
    .filter((path) => statOf(path)?.isDirectory())

/** A submodule's name may have slashes, so its folder may lie at any depth. */
const modulesUnder = (folder: string): string[] =>
  subfolders(folder).flatMap((path) =>
    ['HEAD', 'config'].some((name) => existsSync(join(reopen(path), name)))
      ? withNestedGitDirs(path)
      : modulesUnder(path),
  )

const withNestedGitDirs = (gitDir: string): string[] => [
  reopen(gitDir),
  ...subfolders(join(gitDir, 'worktrees')).flatMap(withNestedGitDirs),
  ...modulesUnder(join(gitDir, 'modules')),
]

/** A repository's own folders, with those of its worktrees and submodules. */
export const gitFolders = ({ gitDir, commonDir }: Repository): string[] => [
  ...new Set([...withNestedGitDirs(commonDir), gitDir]),
]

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

/** `plain` is what would stay of a settings file. */
export interface Control {
  path: string
  plain?: string
}

/** Gives this control unless it holds only what `git init`, `git clone` or `git worktree add` write. */
export function unsafeControl(path: string, { keepRemotes }: { keepRemotes: boolean }): Control[] {
  const [isFile, text] = [statOf(path)?.isFile(), readSmall(path)]
  if (/\/worktrees\/[^/]+\/commondir$/.test(path) && isFile && text.trim() === '../..') return []
  const plain = /\/config[^/]*$/.test(path) ? plainSettings(text, keepRemotes) : undefined
  return isFile && plain === text ? [] : [{ path, plain }]
}
