import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, globSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratch, workspace } from './workspace.ts'

const MODULES = realpathSync(join(import.meta.dirname, '../../node_modules'))

const manifestOf = (name) => JSON.parse(readFileSync(join(MODULES, name, 'package.json'), 'utf8'))

/** These packages, each at the version that this checkout has. */
export const versionsOf = (names) => Object.fromEntries(names.map((name) => [name, manifestOf(name).version]))

/** Copies packages, with all that they depend on, from this checkout: an install without the network. */
export function install(space, devDependencies) {
  const locked = JSON.parse(readFileSync(join(MODULES, '../package-lock.json'), 'utf8')).packages
  const paths = new Set(Object.keys(devDependencies).map((name) => `node_modules/${name}`))
  for (const path of paths) {
    const { dependencies, optionalDependencies } = locked[path]
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = [`${path}/node_modules/${name}`, `node_modules/${name}`].find((place) => place in locked)
      if (found) paths.add(found)
    }
    // Builds for other systems are locked, and not installed.
    const folder = join(MODULES, '..', path)
    const filter = (file) => file !== join(folder, 'node_modules') && !file.endsWith('.map')
    if (existsSync(folder)) cpSync(folder, join(space.project, path), { recursive: true, filter })
  }
  const packages = {
    '': { name: 'shop', devDependencies },
    ...Object.fromEntries([...paths].map((path) => [path, locked[path]])),
  }
  space.write('package-lock.json', JSON.stringify({ name: 'shop', lockfileVersion: 3, packages }, null, 2))
  // Links each package's programs. Without them, npm would take the package for broken and fetch it.
  execFileSync('npm', ['rebuild', '--offline', '--ignore-scripts'], { cwd: space.project, env: space.env })
}

const json = (value) => `${JSON.stringify(value, null, 2)}\n`

/**
 * An app like the one that Vite's `vanilla-ts` starter makes, after `npm install` and `git init`.
 * As there, nothing is committed and git does not ignore `.env`.
 */
export function emptyViteApp() {
  const devDependencies = versionsOf(['typescript', 'vite'])
  const space = workspace({
    'package.json': json({
      name: 'shop',
      private: true,
      type: 'module',
      scripts: { dev: 'vite', build: 'tsc && vite build', preview: 'vite preview' },
      devDependencies,
    }),
    'tsconfig.json': json({
      compilerOptions: {
        target: 'es2023',
        module: 'esnext',
        moduleResolution: 'bundler',
        types: ['vite/client'],
        allowImportingTsExtensions: true,
        noEmit: true,
        skipLibCheck: true,
      },
      include: ['src'],
    }),
    '.gitignore': 'node_modules\ndist\n*.local\n',
    'index.html': `<!doctype html>
<title>shop</title>
<link rel="icon" href="/favicon.svg">
<div id="app"></div>
<script type="module" src="/src/main.ts"></script>
`,
    'public/favicon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>\n',
    'src/main.ts': "document.querySelector('#app')!.innerHTML = '<h1>Hello</h1>'\n",
  })
  install(space, devDependencies)
  space.git('init', '-q')
  return space
}

/** The parts of large packages that the app loads. Whole, they are hundreds of megabytes to unpack. */
const TRIMMED = {
  firebase: {
    files: ['app/dist/{app,esm}/index*.{js,ts}', 'auth/dist/{auth,esm}/index*.{js,ts}'],
    dependencies: versionsOf(['@firebase/app', '@firebase/auth']),
  },
  '@firebase/auth': { files: ['dist/auth-public.d.ts', 'dist/esm/*.js'] },
  stripe: { files: ['esm/package.json', 'esm/**/*.js'] },
}

function publishedManifest(name) {
  const { scripts: _, ...manifest } = manifestOf(name)
  return { ...manifest, ...TRIMMED[name] }
}

function tarballOf(name, folder) {
  const source = join(MODULES, name)
  for (const file of globSync(TRIMMED[name]?.files ?? '**/*.{js,mjs,cjs,d.ts}', { cwd: source }))
    cpSync(join(source, file), join(folder, 'package', file))
  writeFileSync(join(folder, 'package/package.json'), json(publishedManifest(name)))
  return execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder, maxBuffer: Infinity })
}

/** An npm registry on loopback that serves this checkout's packages. Gives the variables that point npm at it. */
export async function startRegistry() {
  const folder = scratch()
  const server = createServer(({ url, headers }, response) => {
    const [name, tarball] = decodeURIComponent(url.slice(1)).split('/-/')
    if (!existsSync(join(MODULES, name, 'package.json'))) return response.writeHead(404).end()
    if (tarball) return response.end(tarballOf(name, join(folder, name)))
    const manifest = publishedManifest(name)
    const dist = { tarball: `http://${headers.host}/${name}/-/package.tgz` }
    const versions = { [manifest.version]: { ...manifest, dist } }
    response.end(json({ name, 'dist-tags': { latest: manifest.version }, versions }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { NPM_CONFIG_REGISTRY: `http://127.0.0.1:${server.address().port}/`, NO_PROXY: '127.0.0.1' }
}
