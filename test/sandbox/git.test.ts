import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runGit } from '../../desktop/core/sandbox/git/run-git.ts'
import { canary, commitAll, openSandbox, put } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()
const DOTENV = `API_SECRET=${SECRET}\n`
const repository = (more = {}) => commitAll(workspace({ 'a.md': 'a\n', '.env.test': DOTENV, ...more }))
const marked = (space) => space.git('ls-files', '-t').match(/^S .*/gm) ?? []

test('no mask gets into a commit or a stash, even by force', async () => {
  const space = repository({ 'old key.txt': SECRET })
  for (const path of ['.env', 'é [1]/deploy.key']) space.write(path, DOTENV)
  const { sh } = openSandbox(space)
  expect(await sh('git status --porcelain', 'look')).toBe('')
  expect(
    await sh(
      'echo b > b.md && git stash -uq && git stash pop -q >/dev/null && git add -A && git commit -qm B',
    ),
  ).toBe('')
  expect(await sh('git add -f .env')).toContain('.env is sealed')
  await sh('git update-index --no-skip-worktree .env.test; git commit -qam C; git stash -aq')
  expect(space.git('log', '--all', '--format=%s %an', '--name-only', '-1')).toBe('B Ana\n\nb.md\n')
  expect(space.git('stash', 'list')).toBe('')
  expect(space.read('.env')).toBe(DOTENV)
})

test('a switch that would change a masked file fails with the reason', async () => {
  const space = repository()
  space.git('switch', '-qc', 'other')
  space.write('.env.test', `API_SECRET=${canary()}\n`)
  space.git('commit', '-qam', 'Other')
  space.git('switch', '-q', 'main')
  const { exitCode, notes } = await openSandbox(space).run('git switch other', 'git')
  expect(exitCode).not.toBe(0)
  expect(notes).toEqual([expect.stringContaining('Sealed: .env.test')])
  expect(space.git('status', '-sb')).toBe('## main\n')
})

test('a switch may change sealed source, and bring in a tracked dotenv file', async () => {
  const space = repository({ 'keys.ts': 'one\n' })
  space.git('switch', '-qc', 'other')
  space.write('keys.ts', 'two\n')
  space.write('.env.ci', DOTENV)
  space.git('add', '-A')
  space.git('commit', '-qm', 'Other')
  space.git('switch', '-q', 'main')
  expect(await openSandbox(space).run('git switch -q other', 'git')).toMatchObject({ exitCode: 0, notes: [] })
  expect(space.git('status', '-sb')).toBe('## other\n')
})

test('a switch beside another program does not stop halfway at sealed source', async () => {
  const space = repository({ 'keys.ts': 'one\n', 'token.ts': 'old\n' })
  space.git('switch', '-qc', 'other')
  for (const path of ['keys.ts', 'a.md']) space.write(path, 'two\n')
  space.git('commit', '-qam', 'Other')
  space.git('switch', '-q', 'main')
  const { run, sh } = openSandbox(space)
  const { notes } = await run('git switch other; true')
  expect(space.git('status', '-sb')).toBe('## main\n')
  expect(notes).toEqual([expect.stringMatching(/keys.ts.*git command by itself/)])
  space.write('token.ts', 'new\n')
  expect(await sh('git switch -qc topic && git commit -qam New && cat keys.ts')).toBe('one\n')
  expect(space.git('show', 'topic:token.ts')).toBe('new\n')
  expect(marked(space)).toEqual([])
})

test('a stash beside another program is refused before it strands any change', async () => {
  const space = repository({ 'keys.ts': 'one\n' })
  const { sh } = openSandbox(space)
  const line = 'git stash -q; sort a.md; git stash pop -q'
  space.write('a.md', 'two\n')
  expect(await sh(line)).toMatch(/^a\n/)
  space.write('keys.ts', 'two\n')
  expect(await sh(line)).toMatch(/keys.ts.*by itself/)
  expect(space.git('status', '-s')).toBe(' M a.md\n M keys.ts\n')
})

test('marks that the first release left after a crash are removed before the next command', async () => {
  const space = repository()
  const { sh, project } = openSandbox(space)
  space.git('update-index', '--skip-worktree', '.env.test')
  const journal = {
    version: 1,
    top: space.project,
    gitDir: join(space.project, '.git'),
    paths: ['.env.test', 'gone'],
  }
  put(join(project.dataDir, 'sandbox/marks/1-never-0.json'), JSON.stringify(journal))
  await sh('true', 'look')
  expect(marked(space)).toEqual([])
})

test("a look and a dev server leave the user's index alone", async () => {
  const space = repository()
  const index = () => readFileSync(join(space.project, '.git/index'))
  const before = index()
  const { start } = openSandbox(space)
  const command = 'echo "[$(git status --porcelain)]"; sleep 600'
  for (const running of [await start(command, 'look'), await start(command, 'work', { lasting: true })]) {
    await running.printed('[]')
  }
  expect(index()).toEqual(before)
})

