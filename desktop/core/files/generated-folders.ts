/**
 * What a folder holds: the user's `own` files, build `output`, or `dependencies` and tools' caches.
 * Many generated names contain "key" or "token", and builds must be able to replace them.
 */
export type Zone = 'own' | 'output' | 'dependencies'

const words = (text: string) => new Set(text.trim().split(/\s+/))

const DEPENDENCIES = words(`
  node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv site-packages __pycache__ .tox
  .mypy_cache .pytest_cache .ruff_cache .gradle Pods .dart_tool .next .nuxt .svelte-kit .astro .angular
  .docusaurus .expo .turbo .nx .vite .parcel-cache`)

const OUTPUT = words(`
  dist dist-ssr build out target vendor coverage storybook-static playwright-report test-results _site _build
  .output .open-next .cache .nyc_output .vercel .netlify .wrangler .serverless`)

/** The zone of a folder, given that of its parent. */
export function zoneOf(parent: Zone, path: string): Zone {
  if (parent === 'dependencies') return parent
  const name = path.slice(path.lastIndexOf('/') + 1)
  if (!DEPENDENCIES.has(name) && !OUTPUT.has(name)) return parent
  const parts = path.split('/').slice(0, -1)
  // `secrets/build` stays sealed, and `src/build` is source.
  if (parent === 'own' && parts.some((part) => /^(secrets|\.ssh|\.aws|\.gnupg)$/i.test(part))) return parent
  if (DEPENDENCIES.has(name)) return 'dependencies'
  return parts.includes('src') ? parent : 'output'
}

/** The zone of a file, by its path in the project. */
export function zoneOfFile(path: string): Zone {
  const folders = path.split('/').slice(0, -1)
  return folders.reduce<Zone>((zone, _, at) => zoneOf(zone, folders.slice(0, at + 1).join('/')), 'own')
}
