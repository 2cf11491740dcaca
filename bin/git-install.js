import { existsSync, realpathSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { step } from './programs.js'
import { root } from './runtime.cjs'

/**
 * npm builds a git URL by running `npm install` in a temporary clone. Under `--global` that inherits the
 * flag, and installs a link to the clone, which is then removed. This puts a copy in the link's place.
 */
export function mendGlobalGitInstall() {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global_prefix: prefix } = process.env
  if (!inClone || !prefix) return
  const installed = join(prefix, 'lib/node_modules/cofre')
  if (!existsSync(installed) || realpathSync(installed) !== root) return
  unlinkSync(installed)
  step('npm', ['install', '--global', '--install-links', '--ignore-scripts', '--loglevel=error', root])
}
