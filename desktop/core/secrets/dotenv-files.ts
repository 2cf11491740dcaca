import { basename, dirname, join } from 'node:path'
import type { DotenvFile, EnvVariable } from '../../../shared-schema/credentials.ts'
import type { SensitiveFile } from '../files/file-index.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import { describedBy, templatesIn } from './dotenv/templates.ts'

/** What loaders read together in development. */
const LOADED_TOGETHER = ['.env', '.env.local', '.env.development', '.env.development.local']

/** The project's dotenv files, `.env` first, with those that so far have only a template. Names only. */
export function listDotenvFiles(
  files: readonly SensitiveFile[],
  variablesOf: (path: string) => EnvVariable[],
): Omit<DotenvFile, 'exposed'>[] {
  const existing = files
    .filter(({ path, kind, aliasOf }) => kind === 'dotenv' && !aliasOf && zoneOfFile(path) === 'own')
    .map(({ path }) => path)
  const variables = new Map([...new Set(['.env', ...existing])].map((path) => [path, variablesOf(path)]))
  const templates = new Map<string, DotenvFile['template']>()
  for (const template of templatesIn(files)) {
    const described = describedBy(template)
    const beside = LOADED_TOGETHER.includes(basename(described))
      ? LOADED_TOGETHER.map((name) => join(dirname(described), name))
      : []
    const group = [described, ...beside]
    const file = group.find((path) => existing.includes(path)) ?? described
    const set = group.flatMap((path) => variables.get(path) ?? []).filter(({ state }) => state !== 'empty')
    const names = new Set(set.map(({ name }) => name))
    const unset = variablesOf(template).flatMap(({ name }) => (names.has(name) ? [] : [name]))
    if (!templates.has(file)) templates.set(file, { path: template, unset })
  }
  return [...new Set([...variables.keys(), ...templates.keys()])].map((path) => ({
    path,
    variables: variables.get(path) ?? [],
    template: templates.get(path),
  }))
}
