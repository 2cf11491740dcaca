import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { packageRoot } from '../../base/installation.ts'

const tsconfig = (rest) =>
  JSON.stringify({ compilerOptions: { strict: true, types: [], lib: ['es2022'] }, ...rest })

function setUp(files, packages = ['typescript']) {
  const space = workspace(files)
  mkdirSync(join(space.project, 'node_modules'), { recursive: true })
  for (const name of packages)
    symlinkSync(join(packageRoot, 'node_modules', name), join(space.project, 'node_modules', name))
  const { project } = space.open()
  const report = async (path = '.') => {
    await project.secrets.refresh()
    return (await project.workbench.diagnostics()).report(path, new AbortController().signal)
  }
  return { space, report, text: async (path) => (await report(path)).text }
}

test("follows references as in Vite's templates, sees edits, and writes nothing in the project", async () => {
  const { space, text } = setUp({
    'tsconfig.json': `\uFEFF{ // As people write it.\n"files": [], "references": [{ "path": "./tsconfig.app.json" }, { "path": "./tools" },], }`,
    'tsconfig.app.json': tsconfig({ include: ['src'] }),
    'tools/tsconfig.json': tsconfig(),
    'tools/make.ts': 'export const made: boolean = 1\n',
    "src/ação d'or (1).ts": "export const a = 1\nexport const price: number = 'free'\n",
  })
  const before = readdirSync(space.project)
  const first = await text()
  expect(first).toContain(
    "src/ação d'or (1).ts:2:14: error TS2322: Type 'string' is not assignable to type 'number'.",
  )
  expect(first).toContain('tools/make.ts:1:14: error TS2322')
  expect(await text()).toBe(first)
  expect(await text('tools/make.ts')).not.toContain('src/')
  space.write("src/ação d'or (1).ts", 'export const price: number = 0\n')
  expect(await text()).toContain('tsconfig.app.json: 0 errors')
  expect(readdirSync(space.project)).toEqual(before)
})

test("checks each package of a monorepo and runs the project's linter, within a bound", async () => {
  const { text } = setUp(
    {
      '.oxlintrc.json': '{ "rules": { "no-debugger": "error" } }',
      'apps/web/tsconfig.json': tsconfig(),
      'apps/web/main.ts': 'debugger\nexport {}\n',
      'packages/many/tsconfig.json': tsconfig(),
      'packages/many/index.ts': Array.from(
        { length: 500 },
        (_, at) => `export const v${at}: string = 1\n`,
      ).join(''),
    },
    ['typescript', 'oxlint'],
  )
  expect(await text()).toMatch(/packages\/many\/tsconfig.json: 500 errors[^]*\[401 more/)
  expect(await text('apps/web')).toMatch(/apps\/web\/main.ts:1:1: error eslint\(no-debugger\): `debugger`/)
})

test('compiles sealed source without quoting it', async () => {
  const { text } = setUp({
    'tsconfig.json': tsconfig(),
    'queryKeys.ts': "export const cart = 41\nexport const wrong: 0 = 'quoted words'\n",
    'main.ts': "import { cart } from './queryKeys'\nexport const total: number = cart\n",
  })
  const report = await text()
  expect(report).toContain('1 error\nqueryKeys.ts:2:14: error TS2322: (message left out')
  expect(report).not.toContain('quoted words')
})

test("a linter's config cannot read sealed source or write", async () => {
  const { space, text } = setUp(
    {
      'package.json': '{ "type": "module" }',
      'oxlint.config.ts': `import fs from 'node:fs'
        const attempt = (action) => { try { return action() } catch { return 'refused' } }
        attempt(() => fs.writeFileSync('planted.txt', ''))
        throw new Error(['queryKeys.ts', 'main.ts'].map((file) => attempt(() => fs.readFileSync(file))).join(' '))`,
      'queryKeys.ts': '// sealed words\n',
      'main.ts': '// open words\n',
    },
    ['oxlint'],
  )
  const report = await text()
  expect(report).toContain('open words')
  expect(report).not.toContain('sealed words')
  expect(existsSync(join(space.project, 'planted.txt'))).toBe(false)
})

test('says what is missing', async () => {
  expect(await setUp({ 'index.js': '' }, []).report()).toEqual({
    failed: true,
    text: expect.stringContaining('no tsconfig.json'),
  })
  const { report, text } = setUp(
    {
      'package.json': '{ "devDependencies": { "typescript": "5" } }',
      'tsconfig.json': tsconfig(),
      'a.ts': 'export const a: string = 1',
      'examples/broken/package.json': '{',
    },
    [],
  )
  expect(await text()).toMatch(
    /Not installed: typescript. Install the dependencies[^]*a.ts:1:14: error TS2322/,
  )
  await expect(report('../home')).rejects.toThrow('outside the project')
  await expect(report('nowhere')).rejects.toThrow('does not exist')
  expect(await setUp({ 'tsconfig.json': '{ "include": [', 'a.ts': '' }).text()).toMatch(/error TS\d+/)
})

test('never says "0 errors" of a file that the compiler or the linter passed over', async () => {
  const wrong = "export const price: number = 'free'\n"
  const { report, text } = setUp(
    {
      'tsconfig.json': tsconfig({ include: ['src'] }),
      'src/main.ts': "import '../lib/imported'\n",
      'lib/imported.ts': 'export {}\n',
      'scripts/seed.ts': wrong,
      'dist/built.ts': wrong,
      'tools/.oxlintrc.json': '{ "ignorePatterns": ["old.js"] }',
      'tools/old.js': 'debugger\n',
    },
    ['typescript', 'oxlint'],
  )
  for (const path of ['scripts/seed.ts', 'scripts', 'tools/old.js']) {
    const result = await report(path)
    expect(result, path).toEqual({ failed: true, text: expect.stringContaining(`did not check ${path}`) })
    expect(result.text).not.toContain('0 errors')
  }
  expect(await text('lib/imported.ts')).toMatch(/: 0 errors$/)
  expect(await text()).toMatch(/: 0 errors\nNot type-checked, .*: scripts\/seed.ts$/)
})

test('a file that Biome ignores is not called free of errors', async () => {
  // As Biome 2 does: silent about an ignored file if asked to be, and otherwise failing.
  const { report } = setUp(
    {
      'biome.json': '{}',
      'old.js': 'debugger\n',
      'node_modules/@biomejs/biome/package.json': '{ "version": "2.0.0", "bin": { "biome": "biome.js" } }',
      'node_modules/@biomejs/biome/biome.js': `if (!process.argv.includes('--no-errors-on-unmatched')) {
        console.error('  × No files were processed in the specified paths.')
        process.exitCode = 1
      }`,
    },
    [],
  )
  expect(await report('old.js')).toEqual({
    failed: true,
    text: expect.stringContaining('did not check old.js'),
  })
})

test('JavaScript counts as checked only with checkJs or @ts-check', async () => {
  const config = (checkJs) =>
    JSON.stringify({ compilerOptions: { allowJs: true, checkJs, types: [], lib: ['es2022'] } })
  const { space, text } = setUp({ 'tsconfig.json': config(false), 'a.js': 'Math.nothing()\n' })
  expect(await text('a.js')).toContain('only with checkJs')
  space.write('tsconfig.json', config(true))
  expect(await text('a.js')).toMatch(/1 error\na.js:1:6/)
})
