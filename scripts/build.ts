// Builds `dist`: every part, or those named (`node scripts/build.ts cli ui`).
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { lockFor } from './lock-for.ts'

process.chdir(join(import.meta.dirname, '..'))

/** Downloaded on first use, outside a checkout. */
const heavy = ['electron', 'miniflare', 'firebase-tools']

/** Loaded at run time, from `node_modules` or from the cache of heavy packages. The rest is bundled. */
const external = [...Object.keys(manifest.dependencies), ...heavy]

/** A `.precomputed.ts` module is run now, and what it exports is bundled as JSON. */
const precompute = {
  name: 'precompute',
  load: {
    filter: { id: /\.precomputed\.ts$/ },
    handler: async (id: string) =>
      Object.entries(await import(id))
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)}`)
        .join('\n'),
  },
}

async function bundle(input: string, dir: string, format: 'cjs' | 'esm'): Promise<void> {
  const { build } = await import('rolldown')
  const extension = format === 'cjs' ? 'cjs' : 'js'
  await build({
    input,
    external,
    plugins: [precompute],
    platform: 'node',
    // Its Node build brings Google's library for service accounts, which the desktop must never use.
    resolve: { alias: { '@google/genai': '@google/genai/web' } },
    // Bundled CommonJS packages expect `__filename`.
    transform: { target: 'node22', define: format === 'esm' ? { __filename: 'import.meta.filename' } : {} },
    checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    output: {
      dir,
      format,
      cleanDir: true,
      comments: { legal: true, jsdoc: false },
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `[name]-[hash].${extension}`,
    },
  })
}

function writeLocks(): void {
  const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  mkdirSync('dist/locks', { recursive: true })
  for (const name of heavy) writeFileSync(`dist/locks/${name}.json`, JSON.stringify(lockFor(lock, name)))
}

const parts: Record<string, () => Promise<void>> = {
  async cli() {
    // Node starts CommonJS sooner: it needs no module loader, and leaves built-in modules lazy.
    await bundle('desktop/cli/main.ts', 'dist/cli', 'cjs')
    await bundle('desktop/core/platform/local/supervisor.ts', 'dist/local-platform', 'esm')
    cpSync('node_modules/tree-sitter-bash/tree-sitter-bash.wasm', 'dist/tree-sitter-bash.wasm')
    writeLocks()
  },

  electron: () => bundle('desktop/electron/main.ts', 'dist/electron', 'esm'),

  async ui() {
    const { build } = await import('vite')
    const { default: solid } = await import('@solidjs/vite-plugin')
    await build({
      root: 'desktop/ui',
      configFile: false,
      logLevel: 'warn',
      plugins: [solid()],
      // The content security policy allows no `data:` fonts or scripts.
      build: {
        outDir: '../../dist/ui',
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1000,
      },
    })
  },

  async worker() {
    rmSync('dist/worker', { recursive: true, force: true })
    const args = ['node_modules/wrangler/bin/wrangler.js', 'deploy', '--dry-run', '--outdir', 'dist/worker']
    execFileSync(process.execPath, args, { env: { ...process.env, WRANGLER_SEND_METRICS: 'false' } })
    cpSync('worker/migrations', 'dist/worker/migrations', { recursive: true })
  },
}

const named = process.argv.slice(2)
for (const name of named.length ? named : Object.keys(parts)) {
  const part = parts[name]
  if (!part) throw new Error(`No part is called ${name}. There are: ${Object.keys(parts).join(', ')}.`)
  await part()
}
