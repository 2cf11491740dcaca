import { basename, join } from 'node:path'
import { isInside, readSmall, statOf } from '../../base/fs.ts'
import { findProgram } from '../../base/programs.ts'
import type { Inventory } from '../../files/file-index.ts'
import { gitAttributes, type GitRules } from '../../git/attributes.ts'
import type { Repository } from '../../git/layout.ts'
import { removeLegacyMarks } from '../../git/legacy-marks.ts'
import type { GitPreferences } from '../../git/preferences.ts'
import type { Parts } from '../parts.ts'
import type { Mount, Setup } from '../plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import { hides, isSource, type Mask, masksOf } from '../view/masks.ts'
import { gitConfig } from './global-config.ts'
import { indexStamp, stagedStandIns } from './index-checks.ts'
import { reviewNewControls } from './new-controls.ts'
import { repositoriesIn, repositoryMounts } from './repositories.ts'
import { copySettings } from './settings.ts'
import { type ShimRepository, writeShim } from './shim.ts'

const OWN_FOLDER = '/run/cofre/git'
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
export async function gitView(parts: Parts, request: SandboxRequest, seen: Seen): Promise<Setup> {
  const { host, place, scope, scratch } = parts
  const { replaces } = seen
  const [looking, writable, at] = [request.access === 'look', mayWriteGit(request), Date.now()]
  await removeLegacyMarks(host, join(place.dataDir, 'sandbox', 'marks'))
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

  const source = scratch.folder('git')
  const shownAt = replaces ? OWN_FOLDER : source
  mounts.push({ path: shownAt, as: 'read', ...(replaces && { source }) })
  const save = (text: string, mode?: number) => join(shownAt, basename(scratch.file(text, 'git', mode)))

  // The saved file only gives the copy a place to be mounted.
  const copyOf = (each: Repository) => copySettings(parts, mounts, each, save(`# ${each.commonDir}`)) ?? []
  const copies = writable && replaces ? repositories.flatMap(copyOf) : []
  const described: ShimRepository[] = []
  for (const repository of repositories) {
    const rules = rulesOf(repository)
    const masks = masksIn(repository)
    const unread = masks.filter((mask) => hides(mask) && isSource(mask.file))
    // Changed source is left unmarked, so that status shows it. A look cannot read it, so Cofre asks git.
    const showsChanges = looking && replaces && /\bgit\b/.test(request.command)
    const stamps = new Map(showsChanges ? unread.map(({ path, file }) => [path, file.stamp]) : [])
    const changed = await parts.changedFiles.among(repository.top, indexStamp(repository), stamps)
    mounts.push(...changed.map((path): Mount => ({ path, as: 'read', source: scratch.file(PLACEHOLDER) })))
    if (looking && replaces) mounts.push(...overruleAttributes(parts, repository, rules))
    described.push({
      ...repository,
      hidden: [...rules.hidden, ...rules.unread.filter((path) => !changed.includes(path))],
      readOnly: writable ? pathsOf(masks.filter((mask) => !hides(mask))) : [],
      settings: copies.find((copy) => copy.commonDir === repository.commonDir),
    })
  }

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

  const indexStamps = repositories.map(indexStamp)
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
      for (const copy of copies) notes.push(...(await copy.save(ended.ask)))
      const rules = { root: place.root, top: scope.top, access: request.access, secrets: parts.secrets }
      for (const [n, repository] of repositories.entries()) {
        if ([undefined, indexStamps[n]].includes(indexStamp(repository))) continue
        const masks = masksOf(ended.now.files, rules).filter(({ path }) => ownerOf(path) === repository)
        notes.push(...stagedStandIns(repository, masks))
      }
      return notes
    },
  }
}
