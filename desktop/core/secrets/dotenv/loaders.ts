import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { ancestors, declaredPackages, manifestOrEmpty } from '../../files/manifest.ts'
import { MAX_READ_BYTES, readStart } from '../../files/read-start.ts'
import { readDotenv } from './entries.ts'
import { readEnv } from './env-file.ts'

/** Packages whose loader expands `$` in every value. */
const EXPANDING = {
  next: 'Next.js',
  '@next/env': 'Next.js',
  'dotenv-expand': 'dotenv-expand',
  '@dotenvx/dotenvx': 'dotenvx',
  'react-scripts': 'Create React App',
  '@sveltejs/kit': 'SvelteKit',
  astro: 'Astro',
  nuxt: 'Nuxt',
  expo: 'Expo',
  bun: 'Bun',
  'bun-types': 'Bun',
  '@types/bun': 'Bun',
}

/** The root of the monorepo that a folder is in. Its packages are there for every member. */
function workspaceAbove(folder: string): string | undefined {
  const above = dirname(folder)
  if (above === folder || existsSync(join(folder, '.git'))) return undefined
  const isRoot = manifestOrEmpty(above).workspaces || existsSync(join(above, 'pnpm-workspace.yaml'))
  return isRoot ? above : workspaceAbove(above)
}

/** The loader that would expand a `$` in this name's value, if any would. The package nearest the file tells. */
export function expandingLoader(root: string, name: string, file: string): string | undefined {
  const folder =
    ancestors(join(root, dirname(file))).find((at) => at === root || existsSync(join(at, 'package.json'))) ??
    root
  return loaderAt(folder, name) ?? loaderAt(workspaceAbove(folder) ?? folder, name)
}

function loaderAt(root: string, name: string): string | undefined {
  const { scripts, packageManager } = manifestOrEmpty(root)
  const packages = declaredPackages(root)
  const loader = Object.entries(EXPANDING).find(([id]) => packages.includes(id))?.[1]
  if (loader) return loader
  const runsBun =
    packageManager.startsWith('bun@') ||
    Object.values(scripts).some((line) => /(?:^|\s)bun\s/.test(String(line)))
  if (runsBun || ['bun.lock', 'bun.lockb'].some((file) => existsSync(join(root, file)))) return 'Bun'
  return name.startsWith('VITE_') && packages.includes('vite') ? 'Vite' : undefined
}

/** The value as a file must hold it for its loader to give this one. */
export const storedForm = (root: string, name: string, value: string, file = '.env'): string =>
  value.includes('$') && expandingLoader(root, name, file) ? value.replaceAll('$', '\\$') : value

/** An escaped sign, `${NAME}` with any default, or `$NAME`. */
export const DOLLAR = /\\\$|\$\{(\w+)(?::?-([^}]*))?\}|\$(\w+)/g

/** The names that a loader which expands would look up in this text, but for those with a default. */
export const referencesIn = (stored: string): string[] =>
  [...stored.matchAll(DOLLAR)].flatMap(([, braced, fallback, bare]) =>
    fallback === undefined ? (braced ?? bare ?? []) : [],
  )

/** The values of a dotenv file as its loader gives them to the app. No `$(command)` is run. */
export function loadedValues(root: string, file = '.env', env: NodeJS.ProcessEnv = {}): Map<string, string> {
  const stored = readEnv(root, file)
  const loaded = new Map<string, string>()
  function load(name: string): string {
    const value = stored.get(name)
    if (value === undefined) return env[name] ?? ''
    if (loaded.has(name)) return loaded.get(name)!
    // Set first, so that a name which refers to itself ends the search.
    loaded.set(name, env[name] ?? '')
    const expanded =
      value.includes('$') && expandingLoader(root, name, file)
        ? value.replace(DOLLAR, (text, braced?: string, fallback = '', bare = '') =>
            text === '\\$' ? '$' : load(braced ?? bare) || fallback,
          )
        : value
    loaded.set(name, expanded.slice(0, MAX_READ_BYTES))
    return loaded.get(name)!
  }
  return new Map([...stored.keys()].map((name) => [name, load(name)]))
}

/** The files that loaders prefer to this one. */
function overridesOf(file: string): string[] {
  const local = ['.env.development.local', '.env.production.local']
  const name = basename(file)
  if (name === '.env') return ['.env.local', '.env.development', '.env.production', ...local]
  return name === '.env.local' ? local : [`${name}.local`]
}

/** The files that loaders prefer to `file` and that set one of these names too. */
export function shadowsOf(
  root: string,
  file: string,
  names: string[],
): { name: string; message: Localized }[] {
  return overridesOf(file).flatMap((override) => {
    const other = join(dirname(file), override)
    const values = readDotenv(readStart(join(root, other)) ?? '')
    return names
      .filter((name) => Object.hasOwn(values, name))
      .map((name) => ({
        name,
        message: {
          en: `${other} sets ${name} too, and would shadow the value in ${file}. Remove it there.`,
          pt: `O ${other} também define ${name} e tem prioridade sobre o valor do ${file}. Remova-o de lá.`,
        },
      }))
  })
}
