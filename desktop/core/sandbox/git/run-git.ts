import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { CofreError } from '../../base/errors.ts'
import { realPathOf } from '../../base/fs.ts'
import type { GitOptions, GitResult, Host } from '../../base/host.ts'
import { findTrustedProgram, SYSTEM_PATH } from '../../base/programs.ts'
import { repositoryOf } from '../../git/layout.ts'
import type { Invocation, Mount, Plan } from '../plan.ts'
import { confineOwn } from '../process/backend.ts'
import { isShown, systemView } from '../system/system-view.ts'

const TIME_LIMIT_MS = 60_000

/** Switches off every program that a repository's settings could have the calls below start. */
const NO_PROGRAMS = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'protocol.allow=never',
  'log.showSignature=false',
]

/** Calls that read no working file's content, so run no filter. Only these may run with no sandbox. */
const PLUMBING = /^(rev-parse|rev-list|ls-files|ls-tree|check-ignore|cat-file|config|for-each-ref|log|rm)$/
const RUNS_PROGRAMS = /^(-[pumdL]|--(patch|textconv|filters|ext-diff|modified|show-signature|edit))/

function isPlumbing(args: string[]): boolean {
  const name = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '-c') ?? ''
  if (name === 'rm' && !args.includes('--cached')) return false
  return PLUMBING.test(name) && !args.some((arg) => RUNS_PROGRAMS.test(arg))
}

function planGit(host: Host, root: string, args: string[], options: GitOptions): Plan | undefined {
  const git = realPathOf(findTrustedProgram(host, 'git', root) ?? '')
  if (!git) return undefined
  const repository = repositoryOf(root)
  const mounts: Mount[] = systemView(host, root)
  if (!isShown(mounts, git)) mounts.push({ path: dirname(dirname(git)), as: 'read' })
  mounts.push({ path: repository?.top ?? root, as: 'read' })
  for (const path of repository ? [repository.commonDir, repository.gitDir] : []) {
    mounts.push({ path, as: options.write ? 'write' : 'read' })
  }
  if (options.from) mounts.push({ path: options.from, as: 'read' })
  const env = {
    PATH: SYSTEM_PATH,
    LC_ALL: 'C',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: options.from ? 'file' : '',
    // With replacement objects or grafts, a command could show Cofre a false history.
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_GRAFT_FILE: '/dev/null/none',
  }
  const settings = [...NO_PROGRAMS, 'safe.directory=*'].flatMap((setting) => ['-c', setting])
  return { argv: [git, ...settings, ...args], cwd: root, env, network: false, mounts, pinned: [] }
}

async function run({ file, args, env }: Invocation, cwd: string, input = ''): Promise<GitResult> {
  const child = spawn(file, args, { cwd, env, timeout: TIME_LIMIT_MS, killSignal: 'SIGKILL' })
  // Git may end without reading its input.
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return { exitCode: code ?? 137, stdout, stderr }
}

/**
 * Cofre's own git call in a project: confined, with no network, and read-only unless `write` is set.
 * It sees the real files, so its output is for Cofre and never for the model. Exit code 127 means no git.
 */
export async function runGit(
  host: Host,
  root: string,
  args: string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const plan = planGit(host, root, args, options)
  if (!plan) return { exitCode: 127, stdout: Buffer.alloc(0), stderr: 'git is not installed' }
  const confined = await confineOwn(host, plan)
  const result = confined && (await run(confined, root, options.input))
  if (result && !(result.exitCode && /^(bwrap|sandbox-exec): /.test(result.stderr))) return result
  if (!isPlumbing(args)) {
    throw new CofreError(
      {
        en: 'This git call needs the sandbox, which does not work here. Run `cofre doctor`.',
        pt: 'Esta chamada do git precisa da sandbox, que não funciona aqui. Rode `cofre doctor`.',
      },
      { code: 'no-sandbox' },
    )
  }
  const [file = '', ...rest] = plan.argv
  return run({ file, args: rest, env: plan.env }, root, options.input)
}
