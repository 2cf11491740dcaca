import { accessSync, constants, existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { foldersBetween } from '../../base/folders.ts'
import { isInside, readSmall, statOf } from '../../base/fs.ts'

/** As pnpm spells it in `.npmrc`, in YAML and in JSON. */
const STORE_DIR = /^\s*"?store(?:-d|D)ir"?\s*[:=]\s*["']?(.+?)["']?,?\s*$/m

const storeIn = (file: string) => STORE_DIR.exec(readSmall(file))?.[1]

export function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** The store that the user's own pnpm would choose for a project that it has not installed yet. */
function usualStore(env: NodeJS.ProcessEnv, home: string, project: string): string | undefined {
  const config = join(env.XDG_CONFIG_HOME || join(home, '.config'), 'pnpm')
  const files = [join(home, '.npmrc'), join(config, 'config.yaml'), join(config, 'rc')]
  const set = [env.pnpm_config_store_dir, env.npm_config_store_dir, ...files.map(storeIn)].find(Boolean)
  if (set)
    return resolve(
      project,
      set.replace(/^~(?=\/)/, () => home),
    )
  const disk = statOf(project)?.dev
  if (statOf(home)?.dev === disk) {
    return join(env.PNPM_HOME || join(env.XDG_DATA_HOME || join(home, '.local/share'), 'pnpm'), 'store')
  }
  // It links files from the store, so on another disk it keeps one at that disk's top.
  const top = ['/', ...foldersBetween('', project)].find(
    (path) => statOf(path)?.dev === disk && isWritable(path),
  )
  return top && join(top, '.pnpm-store')
}

/**
 * Where the user's pnpm keeps its store for this project. pnpm records that path in `node_modules` and refuses
 * to go on with another, and in the sandbox it would choose another, since each mount looks like a disk.
 */
export function pnpmStore(env: NodeJS.ProcessEnv, home: string, project: string): string | undefined {
  const recorded = resolve(project, storeIn(join(project, 'node_modules/.modules.yaml')) ?? '')
  // A command can write that record, so it counts only if it names a store.
  const isStore = /\/v\d+$/.test(recorded) && existsSync(join(recorded, 'files'))
  const store = isStore ? dirname(recorded) : usualStore(env, home, project)
  return store && ![home, project].some((folder) => isInside(store, folder)) ? store : undefined
}
