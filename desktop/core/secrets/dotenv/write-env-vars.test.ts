import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import nextEnv from '@next/env'
import dotenv from 'dotenv'
import * as fc from 'fast-check'
import { loadEnv } from 'vite'
import { describe, expect, test } from 'vitest'
import { readCases, workspace } from '../../../../test/support/workspace.ts'
import { editDotenv } from './edit.ts'
import { storedForm } from './loaders.ts'

async function open(files) {
  const space = workspace(files)
  const { project } = space.open()
  const editor = await project.secrets.editor()
  const set = async (name, value, options = {}) =>
    (await editor.set(name, value, options)).map(({ en }) => en).join('\n')
  return { ...space, secrets: project.secrets, set, path: join(space.project, '.env') }
}

const using = (name) => ({ 'package.json': JSON.stringify({ dependencies: { [name]: '1' } }) })
const text = (folder) => readFileSync(join(folder, '.env'), 'utf8')

function readByNext(folder) {
  const { parsedEnv } = nextEnv.loadEnvConfig(folder, true, console, true)
  const values = { ...parsedEnv }
  nextEnv.resetEnv()
  return values
}

const LOADERS = {
  dotenv: { files: {}, read: (folder) => dotenv.parse(text(folder)) },
  Node: { files: {}, read: (folder) => parseEnv(text(folder)) },
  Vite: { files: using('vite'), read: (folder) => loadEnv('development', folder) },
  Next: { files: using('next'), read: readByNext },
}

describe.each(Object.entries(LOADERS))('%s', (_loader, { files, read }) => {
  test('reads every sample value back from one file', async () => {
    const space = await open(files)
    const values = Object.fromEntries(
      readCases('env-values.jsonl').map(({ value }, at) => [`VITE_V${at}`, value]),
    )
    for (const [name, value] of Object.entries(values)) await space.set(name, value)
    expect(read(space.project)).toMatchObject(values)
  })

  test('reads back any value that is not refused', async () => {
    const space = await open(files)
    const unit = fc.constantFrom(
      ...`ab1n_ \t\n'"\`\\$#={}():-&ç€😀`,
      '$VITE_A',
      '${VITE_A}',
      '\\n',
      '\\$',
      '\nVITE_B=',
    )
    let refused = 0
    const property = fc.property(
      fc.array(fc.string({ unit, minLength: 1, maxLength: 8 }), { minLength: 3, maxLength: 3 }),
      (three) => {
        const values = { VITE_A: three[0], VITE_B: three[1], VITE_C: three[2] }
        const stored = Object.entries(values).map(([name, value]) => [
          name,
          storedForm(space.project, name, value),
        ])
        try {
          space.write(
            '.env',
            editDotenv("# it's a note\nVITE_B=\"old\" # why\nVITE_LAST='#'\n", Object.fromEntries(stored)),
          )
        } catch (error) {
          expect(error.message).toMatch(/Nothing was changed/)
          return void refused++
        }
        expect(read(space.project)).toMatchObject({ ...values, VITE_LAST: '#' })
      },
    )
    await fc.assert(property, { seed: 11, numRuns: 300 })
    expect(refused).toBeLessThan(15)
  })
})

test.each([
  ...readCases('env-files.jsonl'),
  ...[
    ['empty', '', 'B=new\n'],
    ['mark', '\uFEFFB=old\r\n', '\uFEFFB=new\r\n'],
    ['spaced', '  B = old  \n', '  B = new  \n'],
    ['colon', 'B: old\n', 'B=new\n'],
    ['no value', 'B=\nC=3\n', 'B=new\nC=3\n'],
    ['no value but a space', 'B = \nC=3\n', 'B = new\nC=3\n'],
    ['no value but a comment', 'B= # why\n', 'B=new # why\n'],
    ['quoted with a comment', `B="a # b" # it's why\n`, `B=new # it's why\n`],
    ['its own open quote', 'B="old\nC=3\n', 'B=new\nC=3\n'],
    ['exported with no value', 'export B=\nC=3\n', 'export B=new\nC=3\n'],
    ['no-break space', 'B=old\u00A0 # why\n', 'B=new # why\n'],
    ['a password with a #', 'B=ab#Hj3 x\r\nC=3\r\n', 'B=new\r\nC=3\r\n'],
    ['a password with a # and a comment', 'B=#Hj#3 # why\n', 'B=new # why\n'],
    ['a comment right after a quote', 'B="old"#why\n', 'B=new #why\n'],
    ['lower case', 'b=1\n', 'b=1\nB=new\n'],
    ['stray text', 'Settings\nA=1\n', 'Settings\nA=1\nB=new\n'],
  ].map(([id, before, after]) => ({ id, before, name: 'B', value: 'new', after })),
])('keeps every other byte: $id', async ({ before, name, value, after }) => {
  const space = await open(before === null ? {} : { '.env': before })
  await space.set(name, value)
  expect(space.read('.env')).toBe(after)
  expect(statSync(space.path).mode & 0o777).toBe(0o600)
})

test.each([
  ['UTF-16', Buffer.from('\uFEFFA=1\r\n', 'utf16le'), 'x', /UTF-16/],
  ['Latin-1', Buffer.from('A=1\n# ç\n', 'latin1'), 'x', /not UTF-8: line 2/],
  ['CR alone', 'A=1\rC=2\r', 'x', /carriage return/],
  ['an open quote', 'A=1\nC="open\nD=2\n', 'two words', /Line 2 .* quote/],
  ['a blank that swallows the next line', 'A=1\nC= \n', 'x', /space after = on line 2/],
  ['a huge file', `#${'x'.repeat(1024 * 1024)}`, 'x', /1 MB/],
  ['a huge value', 'A=1\n', 'x'.repeat(70_000), /64 KB/],
  ['a value with a CR', 'A=1\n', 'a\rb', /carriage return/],
  ['a value with no spelling', 'A=1\n', '\'"`# x', /mixes quotes/],
])('refuses %s, names the cause and changes nothing', async (_id, before, value, cause) => {
  const space = await open({ '.env': before })
  await expect(space.set('B', value)).rejects.toThrow(cause)
  expect(readFileSync(space.path).equals(Buffer.from(before))).toBe(true)
  expect(readdirSync(space.project)).toEqual(['.env'])
})

