import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { unpacked } from './installation.ts'

const TIME_LIMIT_MS = 60_000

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
  const { rgPath } = await import('@vscode/ripgrep')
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
