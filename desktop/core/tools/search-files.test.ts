import { linkSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { canary } from '../../../test/support/canary.ts'
import { toolsOf } from '../../../test/support/file-tools.ts'
import { workspace } from '../../../test/support/workspace.ts'

function setUp(files) {
  const space = workspace(files)
  const tools = toolsOf(space)
  return {
    space,
    ...tools,
    search: async (pattern, more = {}) => (await tools.call('search_files', { pattern, ...more })).text,
  }
}

test('finds lines, narrowed by path and glob', async () => {
  const { search } = setUp({
    '.gitignore': 'dist\n',
    'src/a.ts': 'one\r\nneedle(1)\r\n',
    'packages/keycloak/b.css': 'Needle --pre\n',
    'dist/c.ts': 'needle\n',
    'node_modules/d/d.ts': 'needle\n',
    'e.bin': 'needle\0',
  })
  expect(await search('needle')).toBe('src/a.ts:2:needle(1)')
  expect(await search('\\)$', { path: 'src/a.ts' })).toBe('src/a.ts:2:needle(1)')
  expect(await search('e(1', { literal: true, glob: 'src/**/*.{ts,js}' })).toBe('src/a.ts:2:needle(1)')
  expect(await search('needle', { ignoreCase: true, glob: '!*.ts' })).toBe(
    'packages/keycloak/b.css:1:Needle --pre',
  )
  expect(await search('--pre')).toBe('packages/keycloak/b.css:1:Needle --pre')
  expect(await search('needle', { path: 'node_modules/d' })).toBe('node_modules/d/d.ts:1:needle')
  expect(await search('needle(')).toContain('unclosed group')
  expect(await search('needle', { path: 'nowhere' })).toContain('does not exist')
})

test('shows nothing of sealed or guarded files or their links, whatever the glob', async () => {
  const names = [
    '.env',
    'a/API_TOKEN.txt',
    'id_rsa',
    'secrets/db.txt',
    'real.txt',
    '.npmrc',
    'keyboard.ts',
    '.github/workflows/a.yml',
  ]
  const { search, space, call, evidence } = setUp({
    ...Object.fromEntries(names.map((name) => [name, 'needle=1\n'])),
    '.ignore': '!.env\n!id_rsa\n',
  })
  writeFileSync(join(space.home, 'a.txt'), 'needle\n')
  symlinkSync(space.home, join(space.project, 'away'))
  symlinkSync('real.txt', join(space.project, '.env.local'))
  linkSync(join(space.project, 'id_rsa'), join(space.project, 'copy [1].txt'))

  expect(await search('needle')).toMatch(
    /^No matches\.\n\[Skipped 7 sealed files and 3 guarded files\.\]\n\[Sealed, and not searched: \.env, .*secrets\/db\.txt\]$/,
  )
  space.write('src/hotkeys.tsx', 'needle\n')
  expect(await search('needle', { glob: '*.tsx' })).toBe('No matches.\n[Skipped 1 guarded file.]')
  expect(evidence.hidden).toContain('copy [1].txt')
  for (const glob of ['*', '**/*', '.env', '*.txt', 'secrets/*', '.github/**', 'keyboard.ts', 'away/*']) {
    expect(await search('needle', { glob, path: '.' }), glob).toMatch(/^No matches/)
  }
  for (const path of [...names, 'secrets', 'copy [1].txt']) {
    expect(await call('search_files', { pattern: 'needle', path }), path).toMatchObject({
      failed: true,
      text: expect.stringMatching(/is (sealed|guarded)/),
    })
  }
})

test('a secret in an open file is scrubbed, and cannot be guessed through matches', async () => {
  const secret = canary(2)
  const { search } = setUp({ '.env': `DB_PASSWORD=${secret}\n`, 'a.ts': `const password = '${secret}'\n` })
  expect(await search('password')).toContain("a.ts:1:const password = '[secret DB_PASSWORD]'")
  for (const shape of ['GUESS', "= 'GUESS", "= '(GUESS)?", '\\[secret|GUESS', "= '$|GUESS", '\\x00|GUESS']) {
    const [right, wrong] = [secret.slice(0, 5), 'zzzzz'].map((guess) => shape.replace('GUESS', guess))
    expect(await search(right), shape).toBe(await search(wrong))
  }
})

test.each([
  ['a word boundary beside it', 'pw=SECRET\n', ['=\\B', 'pw=\\b{end-half}', '\\B$']],
  ['a lone carriage return', 'one\rtwo\rpw=SECRET\r', ['(?-R:^two)', '(?-R:one$)']],
  ['bytes that are not UTF-8', 'pw=SECRET\ncaf\xe9;\n', ['\\B;', 'caf.;', 'caf\\b{end-half}']],
])('a secret cannot be guessed through %s', async (_, text, branches) => {
  const secret = canary(2)
  const { search, space } = setUp({ '.env': `DB_PASSWORD=${secret}\n` })
  writeFileSync(join(space.project, 'a.txt'), text.replace('SECRET', secret), 'latin1')
  expect(await search('\\bpw\\b')).toMatch(/^a.txt:\d:pw=\[secret DB_PASSWORD\]/)
  for (const branch of branches) {
    const guess = (letters) => search(`pw=${letters}|${branch}`)
    expect(await guess(secret.slice(0, 5)), branch).toBe(await guess('zzzzz'))
  }
})

test.each([
  ['the end of a line', (text) => text, "[\\x00\\x01]|'\\z"],
  ['the end of a CRLF line', (text) => text.replace('\n', '\r\n'), "[\\x00\\x01]|'(?-R:$)"],
  ['a second byte order mark', (text) => Buffer.from(`\uFEFF\uFEFF${text}`, 'utf16le'), '\\x{FEFF}'],
])('a secret cannot be guessed through %s', async (_, save, branch) => {
  const secret = canary(2)
  const { search } = setUp({ '.env': `DB_PASSWORD=${secret}\n`, 'a.ts': save(`pw = '${secret}'\nend`) })
  expect(await search(`'${secret.slice(0, 5)}|${branch}`)).toBe(await search(`'zzzzz|${branch}`))
})

test('a right guess and a wrong one get the same answer, whatever else the pattern and the file hold', async () => {
  const secret = canary(2)
  const { search, space } = setUp({ '.env': `DB_PASSWORD=${secret}\n` })
  const joined = (parts, maxLength) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(''))
  const side = joined(['a', '=', 'é', ' ', '\n', '\r\n', '\r', ''], 3)
  const atoms = String.raw`a = é . \W \x00 ^ $ \A \z \b \B \< \> (?-R:^) (?-R:$) (?-u:\b) \b{end-half}`
  const branches = fc.array(joined(atoms.split(' '), 3), { minLength: 1, maxLength: 2 })
  const property = fc.asyncProperty(
    fc.array(fc.tuple(side, side), { minLength: 20, maxLength: 20 }),
    branches,
    async (files, others) => {
      files.forEach(([before, after], n) => space.write(`${n}.txt`, before + secret + after))
      const guess = (letters) => search([letters, ...others].join('|'))
      expect(await guess(secret.slice(0, 5))).toBe(await guess('zzzzz'))
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true })
})

