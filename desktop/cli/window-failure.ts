import { allowNamespaces, restrictsNamespaces } from '../core/base/apparmor.ts'
import { readSmall } from '../core/base/fs.ts'

/** Why Electron ended at its start, from what it said, and what mends that. */
export function explainFailure(
  program: string,
  said: string,
  read = readSmall,
): { cause: string; fix: string } | undefined {
  const library = /error while loading shared libraries: ([^\s:]+)/.exec(said)?.[1]
  if (library) {
    return {
      cause: `Electron needs the system library ${library}`,
      fix: 'Install the package that holds it. Installing Chromium or Chrome brings all that Electron needs.',
    }
  }
  if (!/SUID sandbox helper|No usable sandbox|zygote_host/.test(said)) return undefined
  if (!restrictsNamespaces(read)) {
    return {
      cause: "Chromium's sandbox needs user namespaces, which this system does not allow",
      fix: '`cofre doctor` says how to allow them.',
    }
  }
  return {
    cause: "AppArmor keeps user namespaces from Chromium's sandbox, as on Ubuntu 24.04",
    fix: `To allow them for Cofre's window, install its .deb, or run:\n\n${allowNamespaces('cofre-electron', program)}\n`,
  }
}
