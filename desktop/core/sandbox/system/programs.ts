import { accessSync, constants, statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { isInside, realPathOf } from '../../base/fs.ts'

export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin'

/** Finds a program for Cofre itself to run, so never in `project`, or in a folder that a package install can fill. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, project?: string): string | undefined {
  return (env.PATH ?? SYSTEM_PATH)
    .split(':')
    .filter((folder) => isAbsolute(folder) && !/\/(node_modules|\.?venv)\//.test(folder))
    .filter((folder) => !project || !isInside(project, realPathOf(folder) ?? folder))
    .map((folder) => join(folder, name))
    .find(isProgram)
}

export function isProgram(path: string): boolean {
  try {
    // Most folders of a PATH lack it, and an exception costs more than the look.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}
