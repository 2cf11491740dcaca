import { linkSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratch, workspace } from '../../../test/support/workspace.ts'

function setUp() {
  const space = workspace({
    '.env': 'A=1\n',
    'deploy.key': 'a',
    'src/a.ts': '',
    'config/deep/api_token.txt': 'a',
    'plain/a.txt': '',
    'vault/db.txt': 'a',
    'real.txt': 'A=2\n',
    'ci/workflows/a.yml': '',
    'ui/keyboard.ts': '',
    'keys/index.ts': '',
    'py/.env/pyvenv.cfg': '',
  })
  const at = (path) => join(space.project, path)
  mkdirSync(at('empty'))
  mkdirSync(join(space.home, '.ssh'))
  writeFileSync(join(space.home, '.ssh/work'), 'a')
  const links = {
    'notes.txt': '.env',
    'twice.txt': 'notes.txt',
    'dangling.txt': '.env.new',
    secrets: 'vault',
    '.env.local': 'real.txt',
    away: '../home',
    deep: 'config/deep',
    'b.ts': 'src/a.ts',
    loop: 'loop',
    'settings.txt': '.git/config',
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name))
  linkSync(at('deploy.key'), at('copy.txt'))
  linkSync(at('.env'), join(space.home, 'copy.txt'))
  linkSync(join(space.home, '.ssh/work'), at('work.txt'))
  const { permissions } = space.open().project
  const judge = (line) => {
    const [kind, path, to] = line.replace('ROOT', space.root).split(' ')
    return permissions.judge([to ? { kind, from: path, to } : { kind, path }])
  }
  return { space, permissions, judge }
}

const LINES = {
  auto: [
    'read .',
    'read b.ts',
    'read keys',
    'read ROOT/project/src/a.ts',
    'read ../project/src/a.ts',
    'read loop',
    'read node_modules/a/index.js',
  ],
  diff: ['write src/new/b.ts', 'write b.ts', 'write keys/b.ts', 'write tokens/b.ts', 'write py/.env/a.py'],
  ask: ['delete src/a.ts', 'delete empty', 'move src/a.ts lib/a.ts', 'move plain tokens', 'move keys lib'],
  forced: [
    'read ui/keyboard.ts',
    'read .git/config',
    'write .git/info/exclude',
    'delete .git/index.lock',
    'write .husky/pre-commit',
    'read ../a.txt',
    'read ~/a.txt',
    'write away/a.txt',
    'read /etc/passwd',
    'delete plain',
    'move ui lib',
    'move ci .github',
    'move src/a.ts ../a.ts',
    'write node_modules/typescript/lib/tsc.js',
  ],
  deny: [
    'write .git/hooks/pre-commit',
    'write .GIT/config',
    'write settings.txt',
    'delete .git/config',
    'write .git/commondir',
    'write lib/.git',
    'write .git/modules/a/b/config',
    'move src/a.ts .git/hooks/pre-push',
    'move plain .git/modules/a',
    'move plain lib/.git',
    'read src/../.env',
    'read ROOT/project/.ENV',
    'read .env/',
    'read notes.txt',
    'read twice.txt',
    'write dangling.txt',
    'read copy.txt',
    'read real.txt',
    'read vault/db.txt',
    'write secrets/new.txt',
    'read ~/copy.txt',
    'read work.txt',
    'read away/.ssh/work',
    'read ~/.ssh',
    'read ~/.config/gh/hosts.yml',
    'read ~/.bash_history',
    'read ../other/.env',
    'write ROOT/data/rules.json',
    'read /proc/self/environ',
    'read /dev/zero',
    'delete notes.txt',
    'delete config',
    'delete vault',
    'delete .',
    'delete ..',
    'move config other',
    'move .env a.txt',
    'move src/a.ts .env.new',
    'move src/a.ts dangling.txt',
    'move src/a.ts lib/secrets/a.ts',
    'move plain lib/secrets',
    'move deep/.. other',
    'write .env.production/a.txt',
    'write src/.env/a/b.txt',
    'move plain src/.env',
  ],
}

test.each(Object.entries(LINES))('%s', async (verdict, lines) => {
  const { judge } = setUp()
  for (const line of lines) expect((await judge(line)).verdict, line).toBe(verdict)
})

test('a refusal names the file behind a link, the rule and the way forward', async () => {
  const { reason } = await setUp().judge('read twice.txt')
  expect(reason.en).toMatch(
    /^twice.txt is sealed. It is the same file as .env. Dotenv.*list_env_names.*request_credentials/,
  )
})

test('where the project is does not matter', async () => {
  const space = workspace({ 'a.ts': '' }, join(scratch(), 'secrets/.aws/keys'))
  const { permissions } = space.open().project
  expect((await permissions.judge([{ kind: 'read', path: join(space.project, 'a.ts') }])).verdict).toBe(
    'auto',
  )
  expect((await permissions.judge([{ kind: 'command', command: 'cat a.ts; ls .' }])).verdict).toBe('auto')
})

test('a data folder inside the project is sealed', async () => {
  const space = workspace()
  const { permissions } = space.open({ COFRE_HOME: join(space.project, 'tools/data') }).project
  expect((await permissions.judge([{ kind: 'write', path: 'tools/data/rules.json' }])).verdict).toBe('deny')
  expect((await permissions.judge([{ kind: 'delete', path: 'tools' }])).verdict).toBe('deny')
})

test('a link that changes after the ruling is caught', async () => {
  const { space, permissions } = setUp()
  symlinkSync('.env', join(space.project, 'late.txt'))
  await expect(permissions.reach('late.txt', 'forced')).rejects.toThrow('is sealed')
  await expect(permissions.reach('away/a.txt', 'diff')).rejects.toThrow('outside the project')
})
