import { copyFileSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isInside, readSmall, statOf } from '../../base/fs.ts'
import { ownedName } from '../../base/owner.ts'
import type { Inventory } from '../../files/file-index.ts'
import { isClaimed, type Repository, repositoryAt } from '../../git/layout.ts'
import type { Parts } from '../parts.ts'
import type { Mount, Setup } from '../plan.ts'
import { findProgram } from '../programs.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import type { GitPreferences } from '../system/user-settings.ts'
import { hides, isSource, type Mask, masksOf } from '../view/masks.ts'
import { gitFolders, guardGitFolder, isOwnRepository, namedControls, worktreeFiles } from './controls.ts'
import { gitAttributes, gitConfig, type GitRules } from './global-config.ts'
import { indexStamp, stagedStandIns } from './index-checks.ts'
import { reviewNewControls } from './new-controls.ts'
import { removeReleasedMarks } from './released-marks.ts'
import { allowedSettings, saveSettings } from './settings.ts'
import { type ShimRepository, writeShim } from './shim.ts'

const OWN_FOLDER = '/run/cofre/git'
const SETTINGS_FOLDER = '/run/cofre/config'
const PLACEHOLDER = 'This sealed file has changed. Only an approved command can read it.\n'

/** The project as a command is about to find it. */
interface Seen {
  inventory: Inventory
  masks: Mask[]
  /** Folders that are hidden whole. */
  covered: string[]
  user: GitPreferences
  /** The command's PATH. */
  path: string
  replaces: boolean
}

/** Innermost first. */
function repositoriesIn({ place, scope }: Parts, inventory: Inventory): Repository[] {
  return inventory.repositories
    .filter(isOwnRepository)
    .flatMap((path) => repositoryAt(join(place.root, path)) ?? [])
    .filter(
      (found) => [found.gitDir, found.commonDir].every((dir) => isInside(scope.top, dir)) || isClaimed(found),
    )
    .sort((a, b) => b.top.length - a.top.length)
}

