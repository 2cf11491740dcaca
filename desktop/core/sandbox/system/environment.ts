import { isInside } from '../../base/fs.ts'

/** Nothing can answer a prompt or a pager, and colours are noise to a model. */
const UNATTENDED = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
  npm_config_update_notifier: 'false',
}

const UV = {
  // A Python in the private home would make an environment that the user's terminal cannot run.
  UV_PYTHON_DOWNLOADS: 'never',
  // Its cache is on another mount than the project.
  UV_LINK_MODE: 'copy',
}

/** Tools record paths under these in the project, so they stay the same if the private home holds them. */
const IN_HOME = ['XDG_DATA_HOME', 'XDG_CACHE_HOME', 'YARN_GLOBAL_FOLDER']

/** The variables that make tools work in the sandbox. */
export function toolSettings(env: NodeJS.ProcessEnv, home: string): Record<string, string> {
  const folders = IN_HOME.flatMap((name) => (isInside(home, env[name] ?? '') ? [[name, env[name]]] : []))
  return {
    ...UNATTENDED,
    ...UV,
    ...Object.fromEntries(folders),
    HOME: home,
    // Java takes the home folder from the user's account, not from HOME.
    MAVEN_OPTS: /\s/.test(home) ? '' : `-Duser.home=${home}`,
  }
}
