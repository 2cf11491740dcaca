import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { namesIn } from '../../base/folders.ts'
import { readSmall, realPathOf } from '../../base/fs.ts'

export const VENV_NAMES = ['.venv', 'venv', 'env', '.env']
/** Each is looked into for every command. */
const MAX_SUBFOLDERS = 100

/** A command can link to anything, so a folder counts only if Python's own library lies beside it. */
function isPythonBin(folder: string): boolean {
  const lib = join(folder, '../lib')
  const isLibrary = (name: string) => /^(python|pypy)\d/.test(name) && existsSync(join(lib, name, 'os.py'))
  return basename(folder) === 'bin' && namesIn(lib).some(isLibrary)
}

/** The `bin` folders of the Pythons that a project's virtual environments were made from, as those spell them. */
export function linkedPythons(project: string): string[] {
  const venvs = namesIn(project)
    .map((name) => `${project}/${name}`)
    .filter((path) => existsSync(`${path}/.`))
    .slice(0, MAX_SUBFOLDERS)
    .flatMap((folder) => [folder, ...VENV_NAMES.map((venv) => `${folder}/${venv}`)])
    .filter((path) => existsSync(`${path}/pyvenv.cfg`))
  const folders = venvs.flatMap((venv) => {
    const home = /^home\s*=\s*(\/.*?)\s*$/m.exec(readSmall(join(venv, 'pyvenv.cfg')))?.[1]
    return [dirname(realPathOf(join(venv, 'bin/python')) ?? '/'), resolve(home ?? '/')]
  })
  return [...new Set(folders)].filter((folder) => isPythonBin(realPathOf(folder) ?? '/'))
}

/** Where uv keeps the Pythons that it installed. With them in view, it makes environments that work outside. */
export const uvPythons = (env: NodeJS.ProcessEnv, home: string): string =>
  env.UV_PYTHON_INSTALL_DIR || join(env.XDG_DATA_HOME || join(home, '.local/share'), 'uv/python')
