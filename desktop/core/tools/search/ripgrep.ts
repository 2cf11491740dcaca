import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { unpacked } from '../../base/installation.ts'
import type { Folders } from '../../files/paths.ts'
import { repositoryOf } from '../../git/layout.ts'

const TIME_LIMIT_MS = 60_000

const hasIgnoreFileAbove = (path: string): boolean =>
  path !== '/' && (existsSync(join(path, '../.gitignore')) || hasIgnoreFileAbove(dirname(path)))

/** How a walk goes: hidden files too, but not what the project's repository or `.gitignore` ignores. */
export function walkOptions({ root, home }: Folders): string[] {
  const always = ['--hidden', '--no-ignore-global', '--glob=!.git', '--glob=!node_modules/']
  const top = repositoryOf(root)?.top
  if (top && (top === root || top !== home)) return always
  // With no repository to stop at, a home folder's `.gitignore` would count too, and it often says `*`.
  return [...always, '--no-require-git', ...(hasIgnoreFileAbove(root) ? ['--no-ignore-parent'] : [])]
}

export interface RipgrepOptions {
  cwd: string
  /** What ends each record of the output. */
  separator: '\n' | '\0'
  input?: string
  signal?: AbortSignal
}

/** Yields ripgrep's output in batches of records. Leaving the loop ends the process. */
export async function* ripgrep(args: string[], options: RipgrepOptions): AsyncGenerator<string[]> {
  const { cwd, separator, input, signal } = options
  // No configuration file or variable may add options, and unreadable files are no reason to fail.
  const child = spawn(unpacked(rgPath), ['--no-config', '--no-messages', ...args], {
    cwd,
    env: {},
    signal,
    timeout: TIME_LIMIT_MS,
  })
  const closed = once(child, 'close')
  closed.catch(() => {})
  let errors = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors = (errors + text).slice(0, 2000)))
  // It leaves without reading its input if the pattern is wrong; the exit code says so.
  child.stdin.on('error', () => {}).end(input)
  try {
    let rest = ''
    for await (const chunk of child.stdout.setEncoding('utf8')) {
      const records = (rest + chunk).split(separator)
      rest = records.pop() ?? ''
      yield records
    }
    const [code] = await closed
    if (code === null)
      throw new Error(`The search took over ${TIME_LIMIT_MS / 1000} s. Give it a narrower path.`)
    if (code === 2 && errors) throw new Error(errors.replace(/^rg: /, '').trim())
  } finally {
    child.kill()
  }
}

/** The files under a folder, as relative paths. Links are not followed. */
export async function listFiles(cwd: string, options: string[], signal?: AbortSignal): Promise<string[]> {
  const batches = ripgrep(['--files', '--null', ...options], { cwd, separator: '\0', signal })
  const files = []
  for await (const batch of batches) files.push(...batch)
  return files
}
