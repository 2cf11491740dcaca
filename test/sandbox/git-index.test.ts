import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { canary, commitAll, openSandbox, put, until } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const DOTENV = `API_SECRET=${canary()}\n`
const repository = (more = {}) => commitAll(workspace({ 'a.md': 'a\n', '.env.test': DOTENV, ...more }))
const marked = (space) => space.git('ls-files', '-t').match(/^S .*/gm) ?? []
const hook = (space, name, text) =>
  put(join(space.project, '.git/hooks', name), `#!/bin/sh\n${text}\n`, 0o755)
const WAIT = `echo waiting; ${until('[ -e .git/go ]')}`

test("the user's index is never marked, and their commit leaves nothing out", async () => {
  const space = repository({ 'design-tokens.json': '{}\n' })
  const index = () => readFileSync(join(space.project, '.git/index'))
  const before = index()
  const commands = await Promise.all([1, 2].map(() => openSandbox(space).start(`git status -s; ${WAIT}`)))
  for (const running of commands) await running.printed('waiting')
  expect(index()).toEqual(before)
  space.write('design-tokens.json', '{ "red": 1 }\n')
  space.write('.env.test', `API_SECRET=${canary()}\n`)
  space.git('commit', '-qam', 'Mine')
  expect(space.git('show', '--name-only', '--format=')).toBe('.env.test\ndesign-tokens.json\n')
  space.write('.git/go', '')
  for (const running of commands) expect((await running.done).output).toBe('waiting\n')
  expect(marked(space)).toEqual([])
})

test("a day's git leaves a clean index, with the user's own marks", async () => {
  const space = repository({ '.env.mine': DOTENV, 'keys.ts': 'one\n', 'src/b.md': 'b\n' })
  space.git('update-index', '--skip-worktree', '.env.mine')
  const output = await openSandbox(space).sh(`set -e
    git switch -qc topic; echo 2 >> a.md; git stash -q; git stash pop -q > /dev/null; git commit -qam Two
    git switch -q main; (cd src; echo 3 >> b.md; git add -A; git commit -qm Three)
    git -C src rebase -q main topic; git switch -q main; git merge -q topic; git reset -q --hard HEAD~
    echo c > c.md; git add c.md; git status -s`)
  expect(output).toBe('A  c.md\n')
  expect(marked(space)).toEqual(['S .env.mine'])
  // Plumbing trusts the recorded times, so it shows any that were lost.
  expect(space.git('diff-files', '--name-only')).toBe('')
  expect(space.git('status', '-s')).toBe('A  c.md\n')
  expect(space.read('.env.test')).toBe(DOTENV)
})

test("what the user stages during the agent's commit stays staged", async () => {
  const space = repository({ 'gone.md': '' })
  hook(space, 'pre-commit', WAIT)
  const running = await openSandbox(space).start('echo 2 >> a.md; rm gone.md; git commit -qam Two')
  await running.printed('waiting')
  space.write('é "mine".md', 'b\n')
  space.git('add', 'é "mine".md')
  space.write('.git/go', '')
  expect(await running.done).toMatchObject({ exitCode: 0 })
  expect(space.git('show', '--name-only', '--format=')).toBe('a.md\ngone.md\n')
  expect(space.git('status', '-sz')).toBe('A  é "mine".md\0')
})

test('a commit that is stopped in a hook leaves no lock, and an index that matches it', async () => {
  const space = repository()
  hook(space, 'post-commit', WAIT)
  const running = await openSandbox(space).start('echo 2 >> a.md; git commit -qam Two')
  await running.printed('waiting')
  await running.stop()
  expect(existsSync(join(space.project, '.git/index.lock'))).toBe(false)
  expect(space.git('log', '-1', '--format=%s') + space.git('status', '-s')).toBe('Two\n')
})

test("another program's lock stays, and stops a commit as it would outside", async () => {
  const space = repository()
  space.write('.git/index.lock', 'theirs')
  const { run, sh } = openSandbox(space)
  expect(await sh('echo 2 >> a.md; git status -s')).toBe(' M a.md\n')
  expect(await run('git commit -qam Two')).toMatchObject({
    exitCode: 128,
    output: expect.stringContaining('.git/index.lock'),
  })
  expect(space.read('.git/index.lock')).toBe('theirs')
  rmSync(join(space.project, '.git/index.lock'))
  expect(space.git('log', '--format=%s')).toBe('Start\n')
})

