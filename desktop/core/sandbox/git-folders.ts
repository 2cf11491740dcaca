import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readSmall, realPathOf, statOf } from '../base/fs.ts'
import type { Repository } from '../git/layout.ts'
import { withoutLogins } from './environment.ts'
import { namesIn, reopen } from './folders.ts'
import type { Mount } from './plan.ts'
import type { Scratch } from './scratch.ts'

/** What decides which programs the user's own git will run. */
export const CONTROLS = ['config', 'config.worktree', 'commondir', 'hooks']

const subfolders = (folder: string) =>
  namesIn(reopen(folder))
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

/** A repository's settings without logins in URLs, headers, credential helpers or tokens. */
function withoutCredentials(config: string): string {
  const secret =
    /^([ \t]*(?:\[.*\][ \t]*)?)(?:extraheader|helper|[\w-]*(?:token|pass|password|secret|apikey))[ \t]*=(?:.*\\\r?\n)*.*/gim
  return withoutLogins(config).replace(secret, '$1')
}

/** Makes a git folder's controls read-only where it can be written, and hides the credentials in them. */
export function guardGitFolder(folder: string, writable: boolean, scratch: Scratch): Mount[] {
  const isShared = !existsSync(join(folder, 'commondir'))
  if (writable && isShared && existsSync(join(folder, 'HEAD'))) {
    // Only what exists can be mounted over.
    if (!statOf(join(folder, 'hooks'))) mkdirSync(join(folder, 'hooks'))
    if (!statOf(join(folder, 'config'))) writeFileSync(join(folder, 'config'), '')
  }
  return CONTROLS.flatMap((name): Mount[] => {
    const path = realPathOf(join(folder, name))
    if (!path) return []
    const text = name.startsWith('config') ? readSmall(path) : ''
    const shown = withoutCredentials(text)
    if (shown !== text) return [{ path, as: 'read', source: scratch.file(shown) }]
    return writable ? [{ path, as: 'read' }] : []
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
