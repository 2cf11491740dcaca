import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readSmall, realPathOf, statOf } from '../../base/fs.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { CONTROLS } from '../../git/controls.ts'
import { gitConfigWithoutLogins } from '../../secrets/remove-logins.ts'
import type { Mount } from '../plan.ts'
import { mayWrite, mayWriteGit, type SandboxRequest } from '../request.ts'
import type { Scratch } from '../scratch.ts'

/** Installers clone into dependency folders, and must be able to remove what they cloned. */
export const isOwnRepository = (top: string): boolean => zoneOfFile(`${top}/.git`) === 'own'

/** Makes a git folder's controls read-only where it can be written, and hides the credentials in them. */
export function guardGitFolder(folder: string, request: SandboxRequest, scratch: Scratch): Mount[] {
  const writable = mayWriteGit(request)
  const isShared = !existsSync(join(folder, 'commondir'))
  if (writable && isShared && existsSync(join(folder, 'HEAD'))) {
    // Only what exists can be mounted over.
    if (!statOf(join(folder, 'hooks'))) mkdirSync(join(folder, 'hooks'))
    if (!statOf(join(folder, 'config'))) writeFileSync(join(folder, 'config'), '')
  }
  return CONTROLS.flatMap((name): Mount[] => {
    const path = realPathOf(join(folder, name))
    if (!path) return []
    if (!name.startsWith('config')) return writable ? [{ path, as: 'read' }] : []
    const text = readSmall(path)
    const shown = gitConfigWithoutLogins(text)
    // A copy also hides a login that the user adds while the command runs.
    return shown !== text || mayWrite(request.access)
      ? [{ path, as: 'read', source: scratch.file(shown) }]
      : []
  })
}
