import { writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { namesIn, reopen } from '../../base/folders.ts'
import { changedSince, isInside, statOf } from '../../base/fs.ts'
import type { Inventory } from '../../files/file-index.ts'
import { type Control, CONTROLS, gitFolders, unsafeControl } from '../../git/controls.ts'
import { repositoryAt, repositoryOf } from '../../git/layout.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import type { Ask } from '../request.ts'
import { isOwnRepository } from './repositories.ts'

/** Git's mounts and folders when a command began. */
interface Started {
  mounts: Mount[]
  folders: string[]
  at: number
}

/** Only what exists can be made read-only, so this finds the hooks and settings that appeared beside those. */
function findNewControls(
  { place, scope }: Parts,
  { mounts, folders: known, at }: Started,
  now: Inventory,
): Control[] {
  const guarded = new Set(mounts.map(({ path }) => path))
  const foldersOf = (tops: readonly string[]) =>
    new Set(tops.flatMap((top) => repositoryAt(join(place.root, top)) ?? []).flatMap(gitFolders))
  // A folder that was prepared earlier and renamed to `.git` has files with old dates.
  const arrived = [...foldersOf(now.repositories.filter(isOwnRepository))].filter(
    (each) => !known.includes(each),
  )
  const isNew = (path: string) =>
    arrived.some((folder) => isInside(folder, path)) || changedSince(statOf(path), at)
  const isWritable = (folder: string) => {
    const around = mounts.find(({ path }) => isInside(path, folder))
    return around ? around.as === 'write' : isInside(scope.top, folder)
  }
  const inspect = (path: string): Control[] => {
    const stats = guarded.has(path) ? undefined : statOf(path)
    if (path.endsWith('/hooks') && stats?.isDirectory()) {
      const hooks = namesIn(reopen(path)).filter((name) => !name.endsWith('.sample'))
      return hooks.map((name) => ({ path: join(path, name) })).filter((hook) => isNew(hook.path))
    }
    if (!stats || !isNew(path)) return []
    // `git_remote` pushes to the remotes of the project's own repository, so only the user adds those.
    const isOwn = dirname(path) === repositoryOf(place.root)?.commonDir
    return unsafeControl(path, { keepRemotes: !isOwn })
  }
  return [...foldersOf(now.repositories)]
    .filter(isWritable)
    .flatMap((folder) => CONTROLS.flatMap((name) => inspect(join(folder, name))))
}

/** Sets aside new hooks, and settings that could start a program, unless the user says to leave them. */
export async function reviewNewControls(
  parts: Parts,
  started: Started,
  { now, ask }: { now: Inventory; ask: Ask },
): Promise<string[]> {
  const find = () => findNewControls(parts, started, now)
  if (!find().length) return []
  const setAside = ({ path, plain }: Control) => {
    const shown = parts.movedAside.take(path)
    if (plain) writeFileSync(path, `${plain}\n`)
    return `${shown} was moved aside${plain ? ', but for its plain settings' : ''}: commands cannot add git hooks, remotes, or settings that start programs. The user can restore it.`
  }
  // Git never writes such a file, so it is not the user's. It would swap all of a repository's settings.
  const notes = find()
    .filter(({ path }) => path.endsWith('/commondir'))
    .map(setAside)
  const names = find().map(({ path }) => relative(parts.place.root, path))
  if (!names.length) return notes
  const keep = await ask({
    question: {
      en: 'Git hooks or settings appeared while the command ran. Are they yours?',
      pt: 'Hooks ou configurações do git apareceram enquanto o comando rodava. São seus?',
    },
    reason: {
      en: 'They can make your own git run programs outside the sandbox, or push elsewhere. Unless you choose to keep them, they are set aside, and you can restore them in Settings → Sandbox.',
      pt: 'Eles podem fazer o seu git executar programas fora da sandbox, ou enviar para outro lugar. Se você não escolher mantê-los, eles são separados, e podem ser restaurados em Configurações → Sandbox.',
    },
    detail: names.join('\n'),
    offersKeep: true,
  })
  if (!keep) return [...notes, ...find().map(setAside)]
  return [...notes, `${names.join(', ')} appeared while the command ran, and stayed at the user's word.`]
}
