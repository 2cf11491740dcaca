import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../../base/digest.ts'
import { packageRoot } from '../../base/installation.ts'
import { SYSTEM_PATH } from '../../base/programs.ts'
import { quote } from '../../base/quote.ts'
import type { Repository } from '../../git/layout.ts'

export const BY_HAND = 'The user can run it outside the sandbox.'

/** What the shim knows of one repository. Paths are absolute, as a command finds them. */
export interface ShimRepository extends Repository {
  /** Files whose content a command does not get. */
  hidden: string[]
  readOnly: string[]
  /** Where the command's copy of the settings can be written, and the `key=value` lines that may change. */
  settings?: { path: string; allowed: string }
}

export interface ShimOptions {
  bash: string
  git: string
  project: string
  globalConfig: string
  /** A folder that even a read-only command can write in; `$TMPDIR` if empty. */
  tempFolder: string
  repositories: ShimRepository[]
}

let body: string | undefined

const assign = (variables: Record<string, string | string[]>) =>
  Object.entries(variables)
    .map(
      ([name, value]) => `${name}=${Array.isArray(value) ? `(${value.map(quote).join(' ')})` : quote(value)}`,
    )
    .join(' ')

function describe({ top, gitDir, commonDir, hidden, readOnly, settings }: ShimRepository): string {
  const names = (paths: string[]) => paths.map((path) => path.slice(top.length + 1) || '.')
  return `    ${quote(gitDir)}) ${assign({
    top,
    common: commonDir,
    hidden: names(hidden),
    read_only: names(readOnly),
    settings: settings?.path ?? '',
    allowed_settings: settings?.allowed ?? '',
  })} ;;`
}

/**
 * Writes a `git` that knows these repositories into a subfolder of `folder`, and gives the subfolder's name.
 * All that it needs is in its text, since task runners pass on little more than PATH.
 */
export function writeShim(folder: string, options: ShimOptions): string {
  const { bash, git, project, globalConfig, tempFolder, repositories } = options
  const header = [
    // With -p, bash takes no functions or options from the caller's environment.
    `#!${bash} -p`,
    'here=${0%/*}',
    assign({ git, project, global_config: globalConfig, temp_folder: tempFolder }),
    assign({ system_path: SYSTEM_PATH, by_hand: BY_HAND }),
    'describe_repository() {\n  case $1 in',
    ...repositories.map(describe),
    '    *) return 1 ;;\n  esac\n}\n',
  ].join('\n')
  const name = digest(header, 16)
  if (!existsSync(join(folder, name, 'git'))) {
    body ??= readFileSync(join(packageRoot, 'desktop/core/sandbox/git/shim.sh'), 'utf8')
    mkdirSync(join(folder, name), { recursive: true })
    writeFileSync(join(folder, name, 'git'), header + body, { mode: 0o755 })
  }
  return name
}
