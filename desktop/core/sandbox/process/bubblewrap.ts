import { readlinkSync } from 'node:fs'
import { isInside, statOf } from '../../base/fs.ts'
import { effectiveMounts, type Invocation, type Mount, type Plan } from '../plan.ts'

const ISOLATION =
  `--unshare-user --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try --cap-drop ALL
  --new-session --die-with-parent --proc /proc --dev /dev`.split(/\s+/)

/** Most systems keep `/bin` and `/lib` as links into `/usr`, and a link costs less than a mount. */
export const isSystemLink = ({ path, source }: Mount): boolean =>
  !source && /^\/(s?bin|lib\w*)$/.test(path) && Boolean(statOf(path)?.isSymbolicLink())

function mountArgs(mount: Mount): string[] {
  if (mount.as === 'empty' || mount.as === 'temporary') return ['--tmpfs', mount.path]
  if (isSystemLink(mount)) return ['--symlink', readlinkSync(mount.path), mount.path]
  return [mount.as === 'write' ? '--bind' : '--ro-bind', mount.source ?? mount.path, mount.path]
}

/**
 * The kernel will not rename or remove a folder that has a mount on it, even one buried under another.
 * Burying them keeps the project a single mount, across which `rename` and `git mv` still work.
 */
function pinArgs(mount: Mount, pinned: string[]): string[] {
  if (mount.as !== 'write') return []
  const inside = pinned.filter((path) => path !== mount.path && isInside(mount.path, path))
  if (!inside.length) return []
  const deepestFirst = inside.sort((a, b) => b.length - a.length)
  return [...mountArgs(mount), ...deepestFirst.flatMap((path) => ['--tmpfs', path])]
}

export function bubblewrap(program: string, plan: Plan, flags: string[] = []): Invocation {
  const mounts = effectiveMounts(plan).sort((a, b) => a.path.length - b.path.length)
  const args = [
    ...ISOLATION,
    ...flags,
    ...(plan.network ? [] : ['--unshare-net']),
    ...mounts.flatMap((mount) => [...pinArgs(mount, plan.pinned), ...mountArgs(mount)]),
  ]
  // A write that would vanish with the sandbox must fail instead.
  const empty = mounts.filter(({ as }) => as === 'empty').map(({ path }) => path)
  args.push(...[...empty, '/'].flatMap((path) => ['--remount-ro', path]))
  args.push('--chdir', plan.cwd, '--', ...plan.argv)
  return { file: program, args, env: plan.env }
}
