import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import manifest from '../../../package.json' with { type: 'json' }

export const version = manifest.version

function findPackage(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || dirname(folder) === folder
  return found ? folder : findPackage(dirname(folder))
}

/** The folder of Cofre's own `package.json`, whether this code runs from source or from `dist`. */
export const packageRoot = findPackage(import.meta.dirname)

/** A file that the build made. */
export const builtFile = (...parts: string[]): string => join(packageRoot, 'dist', ...parts)

/** Where another program finds a shipped file: only Electron itself can read inside its archive. */
export const unpacked = (path: string): string =>
  path.replace(/(?<=[\\/])app\.asar(?=[\\/]|$)/, 'app.asar.unpacked')