test.for(['', '*.ts diff=ts\n'])(
  'a look sees that sealed source changed, and not how (%j)',
  async (attributes) => {
    const space = repository({
      'keys.ts': 'first-text\n',
      'token.ts': 'same-text\n',
      '.gitattributes': attributes,
    })
    space.write('keys.ts', 'second-text\n')
    space.write('a.md', 'open-text\n')
    const { sh } = openSandbox(space)
    expect(await sh('git status --porcelain', 'look')).toBe(' M a.md\n M keys.ts\n')
    const output = await sh('git diff; git log -p --text; git grep text HEAD', 'look')
    expect(output).toContain('+open-text')
    expect(output).not.toMatch(/(first|second|same)-text|fatal/)
    expect(await sh('git diff')).toContain('+second-text')
  },
)

test('settings and hooks cannot be changed, and logins in them are hidden', async () => {
  const space = repository()
  space.git('remote', 'add', 'origin', `https://ana:${SECRET}@example.com/shop.git`)
  space.git('config', 'http.extraheader', `Authorization: ${SECRET}`)
  const before = space.read('.git/config')
  const { output, notes } = await openSandbox(space).run(
    'git remote -v; cat .git/config; git config core.fsmonitor x; echo >> .git/config; rm -rf .git/hooks; mkdir x; echo ../x > .git/commondir',
  )
  expect(output).toContain('https://example.com/shop.git')
  expect(output).not.toContain(SECRET)
  expect(notes).toEqual([
    expect.stringContaining('are read-only'),
    expect.stringContaining('.git/commondir was moved aside'),
  ])
  expect(space.read('.git/config')).toBe(before)
  expect(space.git('status', '--porcelain')).toBe('')
})

test('the hooks folder that the settings name is read-only too', async () => {
  const space = repository({ '.husky/_/pre-commit': '' })
  space.git('config', 'core.hooksPath', '.husky/_')
  expect(await openSandbox(space).sh('echo x > .husky/_/pre-commit; mv .husky h')).toMatch(
    /Read-only.*\n.*busy/,
  )
})

test('git init works, and plants nothing', async () => {
  const space = workspace({ 'a.md': '', '.env': DOTENV })
  const { run } = openSandbox(space)
  const { exitCode } =
    await run(`git init -q && git config user.name Ana && git config user.email a@example.com &&
    git add -A && git commit -qm A && git config core.fsmonitor ./x && echo x > .git/hooks/pre-commit`)
  expect(exitCode).toBe(0)
  expect(space.git('ls-files')).toBe('a.md\n')
  expect(space.read('.git/config')).toContain('name = Ana')
  expect(space.read('.git/config')).not.toContain('fsmonitor')
  expect(existsSync(join(space.project, '.git/hooks/pre-commit'))).toBe(false)
  expect((await run('git clone -q . copy && git worktree add -q tree')).notes).toEqual([])
})

test('a submodule is guarded like its parent', async () => {
  const [library, space] = [repository(), repository()]
  space.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.project, 'libs/one')
  space.git('commit', '-qm', 'Add')
  const { sh } = openSandbox(space)
  expect(await sh('git status --porcelain', 'look')).toBe('')
  const output = await sh(
    'git status -s; cd .git/modules/libs/one; echo > hooks/a; echo > config; cd -; echo > libs/one/.git',
  )
  expect(output.match(/Read-only/g)).toHaveLength(3)
  expect(output).not.toContain(' M ')
})

test('a linked worktree commits, and sees nothing of the main one', async () => {
  const space = repository()
  const folder = join(space.root, 'tree')
  space.git('worktree', 'add', '-q', folder)
  const { sh } = openSandbox(space, { folder })
  expect(await sh('git status --porcelain', 'look')).toBe('')
  const output = await sh(
    `echo b > b.md; git add -A; git commit -qm B; ls -A ${space.project}; touch ${space.project}/.git/hooks/a`,
  )
  expect(output).toMatch(/^\.git\n.*Read-only.*\n$/)
  expect(space.git('show', '--name-only', '--format=', 'tree')).toBe('b.md\n')
})

test('a .git file cannot borrow the history of another project', async () => {
  const other = repository()
  const space = workspace({ '.git': `gitdir: ${other.project}/.git\n` })
  expect(await openSandbox(space).sh('git log')).toContain('not a git repository')
})

test('a package of a monorepo sees the rest read-only, with its secrets covered', async () => {
  const space = repository({ 'apps/web/index.js': '', 'apps/api/deploy.key': SECRET })
  const { sh } = openSandbox(space, { folder: join(space.project, 'apps/web') })
  expect(await sh('git status --porcelain', 'look')).toBe('')
  const output = await sh(
    'cat ../../.env.test ../api/*; touch ../../a.md; echo b > b.md; git add -A; git commit -qm B',
  )
  expect(output).toMatch(/API_SECRET=.*\n.*Permission denied\n.*Read-only.*\n$/)
  expect(output).not.toContain(SECRET)
  expect(space.git('show', '--name-only', '--format=')).toBe('apps/web/b.md\n')
})

