import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isInside, readSmall, realPathOf, statOf } from '../../base/fs.ts'
import type { Scratch } from '../../base/scratch.ts'
import type { Inventory } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { CONTROLS, gitFolders, namedControls, worktreeFiles } from '../../git/controls.ts'
import { isClaimed, type Repository, repositoryAt } from '../../git/layout.ts'
import { gitConfigWithoutLogins } from '../../secrets/remove-logins.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import type { Mask } from '../view/masks.ts'

/** Installers clone into dependency folders, and must be able to remove what they cloned. */
export const isOwnRepository = (top: string): boolean => zoneOfFile(`${top}/.git`) === 'own'

/** Makes a git folder's controls read-only where it can be written, and hides the credentials in them. */
function guardGitFolder(folder: string, request: SandboxRequest, scratch: Scratch): Mount[] {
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

/** Innermost first. */
export function repositoriesIn({ place, scope }: Parts, inventory: Inventory): Repository[] {
  return inventory.repositories
    .filter(isOwnRepository)
    .flatMap((path) => repositoryAt(join(place.root, path)) ?? [])
    .filter(
      (found) => [found.gitDir, found.commonDir].every((dir) => isInside(scope.top, dir)) || isClaimed(found),
    )
    .sort((a, b) => b.top.length - a.top.length)
}

/** Shows each repository's folder, and keeps a command from changing what the user's git will run. */
export function repositoryMounts(
  { place, scope, scratch }: Parts,
  request: SandboxRequest,
  repositories: Repository[],
  { masks, replaces }: { masks: Mask[]; replaces: boolean },
): { mounts: Mount[]; pinned: string[] } {
  const writable = mayWriteGit(request)
  const mounts: Mount[] = []
  for (const repository of repositories) {
    const { top, commonDir } = repository
    if (!isInside(place.root, commonDir) || (mayWrite(request.access) && !writable)) {
      mounts.push({ path: commonDir, as: writable ? 'write' : 'read' })
    }
    if (statOf(join(top, '.git'))?.isFile()) mounts.push({ path: join(top, '.git'), as: 'read' })
    for (const path of worktreeFiles(repository).filter((file) => !isInside(scope.top, file))) {
      mounts.push({ path, as: 'read', ...(replaces && { source: scratch.file('') }) })
    }
    // Hooks that the settings name may be tracked, so a lone git command must be able to check them out.
    const named = mayWrite(request.access) && request.access !== 'git' ? namedControls(repository) : []
    for (const path of named) {
      const isMasked = masks.some((mask) => mask.path === path)
      if (path.startsWith(`${place.root}/`) && !isMasked) mounts.push({ path, as: 'read' })
    }
  }
  const pinned = [...new Set(repositories.flatMap(gitFolders))]
  for (const folder of pinned) {
    // A control may be a link to somewhere that a command must not see.
    const inView = ({ path }: Mount) => [scope.top, folder].some((top) => isInside(top, path))
    mounts.push(...guardGitFolder(folder, request, scratch).filter(inView))
  }
  return { mounts, pinned }
}