test('refuses a read-only file, a folder and a loop of links', async () => {
  const [locked, folder, loop] = [await open({ '.env': 'A=1\n' }), await open(), await open()]
  chmodSync(locked.path, 0o400)
  mkdirSync(folder.path)
  symlinkSync('.env', loop.path)
  await expect(locked.set('B', 'x')).rejects.toThrow(/read-only/)
  await expect(folder.set('B', 'x')).rejects.toThrow(/not a regular file/)
  await expect(loop.set('B', 'x')).rejects.toThrow(/back to itself/)
})

test('writes through a link, even a dangling one, and has git ignore its target', async () => {
  const space = await open({ 'config/README.md': '' })
  space.git('init', '-q')
  symlinkSync('config/local settings', space.path)
  await space.set('B', 'new')
  expect(lstatSync(space.path).isSymbolicLink()).toBe(true)
  expect(space.read('config/local settings')).toBe('B=new\n')
  expect(space.git('status', '--porcelain', '-uall')).not.toMatch(/settings|\.env/)
})

test('says what the user should know', async () => {
  const space = await open({ '.env': '\uFEFFA=1\n', '.env.local': 'B=other\n', ...using('next') })
  const warnings = await space.set('B', 'p$w')
  for (const warning of [/Next\.js/, /\.env\.local/, /byte-order mark/]) expect(warnings).toMatch(warning)
})

test('fills names left blank with a space, in any order', () => {
  expect(editDotenv('A= \r\nB= \r\nC=3\r\n', { B: '2', A: '1' })).toBe('A= 1\r\nB= 2\r\nC=3\r\n')
})

test.each(['A=1\n\uFEFFB=old\n', 'A=1\n\u00A0B=old\n', 'A=1\nB\u00A0=\u00A0old\n'])(
  'replaces a value whose name has an invisible space beside it: %j',
  (before) => expect(editDotenv(before, { B: 'new' })).toBe('A=1\nB=new\n'),
)

test("escapes $ for a loader that only the workspace's root names", () => {
  const space = workspace({ ...using('vite'), 'apps/web/package.json': '{}' })
  const stored = () => storedForm(join(space.project, 'apps/web'), 'VITE_A', 'a$b')
  expect(stored()).toBe('a$b')
  space.write('pnpm-workspace.yaml', 'packages: [apps/*]')
  expect(stored()).toBe('a\\$b')
})

test('a hard link stays one, and so stays sealed', async () => {
  const space = await open({ '.env': 'A=1\n' })
  linkSync(space.path, join(space.project, 'copy'))
  await space.set('B', 'new')
  expect(statSync(join(space.project, 'copy')).ino).toBe(statSync(space.path).ino)
  expect(space.read('.gitignore')).toBe('.env\n/copy\n')
})

test('removes a name, and clears what a crash left', async () => {
  const space = await open({ '.env': 'A=1\nB="x\ny" # why\nC=3\n', '.env.cofre-saving': 'A=1\n' })
  await space.secrets.savePublic({ B: null, D: null })
  expect(space.read('.env')).toBe('A=1\nC=3\n')
  expect(existsSync(`${space.path}.cofre-saving`)).toBe(false)
})

describe('git', () => {
  test.each([
    [undefined, '.env\n'],
    ['dist', 'dist\n.env\n'],
    ['dist\r\n', 'dist\r\n.env\r\n'],
    ['.env*\n', '.env*\n'],
    ['.env\n!.e*\n', '.env\n!.e*\n.env\n'],
  ])('ignores .env after a save, from the rules %j', async (before, after) => {
    const space = await open(before ? { '.gitignore': before } : {})
    space.git('init', '-q')
    await space.set('B', 'one')
    await space.set('B', 'two')
    expect(space.read('.gitignore')).toBe(after)
    expect(space.git('check-ignore', '.env')).toBe('.env\n')
  })

  test('a folder without git gets the rule for later', async () => {
    const space = await open()
    await space.set('B', 'one')
    await space.set('B', 'two')
    expect(space.read('.gitignore')).toBe('.env\n')
  })

  test.each([true, false])('a .gitignore in UTF-16 stops the save (with git: %s)', async (withGit) => {
    const rules = Buffer.from('\uFEFF.env\r\n', 'utf16le')
    const space = await open({ '.gitignore': rules })
    if (withGit) space.git('init', '-q')
    await expect(space.set('B', 'new')).rejects.toThrow('.gitignore looks like UTF-16')
    expect(existsSync(space.path)).toBe(false)
    expect(readFileSync(join(space.project, '.gitignore'))).toEqual(rules)
  })

  test('a tracked file stops the save until it is untracked', async () => {
    const space = await open({ '.env': 'A=1\n' })
    space.git('init', '-q')
    space.git('add', '.env')
    space.git('commit', '-qm', 'Start')
    await expect(space.set('B', 'new')).rejects.toMatchObject({ code: 'env-tracked' })
    expect(space.git('status', '--porcelain')).toBe('')
    await space.set('B', 'new', { untrack: true })
    expect(space.read('.env')).toBe('A=1\nB=new\n')
    expect(space.git('status', '--porcelain')).toBe('D  .env\n?? .gitignore\n')
  })
})
