import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { foldersBetween } from './folders.ts'
import { isInside, realPathOf } from './fs.ts'
import { dataDirOf, type Host, userHome } from './host.ts'

export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin'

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

const candidates = (name: string, env: NodeJS.ProcessEnv) =>
  (env.PATH ?? SYSTEM_PATH)
    .split(':')
    .filter((folder) => isAbsolute(folder) && !/\/(node_modules|\.?venv)\//.test(folder))
    .map((folder) => join(folder, name))

/** Finds a program on PATH, but not in a folder that a package install can fill. */
export const findProgram = (name: string, env: NodeJS.ProcessEnv): string | undefined =>
  candidates(name, env).find(isProgram)

/** Whether commands write in this folder: the project, a repository around it, Cofre's data, or an earlier project. */
function isOpenToCommands(host: Host, folder: string, project?: string): boolean {
  if (folder === project || folder === host.home) return true
  if (existsSync(join(dataDirOf(host, folder), 'sandbox/home'))) return true
  const isAround = project !== undefined && isInside(folder, project) && !isInside(folder, userHome(host))
  return isAround && existsSync(join(folder, '.git'))
}

const stepsTo = (path: string) => [...foldersBetween('', path), path]

/**
 * Finds a program for Cofre to run with the user's rights. Its path must not lead through a folder that commands
 * write in, where one could have put a program or a link of its own.
 */
export function findTrustedProgram(host: Host, name: string, project?: string): string | undefined {
  return candidates(name, host.env).find((path) => {
    if (!isProgram(path)) return false
    const steps = new Set(stepsTo(path).flatMap((step) => stepsTo(realPathOf(step) ?? step)))
    return ![...steps].some((step) => isOpenToCommands(host, step, project))
  })
}
