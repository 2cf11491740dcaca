import { basename, join } from 'node:path'
import { isInside, readSmall, statOf } from '../base/fs.ts'
import type { Inventory } from '../files/file-index.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import { isClaimed, type Repository, repositoryAt } from '../git/layout.ts'
import { heldBackSource, refuseWorktreeRemoval } from './git-checkout.ts'
import { gitAttributes, gitConfig, type GitRules } from './git-config.ts'
import { gitFolders, guardGitFolder, namedControls } from './git-folders.ts'
import type { Parts } from './parts.ts'
import type { Mount } from './plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from './request.ts'
import type { GitPreferences } from './user-settings.ts'
import { hides, isSource, type Mask } from './view/masks.ts'

const SETTINGS_FOLDER = '/run/cofre'
const PLACEHOLDER = 'This sealed file has changed. Only an approved command can read it.\n'

export interface GitView {
  mounts: Mount[]
  pinned: string[]
  env: Record<string, string>

  /** The repositories whose own index must be marked while the command runs. */
  toMark: { repository: Repository; masks: Mask[] }[]
}

function repositoriesIn({ place, scope }: Parts, inventory: Inventory): Repository[] {
  // Installers clone into dependency folders, and must be able to remove what they cloned.
  const tops = inventory.repositories.filter((path) => zoneOfFile(`${path}/.git`) === 'own')
  return tops
    .flatMap((path) => repositoryAt(join(place.root, path)) ?? [])
    .filter(
      (found) => [found.gitDir, found.commonDir].every((dir) => isInside(scope.top, dir)) || isClaimed(found),
    )
    .sort((a, b) => b.top.length - a.top.length)
}

/** A read-only git sees a marked copy of the index. Changed source stays unmarked, so that status shows it. */
async function readOnlyIndex(
  parts: Parts,
  repository: Repository,
  masks: Mask[],
  access: string,
): Promise<Mount[]> {
  const tracked = await parts.indexes.tracked(repository, masks, access)
  const source = new Set(masks.filter(({ file }) => isSource(file)).map(({ path }) => path))
  const changed = tracked.modified.filter((path) => source.has(join(repository.top, path)))
  const mounts = changed.map((path): Mount => ({
    path: join(repository.top, path),
    as: 'read',
    source: parts.scratch.file(PLACEHOLDER),
  }))
  const toMark = tracked.unmarked.filter((path) => !changed.includes(path))
  const copy = toMark.length ? await parts.indexes.markedCopy(repository, tracked, toMark) : undefined
  if (!copy) return mounts
  return [...mounts, { path: join(repository.gitDir, 'index'), as: 'read', source: copy }]
}

/** A repository's `.gitattributes` would overrule global ones, and only `info/attributes` overrules that. */
function overruleAttributes({ scratch }: Parts, { commonDir }: Repository, rules: GitRules): Mount[] {
  const info = join(commonDir, 'info')
  if (!statOf(info)?.isDirectory() || !/\bdiff\b/.test(readSmall(join(rules.top, '.gitattributes'))))
    return []
  const file = (name: string, more = ''): Mount => ({
    path: join(info, name),
    as: 'read',
    source: scratch.file(`${statOf(join(info, name))?.isFile() ? readSmall(join(info, name)) : ''}\n${more}`),
  })
  return [{ path: info, as: 'empty' }, file('exclude'), file('attributes', gitAttributes(rules, true))]
}

/** Git as a command finds it: with no phantom changes, and no way to change what the user's git will run. */
export async function gitView(
  parts: Parts,
  request: SandboxRequest,
  seen: { inventory: Inventory; masks: Mask[]; covered: string[]; user: GitPreferences; replaces: boolean },
): Promise<GitView> {
  const { place, scope, scratch } = parts
  const [looking, writable] = [request.access === 'look', mayWriteGit(request)]
  if (writable) refuseWorktreeRemoval(request)
  const view: GitView = { mounts: [], pinned: [], env: {}, toMark: [] }
  const folders = new Set<string>()
  const repositories = repositoriesIn(parts, seen.inventory)
  const ownerOf = (path: string) => repositories.find(({ top }) => isInside(top, path))
  const masksIn = Map.groupBy(
    seen.masks.filter((mask) => hides(mask) && isInside(scope.top, mask.path)),
    ({ path }) => ownerOf(path),
  )
  const rulesOf = (repository?: Repository): GitRules => {
    const masks = masksIn.get(repository) ?? []
    const paths = (source: boolean) =>
      masks.filter(({ file }) => isSource(file) === source).map(({ path }) => path)
    const covered = seen.covered.filter((path) => ownerOf(path) === repository)
    const { top = place.root, gitDir = join(top, '.git') } = repository ?? {}
    return { top, gitDir, hidden: [...paths(false), ...covered], unread: paths(true) }
  }

  for (const repository of repositories) {
    const { top, commonDir } = repository
    const inProject = isInside(place.root, commonDir)
    if (!inProject || (mayWrite(request.access) && !writable)) {
      view.mounts.push({ path: commonDir, as: writable ? 'write' : 'read' })
    }
    if (statOf(join(top, '.git'))?.isFile()) view.mounts.push({ path: join(top, '.git'), as: 'read' })
    for (const folder of gitFolders(repository)) folders.add(folder)
    // They may be tracked, and then a checkout has to change them.
    const named = mayWrite(request.access) && request.access !== 'git' ? namedControls(repository) : []
    for (const path of named) {
      const isMasked = seen.masks.some((mask) => mask.path === path)
      if (path.startsWith(`${place.root}/`) && !isMasked) view.mounts.push({ path, as: 'read' })
    }
    const masks = masksIn.get(repository) ?? []
    if (!seen.replaces) view.toMark.push({ repository, masks })
    else if (writable) {
      const held = await heldBackSource(parts, request, repository, seen.masks)
      view.mounts.push(...held.mounts)
      view.toMark.push({ repository, masks: [...masks, ...held.masks] })
    } else view.mounts.push(...(await readOnlyIndex(parts, repository, masks, request.access)))
    if (looking && seen.replaces)
      view.mounts.push(...overruleAttributes(parts, repository, rulesOf(repository)))
  }
  for (const folder of folders) {
    // A control may be a link to somewhere that a command must not see.
    const inView = ({ path }: Mount) => [scope.top, folder].some((top) => isInside(top, path))
    view.mounts.push(...guardGitFolder(folder, writable, scratch).filter(inView))
    view.pinned.push(folder)
  }

  const source = scratch.folder('git')
  const shownAt = seen.replaces ? SETTINGS_FOLDER : source
  const save = (text: string) => join(shownAt, basename(scratch.file(text, 'git')))
  // A project with no repository gets rules too, for the one that `git init` may make.
  const ruled = ownerOf(place.root) ? repositories : [...repositories, undefined]
  view.env.GIT_CONFIG_GLOBAL = gitConfig(ruled.map(rulesOf), seen.user, looking, save)
  view.mounts.push({ path: shownAt, as: 'read', ...(seen.replaces && { source }) })
  if (!writable) view.env.GIT_OPTIONAL_LOCKS = '0'
  // The repository may be on another mount than the project.
  view.env.GIT_DISCOVERY_ACROSS_FILESYSTEM = '1'
  return view
}
