// The tests run the real ruff. Neither Debian nor npm has it, so it comes from conda-forge, where micromamba is there.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onPath, step } from './programs.js'
import { root } from './runtime.cjs'

export const RUFF_FOLDER = join(root, '.cache/ruff/bin')

/** Without it, one test is skipped. */
export function fetchRuff() {
  if (onPath('ruff') || existsSync(join(RUFF_FOLDER, 'ruff')) || !onPath('micromamba')) return
  try {
    step('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      dirname(RUFF_FOLDER),
      '-c',
      'conda-forge',
      '--no-deps',
      'ruff',
    ])
  } catch (error) {
    console.error(error.message)
  }
}
