import { proxyWithoutLogin, withoutLogins } from './remove-logins.ts'
import type { Scrubber } from './scrubber.ts'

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

/** The variables of Cofre's own environment that a command may have, without logins or known secrets. */
export function publicEnvironment(env: NodeJS.ProcessEnv, scrubber: Scrubber): Record<string, string> {
  const passed = Object.entries(env).flatMap(([name, given]) => {
    if (!given || !PASSED.test(name)) return []
    const value = /proxy$/i.test(name) ? proxyWithoutLogin(given) : withoutLogins(given)
    return scrubber.find(value).length ? [] : [[name, value]]
  })
  return Object.fromEntries(passed)
}
