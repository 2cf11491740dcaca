import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { isInside, realPathOf } from '../../base/fs.ts'
import { type Host, userHome } from '../../base/host.ts'
import { loginPath } from '../../base/login-path.ts'
import { findToolchains, type Toolchains } from '../../files/toolchains/find.ts'
import { linkedPythons, uvPythons } from '../../files/toolchains/python.ts'
import { type GitPreferences, gitPreferences } from '../../git/preferences.ts'
import { CERTIFICATES } from '../../secrets/public-environment.ts'
import { registrySettings } from '../../secrets/registry-settings.ts'
import type { Mount } from '../plan.ts'
import { isShown, systemView } from './system-view.ts'

const KEEP_MS = 10_000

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
  /** The folders of Pythons that a virtual environment reaches through a symbolic link. */
  aliases: { link: string; real: string }[]
  registries: [path: string, text: string][]
  git: GitPreferences
}

async function survey(
  host: Host,
  project: string,
  pythons: string[],
  signal?: AbortSignal,
): Promise<Machine> {
  const linked = pythons.flatMap((folder) => realPathOf(folder) ?? [])
  const home = userHome(host)
  const [path, git] = await Promise.all([loginPath(host, signal), gitPreferences(host, home, project)])
  const system = systemView(host, project)
  const registries = registrySettings(home)
  const isInSystem = (file: string) => isShown(system, file)
  const toolchains = findToolchains({ path, linked }, isInSystem, { home, data: host.home, project })
  const cafile = /^cafile\s*=\s*(\/.*?)\s*$/m.exec(registries.map(([, text]) => text).join(''))?.[1]
  const certificates = [...CERTIFICATES.map((name) => host.env[name]), cafile]
  for (const file of new Set([...certificates, realPathOf('/etc/resolv.conf'), uvPythons(host.env, home)])) {
    const tooWide =
      !file?.startsWith('/') || [home, project, host.home].some((place) => isInside(file, place))
    if (file && !tooWide && existsSync(file) && !isInside(project, file) && !isInSystem(file)) {
      toolchains.shown.push(file)
    }
  }
  if (process.getuid?.() === 0)
    toolchains.denied.push(...ROOT_SECRETS.filter((file) => realPathOf(file) === file))
  const aliases = pythons
    .map((folder) => ({ link: dirname(folder), real: dirname(realPathOf(folder) ?? '/') }))
    .filter(({ link, real }) => link !== real && realPathOf(link) === real && !/^\/(proc|dev)\//.test(link))
  return { home, system, toolchains, aliases, registries, git }
}

/** Gives the machine as one project needs it, looking again when the project links to another toolchain. */
export function machineFor(host: Host, project: string): (signal?: AbortSignal) => Promise<Machine> {
  let known: { at: number; linked: string; machine: Machine } | undefined
  return async (signal) => {
    const linked = linkedPythons(project)
    if (known?.linked !== linked.join('\0') || Date.now() - known.at > KEEP_MS) {
      known = {
        machine: await survey(host, project, linked, signal),
        linked: linked.join('\0'),
        at: Date.now(),
      }
    }
    return known.machine
  }
}
