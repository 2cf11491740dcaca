import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import stripJsonComments from 'strip-json-comments'
import * as z from 'zod'
import { digest } from '../../base/digest.ts'
import { packageRoot } from '../../base/installation.ts'
import { readStart } from '../../files/read-start.ts'
import type { Check, Problem } from './check.ts'
import { packageProgram } from './packages.ts'

const Config = z.object({
  files: z.array(z.string()).optional(),
  include: z.array(z.string()).optional(),
  references: z.array(z.object({ path: z.string() })).optional(),
})

function readConfig(path: string): z.infer<typeof Config> {
  try {
    return Config.parse(JSON.parse(stripJsonComments(readStart(path) ?? '', { trailingCommas: true })))
  } catch {
    // The compiler will say what is wrong with it.
    return {}
  }
}

/**
 * The configs to check, with those that they refer to. `tsc --build` would follow references by
 * itself, but it writes into the project.
 */
export function findConfigs(root: string, folders: string[]): string[] {
  const found = new Set(folders.map((folder) => join(folder, 'tsconfig.json')).filter(existsSync))
  const withSources: string[] = []
  for (const path of found) {
    const { files, include, references = [] } = readConfig(path)
    for (const reference of references) {
      const target = resolve(dirname(path), reference.path)
      if (target.startsWith(root + sep))
        found.add(target.endsWith('.json') ? target : join(target, 'tsconfig.json'))
    }
    const onlyRefers = references.length > 0 && files?.length === 0 && !include?.length
    if (!onlyRefers) withSources.push(path)
  }
  return withSources
}

const DIAGNOSTIC = /^(?:(\S.*?)\((\d+),(\d+)\): )?(error|warning) (TS\d+): (.*(?:\n +.*)*)/gm

const parseCompiler = (output: string): Problem[] =>
  [...output.matchAll(DIAGNOSTIC)].map(([, file, line, column, severity, code = '', message = '']) => ({
    ...(file && { file, line: Number(line), column: Number(column) }),
    severity: severity === 'warning' ? 'warning' : 'error',
    code,
    message: code === 'TS6305' ? `${message} Build that referenced project first (tsc -b).` : message,
  }))

/** A type that is cut short could show part of a secret, which the scrubber would miss. */
const FLAGS = ['--noEmit', '--incremental', '--pretty', 'false', '--noErrorTruncation']

/** Undefined where there is no compiler. Build info goes to `cache`, which makes later runs incremental. */
export function compilerCheck(root: string, config: string, cache: string): Check | undefined {
  const folder = dirname(config)
  const program =
    packageProgram(folder, 'vue-tsc', 'vue-tsc') ??
    packageProgram(folder, 'typescript', 'tsc') ??
    packageProgram(folder, '@typescript/native-preview', 'tsgo') ??
    packageProgram(packageRoot, 'typescript', 'tsc')
  if (!program) return undefined
  const buildInfo = join(cache, `${digest(config, 16)}.tsbuildinfo`)
  return {
    program,
    subject: relative(root, config),
    folder: root,
    args: ['-p', config, '--tsBuildInfoFile', buildInfo, '--listFiles', ...FLAGS],
    access: 'check',
    cache,
    parse: parseCompiler,
    compiled: (output) => output.split('\n').filter((line) => line.startsWith('/')),
  }
}