test('the rest of a line that holds a secret is searched as usual', async () => {
  const secret = canary(2)
  const { search } = setUp({ '.env': `DB_PASSWORD=${secret}\n`, 'a.log': `ok\nERROR for ${secret} at db\n` })
  for (const pattern of [
    'ERROR.*',
    '.*db',
    '^ERROR',
    'db$',
    '\\bat\\b',
    '[^a]RROR \\$?',
    'for .{24} at|at',
  ]) {
    expect(await search(pattern), pattern).toMatch(/^a.log:2:ERROR for \[secret DB_PASSWORD\] at db/)
  }
})

test('the lines before and after one that holds a secret are searched as usual', async () => {
  const secret = canary(2)
  const { search } = setUp({ '.env': `DB_PASSWORD=${secret}\n`, 'a.txt': `host a;\n${secret}\nport 1\n` })
  expect(await search('\\bhost\\b.*;$')).toMatch(/^a.txt:1:host/)
  expect(await search('^\\s*port\\b')).toMatch(/^a.txt:3:port/)
})

test('an excerpt shows a match that follows a long secret', async () => {
  const secret = canary(2).repeat(15)
  const { search } = setUp({
    '.env': `API_TOKEN=${secret}\n`,
    'min.js': `a="${secret}";${'x'.repeat(300)};needle();${'y'.repeat(900)}`,
  })
  expect(await search('needle')).toMatch(/^min.js:1:\[line cut: 264 earlier characters\] …x{59};needle/)
})

