import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MovedAside } from '../../desktop/core/files/moved-aside.ts'
import { runAgent } from '../support/cli.ts'
import { canary, commitAll, openSandbox, until } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()

function withRemote() {
  const space = commitAll(workspace({ 'a.md': 'a\n' }))
  space.git('remote', 'add', 'origin', `https://ana:${SECRET}@example.com/shop.git`)
  for (const branch of ['main', 'topic']) space.git('update-ref', `refs/remotes/origin/${branch}`, 'HEAD')
  return space
}

/** A sandbox whose questions are recorded, and all get one answer. */
function answering(space, answer) {
  const asked = []
  const ask = async ({ question, detail }) => (asked.push([question.en, detail].join('\n').trim()), answer)
  return { ...openSandbox(space, { ask }), asked }
}

const upstreams = (space) => space.git('branch', '--format=%(HEAD)%(refname:short) %(upstream:short)')

test('upstreams and names are saved with no question, and the login stays', async () => {
  const space = withRemote()
  const { run, asked } = answering(space, false)
  const first =
    await run(`set -e; git branch -qu origin/main; git switch -q topic; git checkout -qb old origin/main
    git config user.name "Bia L"; git commit -q --allow-empty -m One; git rev-parse --abbrev-ref @{u}`)
  expect(first).toMatchObject({ exitCode: 0, output: 'origin/main\n', notes: [] })
  expect(space.git('log', '-1', '--format=%an')).toBe('Bia L\n')
  expect(await run('git branch -m new && git branch -qd topic', 'git')).toMatchObject({
    exitCode: 0,
    output: '',
  })
  expect(upstreams(space)).toBe(' main origin/main\n*new origin/main\n')
  expect(space.read('.git/config')).toMatch(/name = Bia L/)
  expect(space.read('.git/config')).not.toMatch(/"old"|"topic"/)
  expect(space.git('remote', 'get-url', 'origin')).toContain(SECRET)
  expect(asked).toEqual([])
})

test('what the user sets while a command runs is kept, and the command goes on', async () => {
  const space = withRemote()
  const line = `echo waiting; ${until('[ -e go ]')}; git branch -qu origin/main`
  const running = await openSandbox(space).start(line)
  await running.printed('waiting')
  space.git('config', 'alias.st', 'status')
  space.write('go', '')
  expect(await running.done).toMatchObject({ exitCode: 0 })
  expect(space.git('config', 'alias.st') + upstreams(space)).toBe('status\n*main origin/main\n')
})

test.for([true, false])("husky's hook path is put to the user, who says %s", async (answer) => {
  const space = withRemote()
  const { run, asked } = answering(space, answer)
  const { notes } = await run(
    `node -e 'child_process.execFileSync("git", ["config", "core.hooksPath", ".husky/_"])'`,
  )
  expect(asked).toEqual(['husky wants git hooks to run from .husky/_. Save that?'])
  expect(space.read('.git/config').includes('.husky/_')).toBe(answer)
  expect(notes).toEqual(answer ? [] : [expect.stringContaining('did not allow')])
})

test("husky's next install stops before it writes to its read-only folder", async () => {
  const space = withRemote()
  space.write('.husky/_/h', '')
  space.git('config', 'core.hooksPath', '.husky/_')
  const { output } = await openSandbox(space).run('git config core.hooksPath .husky/_ && echo > .husky/_/h')
  expect(output).toMatch(/^Cofre: .*already set up.*\n$/)
})

test('settings that start a program or redirect a push fail, whatever the user would allow', async () => {
  const space = withRemote()
  const before = space.read('.git/config')
  const { run, asked } = answering(space, true)
  const lines = [
    'config core.fsmonitor ./x',
    'config core.hooksPath /tmp/x',
    'config include.path ../x',
    'config branch.main.remote ./x',
    'config branch.main.pushRemote origin',
    'config remote.origin.pushurl ./x',
    'config commit.gpgsign false',
    'remote add other ./x',
    'remote remove origin',
  ]
  const { output } = await run(lines.map((line) => `git ${line} && echo saved`).join('\n'))
  expect(output.match(/^fatal: Cofre: /gm)).toHaveLength(lines.length)
  expect(output).not.toMatch(/^saved/m)
  // The shim's own way in.
  const planted = '[core]\\nfsmonitor=./x\\n[branch "a.merge=b"]\\nremote=./x\\n'
  const { notes } = await run(`printf '${planted}' | tee -a /run/cofre/git/* &> /dev/null`)
  expect(notes).toEqual([
    expect.stringContaining('core.fsmonitor'),
    expect.stringContaining('branch.a.merge=b.remote'),
  ])
  expect([space.read('.git/config'), asked]).toEqual([before, []])
  expect(space.git('branch', '-r')).toContain('origin/topic')
})

test("a submodule's address is put to the user", async () => {
  const url = 'https://example.com/lib.git'
  const space = commitAll(workspace({ '.gitmodules': `[submodule "lib"]\npath = lib\nurl = ${url}\n` }))
  space.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`)
  const { run, asked } = answering(space, true)
  expect(await run('git submodule -q init')).toMatchObject({ exitCode: 0, notes: [] })
  expect(asked).toEqual([expect.stringContaining(`submodule lib from ${url}`)])
  expect(space.git('config', 'submodule.lib.url')).toBe(`${url}\n`)
})

test.for(['../home/.gitconfig', '.git/config'])(
  'with signing on in %s, no commit is made unsigned',
  async (file) => {
    const space = withRemote()
    appendFileSync(join(space.project, file), '[commit]\ngpgsign = true\n')
    const { run, sh } = openSandbox(space)
    const { exitCode, output } = await run('git commit --allow-empty -m Two')
    expect([exitCode, output]).toEqual([128, expect.stringContaining('the sandbox has no key')])
    expect(space.git('log', '--format=%s')).toBe('Start\n')
    expect(await sh('cd $(mktemp -d); git init -q; git commit -q --allow-empty -m Scratch')).toBe('')
  },
)

test.for([
  [{ allow: true }, false],
  [{ allow: false }, false],
  [{ allow: true, keep: true }, true],
])(
  'hooks and settings in a new repository stay only at the explicit answer (%j)',
  async ([answer, stays]) => {
    const space = workspace()
    const command =
      'git init -q made && cd made && git remote add origin ./x && git config core.pager ./x && echo x > .git/hooks/pre-commit'
    const { of } = await runAgent(space, [{ tool: 'run_command', args: { command } }], {
      answer: (event) => (event.offersKeep ? answer : { allow: true }),
    })
    const state = () => [
      existsSync(join(space.project, 'made/.git/hooks/pre-commit')),
      space.read('made/.git/config').includes('pager'),
    ]
    expect(of('approval').at(-1).preview.detail).toBe('made/.git/config\nmade/.git/hooks/pre-commit')
    expect(state()).toEqual([stays, stays])
    expect(space.read('made/.git/config')).toContain('origin')
    const { cofre, project } = space.open()
    const movedAside = new MovedAside(cofre.host, project.place)
    for (const { id } of movedAside.list()) movedAside.restore(id)
    expect(state()).toEqual([true, true])
  },
)

test('a folder that was prepared earlier cannot become the repository, with its remote', async () => {
  const space = workspace()
  const { run } = answering(space, false)
  await run('git init -q --bare prepared; cd prepared; git remote add origin ./x; git config core.pager ./x')
  await space.aged('prepared/config')
  await run('mv prepared .git')
  expect(space.read('.git/config')).not.toMatch(/origin|pager/)
})
