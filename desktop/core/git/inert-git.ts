// Git calls that start none of the programs that a repository's settings may name.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { buffer, text } from 'node:stream/consumers'
import type { GitOptions, GitResult } from '../base/host.ts'
import { SYSTEM_PATH } from '../base/programs.ts'

const TIME_LIMIT_MS = 60_000

/** Switches off every program that a repository's settings could have git start. */
const NO_PROGRAMS = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'protocol.allow=never',
  'log.showSignature=false',
]

/** Calls that read no working file's content, so run no filter. Only these may run with no sandbox. */
const PLUMBING = /^(rev-parse|rev-list|ls-files|ls-tree|check-ignore|cat-file|config|for-each-ref|log|rm)$/
const RUNS_PROGRAMS = /^(-[pumdL]|--(patch|textconv|filters|ext-diff|modified|show-signature|edit))/

export function isPlumbing(args: string[]): boolean {
  const name = args.find((arg, at) => !arg.startsWith('-') && args[at - 1] !== '-c') ?? ''
  if (name === 'rm' && !args.includes('--cached')) return false
  return PLUMBING.test(name) && !args.some((arg) => RUNS_PROGRAMS.test(arg))
}

export function inertCall(
  args: string[],
  options: GitOptions,
): { args: string[]; env: Record<string, string> } {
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
  return { args: [...settings, ...args], env }
}

export async function runToEnd(
  { file, args, env }: { file: string; args: string[]; env: Record<string, string> },
  cwd: string,
  input = '',
): Promise<GitResult> {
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
