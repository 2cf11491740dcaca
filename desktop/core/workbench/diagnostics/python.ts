import { existsSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import * as z from 'zod'
import { digest } from '../../base/digest.ts'
import { isInside } from '../../base/fs.ts'
import { parseJson } from '../../base/json.ts'
import { ancestors } from '../../files/manifest.ts'
import { readStart } from '../../files/read-start.ts'
import { VENV_NAMES } from '../../files/toolchains/python.ts'
import type { Check, Problem } from './check.ts'
import { sourcesIn } from './coverage.ts'
import { packageProgram } from './packages.ts'

export const PYTHON_FILE = /\.pyi?$/

/** What a checker finds in place of sealed source: a module that has every name, so that imports of it hold. */
const ANY_MODULE = 'import typing\n\n\ndef __getattr__(name: str) -> typing.Any: ...\n'

const RuffLine = z.object({
  filename: z.string(),
  code: z.string().nullable(),
  message: z.string(),
  location: z.object({ row: z.number(), column: z.number() }),
})

const parseRuff = (output: string): Problem[] =>
  output.split('\n').flatMap((line) => {
    const found = RuffLine.safeParse(parseJson(line)).data
    if (!found) return []
    const { filename: file, code, message, location } = found
    return {
      file,
      line: location.row,
      column: location.column,
      severity: 'error',
      code: code ?? 'syntax',
      message,
    }
  })

const PyrightReport = z.object({
  generalDiagnostics: z.array(
    z.object({
      file: z.string(),
      severity: z.string(),
      message: z.string(),
      rule: z.string().default('pyright'),
      range: z.object({ start: z.object({ line: z.number(), character: z.number() }) }).optional(),
    }),
  ),
})

function parsePyright(output: string): Problem[] {
  const report = PyrightReport.safeParse(parseJson(/^\{$.*^\}$/ms.exec(output)?.[0] ?? '')).data
  return (report?.generalDiagnostics ?? []).flatMap(({ file, severity, message, rule, range }) => {
    const place = range && { line: range.start.line + 1, column: range.start.character + 1 }
    return severity === 'error' || severity === 'warning'
      ? { file, ...place, severity, code: rule, message }
      : []
  })
}

const MYPY_ERROR = /^(\S.*?\.pyi?)(?::(\d+))?(?::(\d+))?(?::\d+)*: error: (.*?)(?: {2}\[([\w-]+)\])?$/gm

const parseMypy = (output: string): Problem[] =>
  [...output.matchAll(MYPY_ERROR)].map(([, file, line, column, message = '', code = 'mypy']) => ({
    file,
    line: Number(line ?? 0),
    column: Number(column ?? 0),
    severity: 'error',
    code,
    message,
  }))

interface CheckerInput {
  /** Undefined where the whole folder is meant. */
  path: string | undefined
  python: string | undefined
  config: string
  cache: string
}

const CHECKERS = [
  {
    name: 'ruff',
    files: ['ruff.toml', '.ruff.toml'],
    args: ({ path = '.' }: CheckerInput) => [
      'check',
      '--no-cache',
      '--no-fix',
      '--no-fix-only',
      '--force-exclude',
      '--output-format=json-lines',
      path,
    ],
    parse: parseRuff,
    idle: /No Python files found/,
  },
  {
    name: 'pyright',
    files: ['pyrightconfig.json'],
    args: ({ path, python }: CheckerInput) => [
      '--outputjson',
      ...(python ? ['--pythonpath', python] : []),
      ...(path ? [path] : []),
    ],
    parse: parsePyright,
    idle: /"filesAnalyzed": 0/,
  },
  {
    name: 'mypy',
    files: ['mypy.ini', '.mypy.ini'],
    args: ({ path, python, config, cache }: CheckerInput) => [
      '--no-pretty',
      '--show-column-numbers',
      '--show-error-codes',
      `--cache-dir=${cache}`,
      `--exclude=^(${VENV_NAMES.join('|')})/`,
      ...(python ? [`--python-executable=${python}`] : []),
      // A path on the command line would replace those that its config names.
      ...(!path && /^\s*(?:files|packages|modules)\s*=/m.test(config) ? [] : [path ?? '.']),
    ],
    parse: parseMypy,
  },
]

export const PYTHON_MARKERS = [
  'pyproject.toml',
  'setup.cfg',
  'requirements.txt',
  ...CHECKERS.flatMap(({ files }) => files),
]

/** A checker's own file, or its section of a shared one. */
function configIn(folder: string, name: string, files: string[]): string | undefined {
  const section = new RegExp(`^\\[(?:tool\\.)?${name}[\\].][^]*?(?=^\\[|(?![^]))`, 'm')
  const read = (file: string) => readStart(join(folder, file))
  return [
    ...files.map(read),
    ...['pyproject.toml', 'setup.cfg'].map((file) => section.exec(read(file) ?? '')?.[0]),
  ].find((text) => text !== undefined)
}

/**
 * The checkers that `folder` has installed for itself or has a config for, run over `target`. They and their
 * plugins are code that the agent can write, so they get no sealed source.
 */
export function pythonChecks(
  root: string,
  folder: string,
  target: string,
  sealed: string[],
  caches: string,
): Check[] {
  if (!PYTHON_MARKERS.some((name) => existsSync(join(folder, name))) && folder !== root) return []
  const venv = ancestors(folder)
    .filter((parent) => isInside(root, parent))
    .flatMap((parent) => VENV_NAMES.map((name) => join(parent, name)))
    .find((path) => existsSync(join(path, 'pyvenv.cfg')))
  const inVenv = (name: string) =>
    venv && existsSync(join(venv, 'bin', name)) ? join(venv, 'bin', name) : undefined
  const path = target === folder ? undefined : `./${relative(folder, target)}`

  const checks = CHECKERS.flatMap(({ name, files, args, parse, idle }): Check[] => {
    const config = configIn(folder, name, files)
    const packaged = name === 'pyright' ? packageProgram(folder, name, name) : undefined
    if (config === undefined && !packaged && !inVenv(name)) return []
    const cache = join(caches, `${name}-${digest(folder, 16)}`)
    return [
      {
        program: packaged ?? { label: name, command: [inVenv(name) ?? name], folders: [] },
        subject: relative(root, target) || '.',
        folder,
        args: args({ path, python: inVenv('python'), config: config ?? '', cache }),
        access: 'look',
        cache,
        placeholders: Object.fromEntries(sealed.map((file) => [file, ANY_MODULE])),
        parse,
        idle,
      },
    ]
  })
  const hasPython = () =>
    statSync(target).isDirectory()
      ? sourcesIn(root, target, PYTHON_FILE).length > 0
      : PYTHON_FILE.test(target)
  return checks.length > 0 && hasPython() ? checks : []
}
