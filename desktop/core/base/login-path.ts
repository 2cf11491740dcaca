import { spawn } from 'node:child_process'
import { join } from 'node:path'
import * as z from 'zod'
import { realPathOf, statOf } from './fs.ts'
import { type Host, userHome } from './host.ts'
import { JsonStore } from './json-store.ts'
import { isProgram, SYSTEM_PATH } from './programs.ts'

const STARTUP_FILES =
  '.profile .bash_profile .bash_login .bashrc .zshenv .zprofile .zshrc .config/fish/config.fish'.split(' ')
const KEEP_MS = 24 * 60 * 60 * 1000
const TIME_LIMIT_MS = 5000

const Remembered = z.object({ version: z.literal(1), key: z.string(), at: z.number(), path: z.string() })

const userShell = (host: Host): string => [host.env.SHELL ?? '', '/bin/bash'].find(isProgram) ?? '/bin/sh'

function askShell(shell: string, home: string, host: Host, signal?: AbortSignal): Promise<string> {
  const child = spawn(shell, ['-i', '-l', '-c', 'echo; echo cofre-path; printenv PATH'], {
    cwd: home,
    env: { HOME: home, USER: host.env.USER, SHELL: shell, PATH: SYSTEM_PATH, TERM: 'dumb' },
    // In a session of its own, an interactive shell cannot take over Cofre's terminal.
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    signal,
    timeout: TIME_LIMIT_MS,
    killSignal: 'SIGKILL',
  })
  return new Promise<string>((resolve) => {
    let output = ''
    child.stdout.setEncoding('utf8').on('data', (text) => {
      const path = /^cofre-path\n(.*)\n/m.exec((output += text))?.[1]
      if (path) resolve(path)
    })
    child.on('error', () => resolve(''))
    // Something that the profile started may keep the output open.
    child.on('exit', () => setTimeout(resolve, 200, '').unref())
    child.on('close', () => resolve(''))
  }).finally(() => child.stdout.destroy())
}

/** A shell with nvm takes half a second to start, so its answer is kept until a startup file changes. */
async function shellPath(host: Host, signal?: AbortSignal): Promise<string> {
  const home = userHome(host)
  const stats = STARTUP_FILES.flatMap((name) => statOf(realPathOf(join(home, name)) ?? '') ?? [])
  if (!stats.length) return ''
  const shell = userShell(host)
  const key = [shell, home, ...stats.map(({ ctimeMs }) => ctimeMs)].join()
  const store = new JsonStore(join(host.home, 'login-path.json'), Remembered, {
    version: 1,
    key: '',
    at: 0,
    path: '',
  })
  const known = store.read()
  if (known.key === key && Date.now() - known.at < KEEP_MS) return known.path
  const path = await askShell(shell, home, host, signal)
  if (path) store.update(() => ({ version: 1, key, at: Date.now(), path }))
  return path
}

/** The folders of the user's PATH. An app started from the desktop inherits none of the shell's. */
export async function loginPath(host: Host, signal?: AbortSignal): Promise<string[]> {
  const [inherited, login] = [host.env.PATH ?? SYSTEM_PATH, await shellPath(host, signal)]
  // In a terminal the user may have picked another toolchain since logging in.
  const both = host.env.TERM || host.env.SHLVL ? [inherited, login] : [login, inherited]
  return [...new Set(both.join(':').split(':'))].filter((folder) => folder.startsWith('/'))
}
