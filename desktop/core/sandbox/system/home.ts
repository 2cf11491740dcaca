import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest } from '../../base/digest.ts'
import { namesIn } from '../../base/folders.ts'
import { isInside, statOf } from '../../base/fs.ts'
import { isWritable, pnpmStore } from '../../files/toolchains/pnpm-store.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import { mayWrite, type SandboxRequest } from '../request.ts'
import type { Machine } from './machine.ts'

/** A folder of the project's that lasts. What a server with real values leaves must not reach other commands. */
function persistentFolder({ place }: Parts, { access }: SandboxRequest, name: string): string {
  return join(place.dataDir, 'sandbox', access === 'real' ? `${name}-real` : name)
}

function made(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}

/** A private store at the path of the user's, and the settings that send pnpm there. */
function pnpmMounts(parts: Parts, { home, toolchains }: Machine, request: SandboxRequest): Mount[] {
  const store = pnpmStore(parts.host.env, home, parts.place.root)
  if (!store) return []
  const settings = parts.scratch.folder(`pnpm-${digest(store, 16)}`)
  // `rc` is for pnpm 10 and earlier. npm would warn of the same line in `.npmrc` or in a variable.
  if (!existsSync(join(settings, 'rc'))) {
    writeFileSync(join(settings, 'config.yaml'), `storeDir: ${JSON.stringify(store)}\n`)
    writeFileSync(join(settings, 'rc'), `store-dir=${store}\n`)
  }
  const mounts: Mount[] = [{ path: join(home, '.config/pnpm'), as: 'read', source: settings }]
  const inToolchain = toolchains.shown.some((folder) => isInside(folder, store))
  if (isInside(parts.place.root, store) || (isInside(home, store) && !inToolchain)) return mounts
  // In a read-only folder only what exists can be mounted over. pnpm's first install would make it too.
  if (inToolchain && !existsSync(store) && isWritable(dirname(store))) mkdirSync(store)
  if (inToolchain && !existsSync(store)) return []
  // Since version 11, what is installed globally lives in the store's `links`, and pnpm itself may be among it.
  const links = (inToolchain ? namesIn(store) : []).map((version) => join(store, version, 'links'))
  return [
    ...mounts,
    { path: store, as: 'write', source: made(persistentFolder(parts, request, 'pnpm-store')) },
    ...links.filter(existsSync).map((path): Mount => ({ path, as: 'read' })),
  ]
}

/** Where no folder can be shown in place of another, the private home has links to the toolchains. */
function linkToolchains(source: string, { home, toolchains }: Machine): void {
  for (const path of toolchains.shown.filter((each) => isInside(home, each))) {
    const link = join(source, path.slice(home.length))
    if (statOf(link)) continue
    made(dirname(link))
    symlinkSync(path, link)
  }
}

/** The home folder that a command finds. It is the project's own, so no tool of the user's ever reads it. */
export function privateHome(
  parts: Parts,
  machine: Machine,
  request: SandboxRequest,
  replaces: boolean,
): { path: string; mounts: Mount[] } {
  const { home } = machine
  if (home === '/') return { path: home, mounts: [] }
  const throwaway: Mount = { path: home, as: 'temporary' }
  if (!mayWrite(request.access)) return { path: home, mounts: [throwaway] }
  const source = persistentFolder(parts, request, 'home')
  // The first release kept only `~/.cache`.
  const released = persistentFolder(parts, request, 'cache')
  if (!existsSync(source) && existsSync(released)) renameSync(released, join(made(source), '.cache'))
  made(source)
  if (replaces) {
    return {
      path: home,
      mounts: [{ path: home, as: 'write', source }, ...pnpmMounts(parts, machine, request)],
    }
  }
  linkToolchains(source, machine)
  return { path: source, mounts: [throwaway, { path: source, as: 'write' }] }
}
