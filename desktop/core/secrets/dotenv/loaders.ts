import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { declaredPackages, manifestOrEmpty } from '../../files/manifest.ts'
import { readStart } from '../../files/read-start.ts'
import { readDotenv } from './entries.ts'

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

/** The loader of this project that would expand a `$` in this name's value, if any would. */
function expandingLoader(root: string, name: string): string | undefined {
  return loaderAt(root, name) ?? loaderAt(workspaceAbove(root) ?? root, name)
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

/** The value as `.env` must hold it for the project's loader to give this one. */
export const storedForm = (root: string, name: string, value: string): string =>
  value.includes('$') && expandingLoader(root, name) ? value.replaceAll('$', '\\$') : value

/** No spelling of `$` suits every loader, so the user is told which was chosen. */
export function dollarNote(root: string, name: string): Localized {
  const loader = expandingLoader(root, name)
  return loader
    ? {
        en: `Each $ in ${name} is escaped as \\$, since ${loader} would expand it. Plain dotenv and Node would keep the backslash.`,
        pt: `Cada $ em ${name} é gravado como \\$, porque o ${loader} o expandiria. O dotenv puro e o Node manteriam a barra.`,
      }
    : {
        en: `Each $ in ${name} is written as it is, for dotenv and Node. A loader that expands variables would misread it.`,
        pt: `Cada $ em ${name} é gravado como está, para o dotenv e o Node. Um carregador que expande variáveis o leria errado.`,
      }
}

const OVERRIDES = ['local', 'development', 'development.local', 'production', 'production.local'].map(
  (suffix) => `.env.${suffix}`,
)

/** The files that loaders prefer to `.env` and that set one of these names too. */
export function shadowsOf(root: string, names: string[]): { name: string; message: Localized }[] {
  return OVERRIDES.flatMap((file) => {
    const values = readDotenv(readStart(join(root, file)) ?? '')
    return names
      .filter((name) => Object.hasOwn(values, name))
      .map((name) => ({
        name,
        message: {
          en: `${file} sets ${name} too, and would shadow the value in .env. Remove it there.`,
          pt: `O ${file} também define ${name} e tem prioridade sobre o valor do .env. Remova-o de lá.`,
        },
      }))
  })
}