test('the answer is bounded, and shows the match of a very long line', async () => {
  const { search } = setUp({
    'many.txt': 'hay\n'.repeat(100_000),
    'min.js': `${'é'.repeat(50_000)}needle${'x'.repeat(50_000)}`,
  })
  const lines = (await search('hay')).split('\n')
  expect([lines.length, lines.at(-1)]).toEqual([201, expect.stringContaining('Stopped at 200')])
  expect(await search('needle')).toMatch(
    /^min.js:1:\[line cut: 49940 earlier characters\] …é{60}needlex{174}… \[line cut: \d+ more characters\]$/,
  )
})

test('a glob aims the search as a path does', async () => {
  const { search, space } = setUp({ '.gitignore': 'dist\n', 'dist/a.js': 'needle\n', 'src/a.ts': 'needle\n' })
  expect(await search('needle', { glob: 'dist/**' })).toBe('dist/a.js:1:needle')
  expect(await search('needle', { glob: `${space.project}/src/*.ts` })).toBe('src/a.ts:1:needle')
  expect(await search('needle', { glob: 'src/*.ts', path: 'src' })).toBe('src/a.ts:1:needle')
  expect(await search('needle', { glob: 'lib/*.ts' })).toContain('lib does not exist')
  expect(await search('needle', { glob: '*.js,*.ts' })).toContain('{*.js,*.ts}')
})

test('lines that end in a lone carriage return are numbered as read_file numbers them', async () => {
  expect(await setUp({ 'a.txt': 'one\rtwo needle\rthree\r' }).search('needle$')).toBe('a.txt:2:two needle')
})

test('a name with a line break is searched too', async () => {
  expect(await setUp({ 'a\nb.txt': 'needle\n' }).search('needle')).toBe('"a\\nb.txt":1:needle')
})

describe('a .gitignore above the project', () => {
  const FILES = { 'src/a.ts': 'needle\n', 'src/a.log': 'needle\n', '.gitignore': '*.log\n' }

  test.each(['its own repository', 'no repository', 'the repository of a home folder'])(
    'hides nothing in %s',
    async (place) => {
      const space = workspace(FILES)
      space.env.HOME = space.root
      if (place !== 'no repository') space.git('init', '-q', place.includes('home') ? '..' : '.')
      writeFileSync(join(space.root, '.gitignore'), '*\n')
      const search = async (path) =>
        (await toolsOf(space).call('search_files', { pattern: 'needle', path })).text
      expect(await search('.')).toBe('src/a.ts:1:needle')
      expect(await search('src')).toContain('src/a.ts:1:needle')
    },
  )

  test('counts in a monorepo', async () => {
    const { search, space } = setUp({ ...FILES, 'dist/a.js': 'needle\n' })
    space.git('init', '-q', '..')
    writeFileSync(join(space.root, '.gitignore'), 'dist\n')
    expect(await search('needle')).toBe('src/a.ts:1:needle')
  })
})
