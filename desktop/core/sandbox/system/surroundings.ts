import { existsSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { digest } from '../../base/digest.ts'
import { foldersBetween, namesIn } from '../../base/folders.ts'
import { isInside, realPathOf, statOf } from '../../base/fs.ts'
import type { Scratch } from '../../base/scratch.ts'
import { publicEnvironment } from '../../secrets/public-environment.ts'
import type { Parts } from '../parts.ts'
import type { Mount, Setup } from '../plan.ts'
import { mayWrite, type SandboxRequest, usesSharedTemp } from '../request.ts'
import { toolSettings } from './environment.ts'
import { privateHome } from './home.ts'
import type { Machine } from './machine.ts'
import { macosSetup } from './macos.ts'
import { isShown } from './system-view.ts'

/** The `node_modules` folders outside the project in which Node would look for its packages. */
function packagesAround(project: string): string[] {
  const folders = [...foldersBetween('', project), project].flatMap(
    (folder) => realPathOf(join(folder, 'node_modules')) ?? [],
  )
  return folders.filter((folder) => basename(folder) === 'node_modules' && !isInside(project, folder))
}

export const deny = (path: string, scratch: Scratch): Mount => ({
  path,
  as: 'denied',
  source: statOf(path)?.isDirectory() ? scratch.folder('empty') : scratch.file('', 'files', 0o000),
})

function linuxSetup(scratch: Scratch, request: SandboxRequest, PATH: string): Setup {
  const { access } = request
  // What a server with real values leaves there must not reach a later command.
  const temp: Mount =
    access === 'real'
      ? { path: '/tmp', as: 'temporary' }
      : { path: '/tmp', as: mayWrite(access) ? 'write' : 'read', source: scratch.folder('tmp') }
  // `sort` and git need somewhere to write even in a look.
  const TMPDIR = usesSharedTemp(request) ? '/tmp' : '/dev/shm'
  return { mounts: [temp], env: { PATH, TMPDIR } }
}

/** The sandbox lacks the link that leads to a Python. A folder of links takes its place, which shows nothing more. */
function aliasMounts({ scope, scratch }: Parts, { aliases }: Machine, mounts: Mount[]): Mount[] {
  const missing = aliases.filter(
    ({ link }) => !isShown(mounts, link) && !isInside(scope.top, link) && !isInside(link, scope.top),
  )
  return missing.map(({ link, real }) => {
    const source = scratch.folder(`alias-${digest(real, 16)}`)
    for (const name of namesIn(real)) {
      if (isShown(mounts, join(real, name)) && !statOf(join(source, name)))
        symlinkSync(join(real, name), join(source, name))
    }
    return { path: link, as: 'read', source }
  })
}

/** All that a command finds outside the project: the system, a private home folder, and the environment. */
export function surroundings(
  parts: Parts,
  machine: Machine,
  request: SandboxRequest,
  replaces: boolean,
): Setup {
  const { host, place, scratch } = parts
  const { scrubber } = parts.secrets
  const { system, toolchains, registries } = machine
  const own = (replaces ? linuxSetup : macosSetup)(scratch, request, toolchains.path.join(':'))
  const home = privateHome(parts, machine, request, replaces)
  const mounts: Mount[] = [
    ...system,
    ...home.mounts,
    ...own.mounts,
    ...[...toolchains.shown, ...packagesAround(place.root)].map((path) => ({ path, as: 'read' as const })),
    ...toolchains.denied.filter(existsSync).map((path) => deny(path, scratch)),
    ...registries.map(([name, text]) => ({
      path: join(home.path, name),
      as: 'read' as const,
      source: scratch.file(scrubber.scrub(text)),
    })),
  ]
  if (replaces) mounts.push(...aliasMounts(parts, machine, mounts))
  const env = { ...publicEnvironment(host.env, scrubber), ...toolSettings(host.env, home.path), ...own.env }
  return { mounts, env }
}
