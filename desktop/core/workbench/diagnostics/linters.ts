import { readdirSync } from 'node:fs'
import { relative } from 'node:path'
import * as z from 'zod'
import { declaredPackages } from '../../files/manifest.ts'
import type { Check, Problem } from './check.ts'
import { packageProgram } from './packages.ts'

const EslintReport = z.array(
  z.object({
    filePath: z.string(),
    messages: z.array(
      z.object({
        ruleId: z.string().nullish(),
        severity: z.number(),
        message: z.string(),
        line: z.number().optional(),
        column: z.number().optional(),
      }),
    ),
  }),
)

const parseEslint = (output: string): Problem[] =>
  EslintReport.parse(JSON.parse(/^\[\{"filePath"[^\n]*\]$/m.exec(output)?.[0] ?? '[]')).flatMap(
    ({ filePath, messages }) =>
      messages.map(({ ruleId, severity, ...rest }) => ({
        ...rest,
        file: filePath,
        severity: severity === 2 ? 'error' : 'warning',
        code: ruleId ?? 'eslint',
      })),
  )

/** GitHub's annotations: the one stable format that oxlint and Biome share. */
const parseAnnotations = (output: string): Problem[] =>
  [...output.matchAll(/^::(error|warning) (.*?)::(.*)$/gm)].map(([, severity, fields = '', message = '']) => {
    const unescape = (text: string) => text.replace(/%(?:25|0A|0D|3A|2C)/g, decodeURIComponent)
    const field = (name: string) => unescape(new RegExp(`(?:^|,)${name}=([^,]*)`).exec(fields)?.[1] ?? '')
    return {
      file: field('file') || undefined,
      line: Number(field('line')),
      column: Number(field('col')),
      severity: severity === 'error' ? 'error' : 'warning',
      code: field('title'),
      message: unescape(message).replace(/^\S+:\d+:\d+: /, ''),
    }
  })

const LINTABLE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|json[c5]?|ya?ml|css|html|mdx?)$/

const ignoring = (files: string[]) =>
  files.map((file) => `--ignore-pattern=${file.replace(/[*?[\]{}()!#\\]/g, '\\$&')}`)

const LINTERS = [
  {
    name: 'eslint',
    command: 'eslint',
    config: /^(?:eslint\.config\.|\.eslintrc)/,
    needsConfig: true,
    args: (sealed: string[]) => ['--format=json', '--no-error-on-unmatched-pattern', ...ignoring(sealed)],
    parse: parseEslint,
  },
  {
    name: 'oxlint',
    command: 'oxlint',
    config: /^(?:\.oxlintrc\.|oxlint\.config\.)/,
    args: (sealed: string[]) => [
      '--format=github',
      '--no-error-on-unmatched-pattern',
      ...ignoring(['node_modules', ...sealed]),
    ],
    parse: parseAnnotations,
    idle: /^Finished in .* on 0 files/m,
  },
  {
    name: '@biomejs/biome',
    command: 'biome',
    config: /^biome\.jsonc?$/,
    args: () => ['lint', '--reporter=github', '--max-diagnostics=500'],
    parse: parseAnnotations,
    idle: /No files were processed in the specified paths/,
  },
]

/** The linters that `folder` is set up for, run over `target`. `sealed` holds absolute paths. */
export function linterChecks(root: string, folder: string, target: string, sealed: string[]): Check[] {
  const names = readdirSync(folder)
  const declared = declaredPackages(folder)
  const skipped = sealed
    .map((file) => relative(folder, file))
    .filter((file) => !file.startsWith('../') && LINTABLE.test(file))
  return LINTERS.flatMap((linter) => {
    const configured = names.some((name) => linter.config.test(name))
    const used = configured || (!linter.needsConfig && declared.includes(linter.name))
    const program = used && packageProgram(folder, linter.name, linter.command)
    if (!program) return []
    const args = [...linter.args(skipped), `./${relative(folder, target)}`]
    // A linter's config and plugins are code that the agent can write, so it gets no sealed source.
    return {
      program,
      subject: relative(root, target) || '.',
      folder,
      args,
      access: 'look',
      parse: linter.parse,
      idle: linter.idle,
    }
  })
}
