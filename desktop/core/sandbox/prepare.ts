import { existsSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { foldersBetween } from '../base/folders.ts'
import { isInside, readSmall, statOf } from '../base/fs.ts'
import { findProgram } from '../base/programs.ts'
import type { Inventory } from '../files/file-index.ts'
import { stampAt } from '../files/folder.ts'
import { readDotenv } from '../secrets/dotenv/entries.ts'
import { gitView } from './git/view.ts'
import type { Parts } from './parts.ts'
import type { Mount, Plan, Setup } from './plan.ts'
import type { Backend } from './process/backend.ts'
import { mayWrite, type SandboxRequest } from './request.ts'
import { makeMountPoints } from './system/mount-points.ts'
import { deny, surroundings } from './system/surroundings.ts'
import { isShown } from './system/system-view.ts'
import { coversOf, MAX_COVERS, refuseBadNames } from './view/covers.ts'
import { type Mask, type MaskRules, masksOf, mergeMasks } from './view/masks.ts'

/** These would take effect in the shell that starts the sandbox, before it is there. */
const STARTUP_HOOKS = /^(ENV$|BASH|SHELLOPTS|PS4|IFS|DYLD_|LD_)/

/** A command's plan, and the state of the project that it was made for. */
export interface Prepared {
  plan: Plan
  rules: MaskRules
  inventory: Inventory
  masks: Mask[]
  git: Setup
  /** How the files that git's mounts lie over stood before they were made. */
  gitStamps: Map<string, string>
  /** The mounts over sensitive files and folders. */
  covers: Mount[]
  /** What is left out of the plan, for the mount helper to add. */
  later: Pick<Plan, 'mounts' | 'pinned'>
  /** Where each sealed symbolic link pointed, if there is no mount helper. Only it can pin a link. */
  unpinnedLinks: Map<string, string>
  at: number
}

/** For an MCP server, and a sandbox that cannot show a stand-in as a file. Later files win, as they do for Vite and Next. */
function standInVariables(masks: Mask[], root: string): Record<string, string> {
  const texts = ['.env', '.env.local'].map((name) => {
    const mask = masks.find(({ file }) => file.path === name)
    // A file of public values has no stand-in.
    return mask?.as === 'stand-in' ? mask.text : mask?.as === 'read-only' ? readSmall(join(root, name)) : ''
  })
  return Object.fromEntries(
    texts.flatMap((text) => Object.entries(readDotenv(text))).filter(([name]) => !STARTUP_HOOKS.test(name)),
  )
}

export async function prepare(
  parts: Parts,
  request: SandboxRequest,
  { replaces, helper }: Backend,
): Promise<Prepared> {
  const { host, place, scope, scratch, secrets } = parts
  const { access } = request
  const [machine] = await Promise.all([parts.machine(), scope.locate()])
  const at = Date.now()
  const inventory = await scope.inventory()
  refuseBadNames(inventory)
  await secrets.refresh()

  const around = surroundings(parts, machine, request, replaces)
  const mounts: Mount[] = [
    ...around.mounts,
    ...(request.readable ?? []).filter(existsSync).map((path) => ({ path, as: 'read' as const })),
    ...(request.writable ?? []).map((path) => ({ path, as: 'write' as const })),
    // A checkout that could not reach the rest of the repository would stop halfway.
    { path: scope.top, as: access === 'git' ? 'write' : 'read' },
  ]
  if (!replaces) mounts.push({ path: host.home, as: 'empty' })
  if (access !== 'git') mounts.push({ path: place.root, as: mayWrite(access) ? 'write' : 'read' })

  const rules: MaskRules = {
    root: place.root,
    top: scope.top,
    access,
    placeholders: request.placeholders,
    secrets: { standIn: (file) => request.standIns?.[file.path] ?? secrets.standIn(file) },
  }
  const masks = masksOf(parts.buildOutput.without(inventory.files), rules)
  const covered = inventory.blind.map(({ path }) => join(place.root, path))
  if (isInside(scope.top, host.home)) covered.push(host.home)
  const git = await gitView(parts, request, {
    inventory,
    masks,
    covered,
    user: machine.git,
    path: around.env.PATH ?? '',
    replaces,
  })

  const gitStamps = new Map(git.mounts.map(({ path }) => [path, stampAt(path)]))
  const covers = [
    ...coversOf(helper && masks.length <= MAX_COVERS ? masks : mergeMasks(masks, place.root), rules, scratch),
    ...covered.map((path) => deny(path, scratch)),
  ].filter(
    ({ as, path }) =>
      !gitStamps.has(path) && (as !== 'denied' || isInside(scope.top, path) || isShown(mounts, path)),
  )
  const guards = [...covers, ...git.mounts]
  // Nothing is left to mount over inside a folder that is hidden whole.
  const closed = guards.filter((mount) => mount.as === 'denied' && mount.source === scratch.folder('empty'))
  const reachable = ({ path }: Mount) =>
    !closed.some((folder) => path !== folder.path && isInside(folder.path, path))
  const kept = [...guards.map(({ path }) => path), ...inventory.links, ...(git.pinned ?? [])]
  const tops = [scope.top, ...git.mounts.filter(({ as }) => as === 'write').map(({ path }) => path)]
  const pinned = new Set([
    ...(git.pinned ?? []),
    ...tops.flatMap((top) => kept.flatMap((path) => foldersBetween(top, path))),
  ])

  // The helper is quicker, but only bubblewrap can make a place to mount on, as a cover outside the user's work needs.
  const inWork = covers.filter(({ path }) => isInside(scope.top, path))
  const denied = around.mounts.filter(({ as }) => as === 'denied')
  const perCommand = git.mounts.filter((mount) => 'perCommand' in mount)
  const later = new Set(helper ? [...inWork, ...denied, ...perCommand] : [])
  const all = [...mounts, ...guards.filter(reachable)].filter((mount) => !later.has(mount))
  const placed = replaces ? makeMountPoints(all, scope.top) : { mounts: all, pinned: [] }
  for (const folder of placed.pinned) pinned.add(folder)
  const dotenv = !replaces || request.dotenvAsVariables ? standInVariables(masks, place.root) : {}
  const env = { ...dotenv, ...around.env, ...git.env, ...request.env }
  const bash = findProgram('bash', { PATH: `/bin:/usr/bin:${around.env.PATH}` }) ?? '/bin/sh'
  const plan = {
    argv: [bash, '-c', '--', request.command],
    cwd: place.root,
    env: { ...env, SHELL: bash },
    network: mayWrite(access) && host.settings.read().network,
    mounts: placed.mounts,
    pinned: helper ? [] : [...pinned],
  }
  const links = inventory.links.filter((link) => statOf(link)?.isSymbolicLink())
  return {
    plan,
    rules,
    inventory,
    masks,
    git,
    gitStamps,
    covers,
    later: { mounts: [...later], pinned: mayWrite(access) ? [...pinned, ...links] : [] },
    unpinnedLinks: new Map(helper ? [] : links.map((link) => [link, readlinkSync(link)])),
    at,
  }
}
