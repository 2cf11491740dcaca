import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { root } from './runtime.cjs'

export const onPath = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => folder && existsSync(join(folder, program)))

/** The environment with `node` and the checkout's tools first on PATH. */
export function withNode(node) {
  const PATH = [dirname(node), join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter)
  return { ...process.env, PATH, WRANGLER_SEND_METRICS: 'false' }
}

/** Runs a set-up step. Its output goes to standard error, since standard output is the command's own. */
export function step(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options })
  if (status !== 0)
    throw new Error(`\`${[program, ...args].join(' ')}\` failed${error ? `: ${error.message}` : '.'}`)
}

/** These hold even inside `npm install --global` or `npm pack`, whose settings a script inherits. */
export const NPM_FLAGS = [
  '--prefix=.',
  '--global=false',
  '--location=project',
  '--dry-run=false',
  '--ignore-scripts',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
]
