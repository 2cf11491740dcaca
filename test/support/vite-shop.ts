import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { workspace } from './workspace.ts'

const MODULES = realpathSync(join(import.meta.dirname, '../../node_modules'))
/** The two parts of `firebase` that sign-in needs: the whole is far larger. */
const FIREBASE = ['@firebase/app', '@firebase/auth']
const TOOLS = ['vite', 'typescript', ...FIREBASE]

/** These packages, each at the version that this checkout has. */
export const versionsOf = (names) =>
  Object.fromEntries(
    names.map((name) => [
      name,
      JSON.parse(readFileSync(join(MODULES, name, 'package.json'), 'utf8')).version,
    ]),
  )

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

/** A Vite and TypeScript project in git, with `packages/money.tgz` there to be installed. */
export function viteShop() {
  const devDependencies = versionsOf(TOOLS)
  const compilerOptions = {
    strict: true,
    module: 'preserve',
    target: 'es2022',
    types: ['vite/client'],
    skipLibCheck: true,
  }
  const space = workspace({
    'package.json': `${JSON.stringify({ name: 'shop', type: 'module', scripts: { dev: 'vite --host 127.0.0.1 --port 0' }, devDependencies }, null, 2)}\n`,
    '.gitignore': 'node_modules\n.env\n',
    'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }\n',
    'tsconfig.app.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'index.html':
      '<!doctype html>\n<title>Shop</title>\n<link rel="icon" href="data:,">\n<h1>Shop</h1>\n<script type="module" src="/src/main.ts"></script>\n',
    'src/main.ts': "document.title = 'Azulejo'\n",
    '../package/package.json': '{ "name": "money", "version": "1.0.0", "type": "module" }',
    '../package/index.js': 'export const format = (cents) => `$${(cents / 100).toFixed(2)}`',
    '../package/index.d.ts': 'export function format(cents: number): string',
  })
  mkdirSync(join(space.project, 'packages'))
  execFileSync('tar', ['-czf', 'project/packages/money.tgz', 'package'], { cwd: space.root })
  install(space, devDependencies)
  space.git('init', '-q')
  space.git('add', '-A')
  space.git('commit', '-qm', 'Start')
  return space
}
