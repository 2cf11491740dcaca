import { isInside } from '../../base/fs.ts'
import { proxyWithoutLogin, withoutLogins } from '../../secrets/remove-logins.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'

/** Variables that name a file or folder of certificates, which must be shown too. */
export const CERTIFICATES = `NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR NIX_SSL_CERT_FILE GIT_SSL_CAINFO
  CURL_CA_BUNDLE REQUESTS_CA_BUNDLE PIP_CERT CARGO_HTTP_CAINFO npm_config_cafile`.split(/\s+/)

/** All that is passed on. A name that is not here is left out, however harmless it looks. */
const PASSED = new RegExp(
  `^(?:${[
    'USER|LOGNAME|LANG|LANGUAGE|LC_(?:ALL|CTYPE|COLLATE|MESSAGES|MONETARY|NUMERIC|TIME)|TZ|LOCALE_ARCHIVE',
    '(?:HTTPS?|ALL|NO)_PROXY|NODE_USE_(?:ENV_PROXY|SYSTEM_CA)',
    'GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)',
    'NPM_CONFIG_(?:REGISTRY|(?:HTTPS_|NO)?PROXY|NODEDIR)|COREPACK_(?:NPM_REGISTRY|INTEGRITY_KEYS)',
    'YARN_(?:NPM_REGISTRY_SERVER|REGISTRY)|(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|GO(?:PROXY|ROOT|PRIVATE|SUMDB)',
    '(?:JAVA|VOLTA|RUSTUP|PNPM)_HOME|(?:PYENV|RBENV|NODENV|DOTNET)_ROOT|(?:NVM|ASDF|ASDF_DATA)_DIR',
    'PYENV_VERSION|UV_PYTHON_INSTALL_DIR|RUSTUP_TOOLCHAIN|VIRTUAL_ENV|CONDA_PREFIX|DEVELOPER_DIR|SDKROOT',
    ...CERTIFICATES,
  ].join('|')})$`,
  'i',
)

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

export function cleanEnvironment(
  env: NodeJS.ProcessEnv,
  scrubber: Scrubber,
  home: string,
): Record<string, string> {
  const passed = Object.entries(env).flatMap(([name, given]) => {
    if (!given || !PASSED.test(name)) return []
    const value = /proxy$/i.test(name) ? proxyWithoutLogin(given) : withoutLogins(given)
    return scrubber.find(value).length ? [] : [[name, value]]
  })
  const folders = IN_HOME.flatMap((name) => (isInside(home, env[name] ?? '') ? [[name, env[name]]] : []))
  return {
    ...UNATTENDED,
    ...UV,
    ...Object.fromEntries([...passed, ...folders]),
    HOME: home,
    // Java takes the home folder from the user's account, not from HOME.
    MAVEN_OPTS: /\s/.test(home) ? '' : `-Duser.home=${home}`,
  }
}