/** Shows each repository's folder, and keeps a command from changing what the user's git will run. */
function repositoryMounts(
  { place, scope, scratch }: Parts,
  request: SandboxRequest,
  repositories: Repository[],
  { masks, replaces }: Seen,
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

/** Gives the command a copy of a repository's settings of its own, which the shim writes by another path. */
function copySettings({ scratch }: Parts, mounts: Mount[], repository: Repository) {
  const shown = mounts.find(({ path }) => path === join(repository.commonDir, 'config'))
  if (!shown?.source) return undefined
  const [before, source] = [readFileSync(shown.source, 'utf8'), join(scratch.folder('config'), ownedName())]
  copyFileSync(shown.source, source)
  Object.assign(shown, { source })
  const path = join(SETTINGS_FOLDER, basename(source))
  mounts.push({ path, as: 'write', source })
  return { repository, before, source, path, allowed: allowedSettings(before) }
}

/** Git as a command finds it: with no phantom changes, and no way to change what the user's git will run. */
export async function gitView(parts: Parts, request: SandboxRequest, seen: Seen): Promise<Setup> {
  const { host, place, scope, scratch } = parts
  const { replaces } = seen
  const [looking, writable, at] = [request.access === 'look', mayWriteGit(request), Date.now()]
  await removeReleasedMarks(host, join(place.dataDir, 'sandbox', 'marks'))
  const repositories = repositoriesIn(parts, seen.inventory)
  const { mounts, pinned } = repositoryMounts(parts, request, repositories, seen)

  const ownerOf = (path: string) => repositories.find(({ top }) => isInside(top, path))
  const inView = seen.masks.filter(({ path }) => isInside(scope.top, path))
  const byOwner = Map.groupBy(inView, ({ path }) => ownerOf(path))
  const masksIn = (repository?: Repository) => byOwner.get(repository) ?? []
  const pathsOf = (masks: Mask[]) => masks.map(({ path }) => path)
  const rulesOf = (repository?: Repository): GitRules => {
    const { source = [], other = [] } = Object.groupBy(masksIn(repository).filter(hides), ({ file }) =>
      isSource(file) ? 'source' : 'other',
    )
    const covered = seen.covered.filter((path) => ownerOf(path) === repository)
    const { top = place.root, gitDir = join(top, '.git') } = repository ?? {}
    return { top, gitDir, hidden: [...pathsOf(other), ...covered], unread: pathsOf(source) }
  }

  // Worktrees of one repository share its settings.
  const sharing = new Map(repositories.map((repository) => [repository.commonDir, repository]))
  const copies =
    writable && replaces
      ? [...sharing.values()].flatMap((each) => copySettings(parts, mounts, each) ?? [])
      : []
  const described: ShimRepository[] = []
  for (const repository of repositories) {
    const rules = rulesOf(repository)
    const masks = masksIn(repository)
    const unread = masks.filter((mask) => hides(mask) && isSource(mask.file))
    // Changed source is left unmarked, so that status shows it. Only a look cannot read it.
    const showsChanges = looking && replaces && /\bgit\b/.test(request.command)
    const changed = showsChanges ? pathsOf(await parts.changedSource.among(repository, unread)) : []
    mounts.push(...changed.map((path): Mount => ({ path, as: 'read', source: scratch.file(PLACEHOLDER) })))
    if (looking && replaces) mounts.push(...overruleAttributes(parts, repository, rules))
    described.push({
      ...repository,
      hidden: [...rules.hidden, ...rules.unread.filter((path) => !changed.includes(path))],
      readOnly: writable ? pathsOf(masks.filter((mask) => !hides(mask))) : [],
      settings: copies.find((copy) => copy.repository.commonDir === repository.commonDir),
    })
  }

  const source = scratch.folder('git')
  const shownAt = replaces ? OWN_FOLDER : source
  mounts.push({ path: shownAt, as: 'read', ...(replaces && { source }) })
  const save = (text: string, mode?: number) => join(shownAt, basename(scratch.file(text, 'git', mode)))
  // A project with no repository gets rules too, for the one that `git init` may make.
  const ruled = ownerOf(place.root) ? repositories : [...repositories, undefined]
  // Git LFS needs somewhere to write even for a status.
  const lfsStorage = replaces && !writable ? '/dev/shm/lfs' : undefined
  const globalConfig = gitConfig(ruled.map(rulesOf), seen.user, { looking, lfsStorage }, save)
  const [git, bash] = [
    findProgram('git', { PATH: seen.path }),
    findProgram('bash', { PATH: `/bin:${seen.path}` }),
  ]
  const options = { project: place.root, globalConfig, tempFolder: replaces ? '/dev/shm' : '' }
  const shim = git && bash && writeShim(source, { ...options, git, bash, repositories: described })

  const stamps = repositories.map(indexStamp)
  return {
    mounts,
    pinned,
    env: {
      ...(shim && { PATH: `${join(shownAt, shim)}:${seen.path}` }),
      GIT_CONFIG_GLOBAL: globalConfig,
      // A status would otherwise lock the index, and the user's next commit could find it busy.
      GIT_OPTIONAL_LOCKS: '0',
      // The repository may be on another mount than the project.
      GIT_DISCOVERY_ACROSS_FILESYSTEM: '1',
    },
    async after(ended) {
      if (!mayWrite(request.access)) return []
      const notes = await reviewNewControls(parts, { mounts, folders: pinned, at }, ended)
      for (const { repository, before, source: copy } of copies) {
        const after = readSmall(copy)
        rmSync(copy, { force: true })
        if (after !== before)
          notes.push(...(await saveSettings(host, repository, { before, after }, ended.ask)))
      }
      const restaged = repositories.filter((each, n) => ![undefined, stamps[n]].includes(indexStamp(each)))
      if (!restaged.length) return notes
      // These include the files that were covered while the command ran, of which the shim knew nothing.
      const masks = masksOf(ended.now.files, {
        root: place.root,
        top: scope.top,
        access: request.access,
        secrets: parts.secrets,
      })
      return [
        ...notes,
        ...restaged.flatMap((each) =>
          stagedStandIns(
            each,
            masks.filter(({ path }) => ownerOf(path) === each),
          ),
        ),
      ]
    },
  }
}