test('a repository that a hook or a rebase step works in keeps its own index and settings', async () => {
  const space = repository()
  const elsewhere =
    'unset GIT_DIR; cd $(mktemp -d); git init -q; git config user.name X; touch x; git add x; git ls-files'
  hook(space, 'post-checkout', `[ -e .git/once ] && exit; touch .git/once; ${elsewhere}`)
  const line = `git switch -qc topic; echo 2 >> a.md; git commit -qam Two; git rebase -q main --exec '${elsewhere}'`
  expect(await openSandbox(space).sh(line)).toMatch(/^x\n[^\n]*Executing.*\nx\n$/)
  expect(space.git('ls-files')).toBe('.env.test\na.md\n')
  expect(space.read('.git/config')).not.toContain('X')
})

test.for(['-a', 'a.md'])(
  'a hook that stages its fixes as lint-staged does leaves no lock (%s)',
  async (what) => {
    const space = repository()
    const lock = '$(git rev-parse --path-format=absolute --git-path index.lock)'
    hook(space, 'pre-commit', `echo fixed > a.md; git add a.md; GIT_INDEX_FILE=${lock} git add a.md`)
    expect(await openSandbox(space).sh(`echo 2 > a.md; git commit -qm Two ${what}`)).toBe('')
    expect(existsSync(join(space.project, '.git/index.lock'))).toBe(false)
    expect(space.git('show', 'HEAD:a.md') + space.git('status', '-s')).toBe('fixed\n')
  },
)

test('a dev server sees no phantom change, and cannot stage', async () => {
  const space = repository()
  const line = 'env -i PATH="$PATH" git status -s; git rm -q --cached a.md 2> /dev/null; echo $?'
  expect(await openSandbox(space).sh(line, 'work', { lasting: true })).toBe('128\n')
})

test('a stand-in that a program stages without the shim is refused or reported', async () => {
  const { run } = openSandbox(repository())
  expect((await run('$(git --exec-path)/git add -A')).output).toContain('.env.test is sealed')
  // As a program with its own git library would.
  const { notes } = await run('GIT_CONFIG_GLOBAL=/dev/null $(git --exec-path)/git add -A')
  expect(notes).toEqual([expect.stringContaining('The stand-in of .env.test')])
})

test('a file that is covered while a command runs does not get into its commit', async () => {
  const space = repository({ '.gitignore': '.env\n', 'a b/c.md': '' })
  space.write('.env', DOTENV)
  const covered = until('grep -q env.local /proc/self/mountinfo')
  const { start, sh } = openSandbox(space)
  const running = await start(`echo waiting; ${covered}; git add -A`)
  await running.printed('waiting')
  renameSync(join(space.project, '.env'), join(space.project, 'a b/.env.local'))
  expect((await running.done).output).toContain('a b/.env.local was covered after this command began')
  expect(await sh('git add -A; git status -s')).toBe('')
})

test('a line that only speaks of a stash is run', async () => {
  const space = repository({ 'keys.ts': 'one\n' })
  space.write('keys.ts', 'two\n')
  expect(await openSandbox(space).sh('echo "run git stash first" >> a.md')).toBe('')
})

test('Git LFS works, in a command that only reads too', async () => {
  const space = repository()
  space.git('lfs', 'install')
  space.git('lfs', 'track', '*.bin')
  space.write('one.bin', 'one')
  space.git('add', '-A')
  space.git('commit', '-qm', 'Large')
  space.write('one.bin', 'two')
  const { run, sh } = openSandbox(space)
  expect(await run('git status -s', 'look')).toMatchObject({ exitCode: 0, output: ' M one.bin\n' })
  expect(await sh('git switch -qc topic && git commit -qam Two && git switch -q main && cat one.bin')).toBe(
    'one',
  )
  expect(space.git('show', 'topic:one.bin')).toMatch(/^version https:\/\/git-lfs/)
  space.git('switch', '-q', 'topic')
  expect(space.read('one.bin')).toBe('two')
})

test("the user's other worktrees survive prune and gc", async () => {
  const space = repository()
  const live = join(space.home, 'code/live')
  space.git('worktree', 'add', '-q', live)
  const line = `git worktree prune; git -c gc.worktreePruneExpire=now gc -q; ls -A ${live}`
  expect(await openSandbox(space).sh(line)).toBe('.git\n')
  expect(space.git('worktree', 'list').match(/\[\w+\]/g)).toEqual(['[main]', '[live]'])
  expect(space.git('-C', live, 'status', '-sb')).toBe('## live\n')
})

test.for(['beside the home folder', 'in the home folder'])(
  'a worktree outside a project %s is refused',
  async (where) => {
    const space = repository()
    const env = where.startsWith('in') ? { HOME: space.root } : {}
    const { exitCode, output } = await openSandbox(space, { env }).run('git worktree add -b x ../x')
    expect([exitCode, output]).toEqual([128, expect.stringContaining('../x is outside the project')])
    expect(space.git('branch')).toBe('* main\n')
  },
)
