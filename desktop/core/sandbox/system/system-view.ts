import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { isInside } from '../../base/fs.ts'
import { type Host, userHome } from '../../base/host.ts'
import type { Mount } from '../plan.ts'

/** Only these are shown, so other homes, mounted drives and the sockets in `/run` and `/var` do not exist. */
const ESSENTIAL = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32']
const OPTIONAL = ['/opt', '/nix/store', '/gnu/store', '/snap', '/sys/devices/system/cpu']

/** The system's programs and libraries, less whatever of the user's lies among them. */
export function systemView(host: Host, project: string): Mount[] {
  const parent = dirname(project)
  const shown = [...ESSENTIAL, ...OPTIONAL.filter((folder) => folder !== parent)].filter(existsSync)
  const neighbours = ['/usr', '/usr/local', '/usr/lib', '/usr/share', '/etc'].includes(parent) ? [] : [parent]
  const hidden = [userHome(host), host.home, ...neighbours].filter(
    (path) => existsSync(path) && shown.some((folder) => isInside(folder, path)),
  )
  return [
    ...shown.map((path) => ({ path, as: 'read' as const })),
    ...hidden.map((path) => ({ path, as: 'empty' as const })),
  ]
}

/** Whether a path can be read under these mounts, as the host has it. */
export function isShown(mounts: Mount[], path: string): boolean {
  const above = mounts.filter((mount) => isInside(mount.path, path))
  const nearest = above.sort((a, b) => a.path.length - b.path.length).at(-1)
  return (nearest?.as === 'read' || nearest?.as === 'write') && !nearest.source
}
