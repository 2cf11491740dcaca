import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { isInside, realPathOf } from '../../base/fs.ts'

const TIME_LIMIT_MS = 10 * 60_000

/** Git's other variables choose a repository or add settings, and tracing would print the login. */
const PASSED_GIT = /^GIT_(SSH(_COMMAND|_VARIANT)?|ASKPASS|(PROXY_)?SSL_\w+|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/

/** The folders in which the agent can write. Nothing in them may run outside the sandbox, or steer what does. */
export class AgentFolders {
  readonly #folders: string[]
  readonly #home: string

  constructor(folders: string[], home: string) {
    this.#folders = folders
    this.#home = home
  }

  /** Whether an absolute path ends in one of the folders, or passes through one, where a link could send it anywhere. */
  touches(path: string): boolean {
    const parts = path.split('/')
    return parts.some((_, at) => {
      const step = parts.slice(0, at + 1).join('/') || '/'
      return this.#folders.some((folder) => isInside(folder, realPathOf(step) ?? resolve(step)))
    })
  }

  /** Whether a command line or a list of paths names something in one of the folders. */
  namedIn(value: string): boolean {
    const expanded = value.replace(/(?<![\w/])~(?=\/)|\$HOME\b|\$\{HOME\}/g, () => this.#home)
    const paths = expanded.match(/\/[^\s:;'"=]*/g) ?? []
    return (
      this.#folders.some((folder) => expanded.includes(`${folder}/`)) ||
      paths.some((path) => this.touches(path))
    )
  }
}

/** The user's environment, less whatever could lead git or its helpers to something that the agent wrote. */
export function userEnvironment(
  env: NodeJS.ProcessEnv,
  path: string[],
  agent: AgentFolders,
): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(
    ([name, value = '']) =>
      !name.startsWith('COFRE_') &&
      (!name.startsWith('GIT_') || PASSED_GIT.test(name)) &&
      !agent.namedIn(value),
  )
  return {
    ...Object.fromEntries(kept),
    PATH: path.filter((folder) => !agent.touches(folder)).join(':'),
    GIT_TERMINAL_PROMPT: '0',
    // Any other transport is a program that the address names.
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
  }
}

/** The user's own git, outside the sandbox. */
export interface UserGit {
  program: string
  env: NodeJS.ProcessEnv
  signal: AbortSignal
}

/** Gives git's output, or throws with what it said. */
export async function runUserGit(git: UserGit, cwd: string, args: string[], input = ''): Promise<string> {
  const signal = AbortSignal.any([git.signal, AbortSignal.timeout(TIME_LIMIT_MS)])
  signal.throwIfAborted()
  // In a session of its own, ssh cannot prompt on Cofre's terminal.
  const child = spawn(git.program, args, { cwd, env: git.env, detached: true })
  const stop = () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGTERM')
  }
  signal.addEventListener('abort', stop)
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).finally(() => signal.removeEventListener('abort', stop))
  signal.throwIfAborted()
  if (code !== 0) throw new Error(`git ${args[0]} failed.\n${stdout}${stderr}`.trim())
  return stdout
}
