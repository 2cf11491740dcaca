import { join } from 'node:path'
import { isInside, statOf } from '../../base/fs.ts'
import type { Inventory } from '../../files/file-index.ts'
import { gitFolders, namedControls, worktreeFiles } from '../../git/controls.ts'
import { isClaimed, type Repository, repositoryAt } from '../../git/layout.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import type { Mask } from '../view/masks.ts'
import { guardGitFolder, isOwnRepository } from './controls.ts'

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
    // They may be tracked, and then a checkout has to change them.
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
