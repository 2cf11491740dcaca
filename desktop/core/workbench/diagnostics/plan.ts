import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isInside } from '../../base/fs.ts'
import type { SensitiveFile } from '../../files/file-index.ts'
import { ancestors } from '../../files/manifest.ts'
import { clip } from '../clip.ts'
import type { Check } from './check.ts'
import { linterChecks } from './linters.ts'
import { missingPackages } from './packages.ts'
import { PYTHON_FILE, PYTHON_MARKERS, pythonChecks } from './python.ts'
import { compilerCheck, findConfigs } from './typescript.ts'

const NOT_PACKAGES =
  /^(?:\..*|node_modules|venv|dist|build|out|coverage|vendor|target|(?:__)?fixtures(?:__)?|templates?)$/
const MARKERS = ['tsconfig.json', 'package.json', ...PYTHON_MARKERS]
const DEPTH = 3
const MAX_CHECKS = 30

/** The folders that hold one of `MARKERS`: this one and its packages. */
function packageFolders(folder: string, depth = 0): string[] {
  const own = MARKERS.some((name) => existsSync(join(folder, name))) ? [folder] : []
  if (depth === DEPTH) return own
  try {
    const inner = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !NOT_PACKAGES.test(entry.name))
      .flatMap((entry) => packageFolders(join(folder, entry.name), depth + 1))
    return [...own, ...inner]
  } catch {
    return own
  }
}

/** The checks that cover `target`, and notes on what cannot be checked. */
export function planChecks(
  root: string,
  target: string,
  sensitive: readonly SensitiveFile[],
  cache: string,
): { checks: Check[]; notes: string[] } {
  const sealed = sensitive.map((file) => join(root, file.path))
  const sealedPython = sensitive.flatMap(({ kind, path }) =>
    kind === 'source' && PYTHON_FILE.test(path) ? path : [],
  )
  const start = statSync(target).isDirectory() ? target : dirname(target)
  const above = ancestors(start).filter((folder) => isInside(root, folder))
  const below = start === target ? packageFolders(start) : []
  const nearest = above.map((folder) => findConfigs(root, [folder])).find((configs) => configs.length > 0)
  const configs = [...new Set([...(nearest ?? []), ...findConfigs(root, below)])]
  const compilers = configs.flatMap((config) => compilerCheck(root, config, join(cache, 'typescript')) ?? [])
  /** Those of the nearest folder that has any, or else those of the packages inside. */
  const nearestOf = (checksOf: (folder: string, target: string) => Check[]) =>
    above.map((folder) => checksOf(folder, target)).find((found) => found.length > 0) ??
    below.flatMap((folder) => checksOf(folder, folder))
  const linters = nearestOf((folder, part) => linterChecks(root, folder, part, sealed))
  const python = nearestOf((folder, part) => pythonChecks(root, folder, part, sealedPython, cache))
  const checks = [...compilers, ...linters, ...python]
  const unread = python.length ? sealedPython.filter((file) => isInside(target, join(root, file))) : []

  const missing = [...new Set([root, ...configs.map(dirname)].flatMap(missingPackages))]
  const notes = [
    missing.length > 0 &&
      `Not installed: ${clip(missing.join(', '), 300)}. Install the dependencies, then check again.`,
    unread.length > 0 && `Not checked, since they are sealed: ${clip(unread.join(', '), 300)}`,
    configs.length === 0 && !python.length && 'There is no tsconfig.json, so TypeScript did not run.',
    compilers.length < configs.length &&
      'TypeScript is not installed in the project, so types were not checked.',
    checks.length === 0 &&
      'No linter (ESLint, oxlint or Biome) is set up and installed. For Python, neither is ruff, pyright or mypy.',
    checks.length > MAX_CHECKS &&
      `Only ${MAX_CHECKS} of ${checks.length} checks ran: give a \`path\` for the others.`,
  ]
  return { checks: checks.slice(0, MAX_CHECKS), notes: notes.filter((note) => note !== false) }
}