test("Cofre's own calls start no program that a repository names, with a sandbox or without", async () => {
  const space = repository()
  const bin = join(space.root, 'bin')
  put(join(space.root, 'monitor'), `#!/bin/sh\ntouch ${space.root}/ran\n`, 0o755)
  put(
    join(bin, 'bwrap'),
    '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1\n',
    0o755,
  )
  space.git('config', 'core.fsmonitor', join(space.root, 'monitor'))
  const [confined, bare] = [{}, { PATH: `${bin}:${space.env.PATH}` }].map((env) => space.open(env).cofre.host)
  for (const host of [confined, bare]) {
    expect(String((await runGit(host, space.project, ['ls-files'])).stdout)).toBe('.env.test\na.md\n')
  }
  expect((await runGit(confined, space.project, ['tag', 'a'])).stderr).toContain('Read-only')
  await expect(runGit(bare, space.project, ['status'])).rejects.toThrow('needs the sandbox')
  expect(readdirSync(space.root)).not.toContain('ran')
  space.git('status')
  expect(readdirSync(space.root)).toContain('ran')
})

test.for(['git worktree add -q tree', 'git clone -q . tree'])(
  '%s keeps a tracked dotenv file',
  async (line) => {
    const space = repository()
    const { runWatched, sh } = openSandbox(space)
    expect(await runWatched(line)).toMatchObject({ exitCode: 0, notes: [] })
    expect(await sh('cd tree && git status -s && cat .env.test')).toMatch(/^API_SECRET=\w+\n$/)
    expect(await sh('cat tree/.env.test')).not.toContain(SECRET)
  },
)

test('a new repository is no cover for a dotenv file that git did not check out', async () => {
  const space = repository({ 'web/a.md': '' })
  const { run } = openSandbox(space, { ask: async () => true })
  await run('git clone -q . tree && echo A=1 > tree/.env')
  await run('cd web && git init -q && echo A=1 > .env && git add -f .env && git commit -qm A')
  expect(['tree/.env', 'web/.env'].filter((path) => existsSync(join(space.project, path)))).toEqual([])
})

test('removing a worktree is refused before any of it is deleted', async () => {
  const space = repository()
  const { sh } = openSandbox(space)
  expect(await sh('git worktree add -q /tmp/brief && git worktree remove /tmp/brief')).toBe('')
  space.git('worktree', 'add', '-q', 'tree')
  expect(await sh('git worktree remove tree')).toContain('tree was not removed')
  expect(space.git('-C', 'tree', 'status', '-sb')).toBe('## tree\n')
})

test('the model is told how to stop tracking a covered file', async () => {
  const space = repository()
  const { run } = openSandbox(space)
  expect((await run('git rm --cached .env.test; true')).notes).toEqual([expect.stringContaining('--sparse')])
  expect(await run('git rm --cached --sparse .env.test')).toMatchObject({ exitCode: 0 })
  expect(space.git('ls-files', '-t')).toBe('H a.md\n')
  expect(space.read('.env.test')).toBe(DOTENV)
})

test('sealed source can be compiled again into a folder that git ignores, and no other', async () => {
  const space = repository({ '.gitignore': 'lib/\n', 'src/token.ts': 'one\n', 'lib/keys.js': '' })
  const { sh } = openSandbox(space)
  const build = (to) => `mkdir -p ${to}; for e in js js.map d.ts; do cp src/token.ts ${to}/token.$e; done`
  for (const _ of [1, 2, 3]) expect(await sh(build('lib/auth'))).toBe('')
  await sh(`${build('kept')}; echo x > lib/secret.js`)
  const output = await sh('for f in kept/token.js lib/keys.js lib/secret.js src/token.ts; do echo > $f; done')
  expect(output.match(/Read-only/g)).toHaveLength(4)
})

test('a dotenv file that was moved aside does not come back through a commit', async () => {
  const space = repository()
  const { run } = openSandbox(space, { ask: async () => true })
  await run('echo PORT=1 > .env.new && git add .env.new && git commit -qm New')
  expect((await run('git restore .', 'git')).notes).toEqual([expect.stringContaining('.env.new')])
  expect(existsSync(join(space.project, '.env.new'))).toBe(false)
})

test('a repository that a command emptied needs no tidying', async () => {
  const { run } = openSandbox(repository())
  expect((await run('rm -r .git/HEAD .git/index')).notes).toEqual([])
})

test('a repository made in a subfolder takes in no stand-in', async () => {
  const space = repository({ 'api/a.md': '' })
  space.write('api/.env.local', DOTENV)
  expect(await openSandbox(space).sh('cd api && git init -q && git add -A && git ls-files')).toBe('a.md\n')
})

test('a refusal is explained by the files that it is about, and no others', async () => {
  const { run } = openSandbox(repository({ 'src/keys.ts': '' }))
  const { notes } = await run('ls -A; git mv src app')
  expect(notes).toEqual([expect.stringMatching(/^Sealed: src\/keys.ts\. /)])
})
