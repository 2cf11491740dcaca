import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInside, readSmall, statOf } from '../base/fs.ts'
import type { Inventory } from '../files/file-index.ts'
import { repositoryAt } from '../git/layout.ts'
import { namesIn, reopen } from './folders.ts'
import { CONTROLS, gitFolders } from './git-folders.ts'
import type { Parts } from './parts.ts'
import type { Prepared } from './prepare.ts'

/** What `git init`, `git clone` and a first commit write. None of it names a program. */
const PLAIN_SETTINGS: Record<string, RegExp> = {
  core: /^(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|worktree|sparsecheckout(cone)?)$/,
  extensions: /^(objectformat|refstorage|relativeworktrees)$/,
  user: /^(name|email)$/,
  init: /^defaultbranch$/,
  remote: /^(url|fetch|tagopt|promisor|partialclonefilter)$/,
  branch: /^(remote|merge|rebase)$/,
  submodule: /^(url|active)$/,
}

/** A config with only its plain settings. A line that this does not fully understand is dropped. */
function plainSettings(config: string): string {
  let allowed: RegExp | undefined
  const lines = config.split('\n').filter((line) => {
    if (/^\s*\[/.test(line)) {
      const section = /^\s*\[([a-z]+)(?: "[^"\\]*")?\]\s*$/i.exec(line)?.[1]?.toLowerCase() ?? ''
      allowed = Object.hasOwn(PLAIN_SETTINGS, section) ? PLAIN_SETTINGS[section] : undefined
      return Boolean(allowed)
    }
    const name = /^\s*([a-z]+)\s*=[^\\]*$/i.exec(line)?.[1]?.toLowerCase()
    return !line.trim() || Boolean(name && allowed?.test(name) && !line.includes('::'))
  })
  return lines.join('\n')
}

/**
 * Only what exists can be made read-only. This finds the hooks and settings that a command added where
 * there were none, as in a repository that it made, and moves them aside. Gives their paths.
 */
export function sweepGit(parts: Parts, prepared: Prepared, now: Inventory, foreign: Set<string>): string[] {
  const { root, top } = prepared.rules
  const guarded = new Set(prepared.git.mounts.map(({ path }) => path))
  const found = now.repositories
    .filter((folder) => !foreign.has(join(root, folder, '.git')))
    .flatMap((folder) => repositoryAt(join(root, folder)) ?? [])
    .flatMap(gitFolders)
  const writable = (folder: string) => {
    const around = prepared.git.mounts.find(({ path }) => isInside(path, folder))
    return around ? around.as === 'write' : isInside(top, folder)
  }
  const isNew = (path: string) => !guarded.has(path) && (statOf(path)?.ctimeMs ?? 0) > prepared.at - 20
  const moved: string[] = []
  for (const folder of new Set(found.filter(writable))) {
    for (const path of CONTROLS.map((name) => join(folder, name)).filter((each) => !guarded.has(each))) {
      const stats = statOf(path)
      if (path.endsWith('/hooks') && stats?.isDirectory()) {
        const hooks = namesIn(reopen(path)).filter(
          (name) => !name.endsWith('.sample') && isNew(join(path, name)),
        )
        moved.push(...hooks.map((name) => parts.movedAside.take(join(path, name))))
      } else if (isNew(path)) {
        const text = readSmall(path)
        const isWorktree = path.endsWith('/commondir') && dirname(folder).endsWith('/worktrees')
        const kept = /\/config[^/]*$/.test(path) ? plainSettings(text) : undefined
        if (stats?.isFile() && (isWorktree ? text.trim() === '../..' : kept === text)) continue
        moved.push(parts.movedAside.take(path))
        if (kept) writeFileSync(path, `${kept}\n`)
      }
    }
  }
  return moved
}
