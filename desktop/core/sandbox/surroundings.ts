import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isInside, realPathOf, statOf } from '../base/fs.ts'
import type { Host, Place } from '../base/host.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { CERTIFICATES, cleanEnvironment } from './environment.ts'
import { loginPath } from './login-path.ts'
import { foldersBetween, type Mount } from './plan.ts'
import { mayWrite, type SandboxRequest } from './request.ts'
import type { Scratch } from './scratch.ts'
import { isShown, systemView, userHome } from './system-view.ts'
import { findToolchains, type Toolchains } from './toolchains.ts'
import { type GitPreferences, gitPreferences, registrySettings } from './user-settings.ts'

/** Root owns these, and so could read them even with no capabilities. */
const ROOT_SECRETS = [
  '/etc/shadow',
  '/etc/shadow-',
  '/etc/gshadow',
  '/etc/gshadow-',
  '/etc/ssh',
  '/etc/ssl/private',
]

/** What Cofre has learned of the machine. It holds no secret, so it may be a few seconds old. */
export interface Machine {
  home: string
  system: Mount[]
  toolchains: Toolchains
  registries: [path: string, text: string][]
  git: GitPreferences
}

export async function surveyMachine(host: Host, project: string): Promise<Machine> {
  const home = userHome(host)
  const [path, git] = await Promise.all([loginPath(host), gitPreferences(host, home, project)])
  const system = systemView(host, project)
  const registries = registrySettings(home)
  const toolchains = findToolchains(path, system, { home, data: host.home, project })
  const cafile = /^cafile\s*=\s*(\/.*?)\s*$/m.exec(registries.map(([, text]) => text).join(''))?.[1]
  const wanted = [...CERTIFICATES.map((name) => host.env[name]), cafile, realPathOf('/etc/resolv.conf')]
  for (const file of new Set(wanted)) {
    const tooWide = !file?.startsWith('/') || [home, project].some((place) => isInside(file, place))
    if (file && !tooWide && existsSync(file) && !isInside(project, file) && !isShown(system, file)) {
      toolchains.shown.push(file)
    }
  }
  if (process.getuid?.() === 0)
    toolchains.denied.push(...ROOT_SECRETS.filter((file) => realPathOf(file) === file))
  return { home, system, toolchains, registries, git }
}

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

/** All that a command finds outside the project: the system, an empty home folder, and the environment. */
export function surroundings(
  parts: { host: Host; place: Place; scratch: Scratch; scrubber: Scrubber },
  { home, system, toolchains, registries }: Machine,
  { access, command }: SandboxRequest,
): { mounts: Mount[]; env: Record<string, string> } {
  const { host, place, scratch, scrubber } = parts
  const cache = join(home, '.cache')
  const mounts: Mount[] = [
    ...system,
    ...(home === '/' ? [] : [{ path: home, as: 'temporary' as const }]),
    // What a server with real values leaves there must not reach a later command.
    access === 'real'
      ? { path: '/tmp', as: 'temporary' }
      : { path: '/tmp', as: mayWrite(access) ? 'write' : 'read', source: scratch.folder('tmp') },
    ...[...toolchains.shown, ...packagesAround(place.root)].map((path) => ({ path, as: 'read' as const })),
    ...toolchains.denied.filter(existsSync).map((path) => deny(path, scratch)),
    ...registries.map(([path, text]) => ({
      path,
      as: 'read' as const,
      source: scratch.file(scrubber.scrub(text)),
    })),
  ]
  if (mayWrite(access)) {
    const source = join(place.dataDir, 'sandbox', access === 'real' ? 'cache-real' : 'cache')
    mkdirSync(source, { recursive: true, mode: 0o700 })
    mounts.push({ path: cache, as: 'write', source })
  }
  const env = {
    ...cleanEnvironment(host.env, scrubber, cache),
    HOME: home,
    PATH: toolchains.path.join(':'),
    // `sort` and git need somewhere to write even in a look; `cat $TMPDIR/log` needs what was left there.
    TMPDIR: mayWrite(access) || /\$\{?TMPDIR\b/.test(command) ? '/tmp' : '/dev/shm',
  }
  return { mounts, env }
}

/**
 * Commands can write in the temp folder and the cache, so a way through either to a mount is made here and
 * covered: otherwise a link left by one command would steer the next one's mounts.
 */
export function clearWays(mounts: Mount[]): Mount[] {
  const covers = new Map<string, Mount>()
  for (const shared of mounts) {
    if (shared.as === 'empty' || shared.as === 'denied' || !shared.source) continue
    for (const { path } of mounts) {
      if (path === shared.path || !isInside(shared.path, path)) continue
      const name = path.slice(shared.path.length + 1).split('/')[0] ?? ''
      const first = join(shared.path, name)
      if (covers.has(first)) continue
      covers.set(first, { path: first, as: 'empty' })
      const [point, isFile] = [join(shared.source, name), statOf(realPathOf(first) ?? first)?.isFile()]
      if (isFile ? statOf(point)?.isFile() : statOf(point)?.isDirectory()) continue
      rmSync(point, { recursive: true, force: true })
      if (isFile) writeFileSync(point, '')
      else mkdirSync(point)
    }
  }
  return [...covers.values(), ...mounts]
}
