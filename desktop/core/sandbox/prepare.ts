import { existsSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { CofreError } from '../base/errors.ts'
import { isInside, statOf } from '../base/fs.ts'
import type { Inventory } from '../files/file-index.ts'
import { readDotenv } from '../secrets/dotenv/entries.ts'
import { type GitView, gitView } from './git-view.ts'
import type { Parts } from './parts.ts'
import { foldersBetween, type Mount, type Plan } from './plan.ts'
import { findProgram } from './programs.ts'
import { mayWrite, type SandboxRequest } from './request.ts'
import { clearWays, deny, surroundings } from './surroundings.ts'
import { isShown } from './system-view.ts'
import { type Mask, type MaskRules, masksOf, mergeMasks } from './view/masks.ts'

/** Bubblewrap takes 9,000 arguments, three for each mount. */
const MAX_MASKS = 2000

/** These would take effect in the shell that starts the sandbox, before it is there. */
const STARTUP_HOOKS = /^(ENV$|BASH|SHELLOPTS|PS4|IFS|DYLD_|LD_)/

/** A command's plan, and the state of the project that it was made for. */
export interface Prepared {
  plan: Plan
  rules: MaskRules
  inventory: Inventory
  masks: Mask[]
  git: GitView
  /** Where each sealed symbolic link pointed. A link is the one thing that cannot be mounted over. */
  links: Map<string, string>
  at: number
}

function refuseUnmaskable({ blind }: Inventory, masks: number): void {
  const folder = blind.find(({ why }) => why === 'bad-name')?.path
  if (folder !== undefined) {
    throw new CofreError({
      en: `Commands are refused: a name in ${folder || 'the project folder'} is not valid UTF-8, so its secrets cannot be hidden. Rename it.`,
      pt: `Os comandos são recusados: um nome em ${folder || 'a pasta do projeto'} não é UTF-8 válido, então seus segredos não podem ser ocultados. Renomeie-o.`,
    })
  }
  if (masks <= MAX_MASKS) return
  throw new CofreError({
    en: `Commands are refused: the project has ${masks} sealed files to hide one by one, and the limit is ${MAX_MASKS}. A folder that holds only sealed files counts as one.`,
    pt: `Os comandos são recusados: o projeto tem ${masks} arquivos selados para ocultar um a um, e o limite é ${MAX_MASKS}. Uma pasta só com arquivos selados conta como um.`,
  })
}

/** For a sandbox that cannot show a stand-in as a file. Later files win, as they do for Vite and Next. */
function standInVariables(masks: Mask[]): Record<string, string> {
  const texts = ['.env', '.env.local'].map((name) => {
    const mask = masks.find(({ file }) => file.path === name)
    return mask?.as === 'stand-in' ? mask.text : ''
  })
  return Object.fromEntries(
    texts.flatMap((text) => Object.entries(readDotenv(text))).filter(([name]) => !STARTUP_HOOKS.test(name)),
  )
}

export async function prepare(parts: Parts, request: SandboxRequest, replaces: boolean): Promise<Prepared> {
  const { host, place, scope, scratch, secrets } = parts
  const { access } = request
  const [machine] = await Promise.all([parts.machine(), scope.locate()])
  const at = Date.now()
  const inventory = await scope.inventory()
  await secrets.refresh()

  const around = surroundings({ host, place, scratch, scrubber: secrets.scrubber }, machine, request)
  const mounts: Mount[] = [
    ...around.mounts,
    ...(request.readable ?? []).filter(existsSync).map((path) => ({ path, as: 'read' as const })),
    ...(request.writable ?? []).map((path) => ({ path, as: 'write' as const })),
    // A checkout that could not reach the rest of the repository would stop halfway.
    { path: scope.top, as: access === 'git' ? 'write' : 'read' },
  ]
  if (!replaces) mounts.push({ path: host.home, as: 'empty' })
  if (access !== 'git') mounts.push({ path: place.root, as: mayWrite(access) ? 'write' : 'read' })

  const rules = { root: place.root, top: scope.top, access, secrets }
  const masks = masksOf(parts.harmless.without(inventory.files), rules)
  const merged = mergeMasks(masks, place.root).filter(({ as, path }) => {
    if (as === 'denied') return isInside(scope.top, path) || isShown(mounts, path)
    return as === 'stand-in' || mayWrite(access) || !isInside(scope.top, path)
  })
  refuseUnmaskable(inventory, merged.length)
  const covered = inventory.blind.map(({ path }) => join(place.root, path))
  if (isInside(scope.top, host.home)) covered.push(host.home)
  const git = await gitView(parts, request, { inventory, masks, covered, user: machine.git, replaces })

  const guards: Mount[] = [
    ...merged.map((mask): Mount => {
      if (mask.as === 'denied') return deny(mask.path, scratch)
      return {
        path: mask.path,
        as: 'read',
        ...(mask.as === 'stand-in' && { source: scratch.file(mask.text) }),
      }
    }),
    ...covered.map((path) => deny(path, scratch)),
    ...git.mounts,
  ]
  // Nothing is left to mount over inside a folder that is hidden whole.
  const closed = guards.filter((mount) => mount.as === 'denied' && mount.source === scratch.folder('empty'))
  const reachable = ({ path }: Mount) =>
    !closed.some((folder) => path !== folder.path && isInside(folder.path, path))
  const kept = [...guards.map(({ path }) => path), ...inventory.links, ...git.pinned]
  const tops = [scope.top, ...git.mounts.filter(({ as }) => as === 'write').map(({ path }) => path)]
  const pinned = new Set([
    ...git.pinned,
    ...tops.flatMap((top) => kept.flatMap((path) => foldersBetween(top, path))),
  ])

  const all = [...mounts, ...guards.filter(reachable)]
  const env = { ...(replaces ? {} : standInVariables(masks)), ...around.env, ...git.env, ...request.env }
  const bash = findProgram('bash', { PATH: `/bin:/usr/bin:${around.env.PATH}` }) ?? '/bin/sh'
  const plan = {
    argv: [bash, '-c', '--', request.command],
    cwd: place.root,
    env: { ...env, SHELL: bash },
    network: mayWrite(access) && host.settings.read().network,
    mounts: replaces ? clearWays(all) : all,
    pinned: [...pinned],
  }
  const links = new Map(
    inventory.links.flatMap((link) => (statOf(link)?.isSymbolicLink() ? [[link, readlinkSync(link)]] : [])),
  )
  return { plan, rules, inventory, masks, git, links, at }
}
