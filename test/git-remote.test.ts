import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { RuleBook } from '../desktop/core/permissions/rules/rule-book.ts'
import { canary, commitAll, put } from './support/sandbox.ts'
import { openSession } from './support/session.ts'
import { workspace } from './support/workspace.ts'

const PASSWORD = canary()
const PUSH = { tool: 'git_remote', args: { action: 'push' } }
const FETCH = { tool: 'git_remote', args: { action: 'fetch' } }

/** A project with one commit more than its remote, a bare repository beside it. */
function clone() {
  const space = commitAll(workspace({ 'a.md': 'a\n' }))
  const bare = join(space.root, 'shop.git')
  space.git('clone', '-q', '--bare', '.', bare)
  space.git('remote', 'add', 'origin', bare)
  space.git('fetch', '-q')
  const commit = (subject) => space.git('commit', '-q', '--allow-empty', '-m', subject)
  commit('Add the cart')
  const ran = join(space.root, 'ran')
  return {
    ...space,
    bare,
    commit,
    pushed: (branch = 'main') => space.git('-C', bare, 'log', '--format=%s', branch).trim().split('\n'),
    /** A program that leaves a trace outside the project. */
    plant: (path) => put(join(space.project, path), `#!/bin/sh\necho ${path} >> ${ran}\n`, 0o755),
    ran: () => (existsSync(ran) ? space.read('../ran') : ''),
    /** Someone else's commit on the remote. */
    advance() {
      const id = space.git('-C', bare, 'commit-tree', '-p', 'main', '-m', 'Theirs', 'main^{tree}').trim()
      space.git('-C', bare, 'update-ref', 'refs/heads/main', id)
    },
  }
}

async function play(space, steps, { env = {}, decide = (_event) => true, before = (_session) => {} } = {}) {
  const opened = await openSession(steps, { space, env })
  opened.answerWith((event) => ({ allow: decide(event) }))
  await before(opened)
  await opened.say()
  return {
    results: opened.of('tool_result'),
    prompts: opened.of('approval'),
    received: opened.model.received(),
  }
}

/** Git's own HTTP server on loopback, behind a password. */
async function serve(space) {
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`ana:${PASSWORD}`)}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end()
    }
    const [PATH_INFO, QUERY_STRING = ''] = request.url.split('?')
    const cgi = {
      PATH_INFO,
      QUERY_STRING,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    }
    const env = {
      ...space.env,
      ...cgi,
      GIT_PROJECT_ROOT: space.root,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'ana',
    }
    const backend = spawn('git', ['http-backend'], { env })
    request.pipe(backend.stdin.on('error', () => {}))
    const output = await buffer(backend.stdout)
    const end = output.indexOf('\r\n\r\n')
    response.writeHead(200, { 'content-type': /Content-Type: (.*)/.exec(output.subarray(0, end))[1] })
    response.end(output.subarray(end + 4))
  })
  onTestFinished(() => server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `127.0.0.1:${server.address().port}`
}

test('a push always asks, names what it sends, and sends just that', async () => {
  const space = clone()
  const { prompts, results } = await play(space, [PUSH], {
    before: ({ session }) => session.setMode({ approveAll: true }),
    decide: () => (space.commit('Made while the prompt waited'), true),
  })
  const preview = {
    summary: { en: 'Push main to origin (1 commit)' },
    detail: expect.stringMatching(/shop.git\n\w+ Add the cart$/),
  }
  expect(prompts).toMatchObject([{ verdict: 'forced', preview }])
  expect(results).toMatchObject([{ status: 'ok' }])
  expect(space.pushed()).toEqual(['Add the cart', 'Start'])
  expect(space.git('log', '-1', '--format=%s', 'origin/main')).toBe('Add the cart\n')
})

test('nothing is sent when the user declines, has blocked pushes, or is planning', async () => {
  const space = clone()
  const block = ({ cofre }) => new RuleBook(cofre.host).add('git push origin main', 'block')
  const plan = ({ session }) => session.setMode({ plan: true })
  expect((await play(space, [PUSH], { decide: () => false })).results).toMatchObject([{ status: 'declined' }])
  for (const before of [plan, block]) {
    expect(await play(space, [PUSH], { before })).toMatchObject({
      prompts: [],
      results: [{ status: 'refused' }],
    })
  }
  expect(space.pushed()).toEqual(['Start'])
})

test('a remote that moved on is not overwritten, takes a new branch, and can be fetched', async () => {
  const space = clone()
  space.advance()
  space.git('branch', 'topic')
  space.git('-C', space.bare, 'tag', 'v1', 'main')
  const topic = { tool: 'git_remote', args: { action: 'push', remote: 'origin', branch: 'topic' } }
  const { results, prompts } = await play(space, [PUSH, topic, FETCH])
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining('rejected'),
    expect.stringContaining('with 1 new commit.'),
    expect.stringMatching(/origin\/main \w+\nv1 \w+$/),
  ])
  expect(prompts.map(({ verdict }) => verdict)).toEqual(['forced', 'forced', 'ask'])
  expect(space.pushed()).toEqual(['Theirs', 'Start'])
  expect(space.git('log', '--format=%s', 'origin/main')).toBe('Theirs\nStart\n')
})

test("HTTP uses the user's credential helper, chosen by the project's folder, and tells no password", async () => {
  const space = clone()
  const host = await serve(space)
  space.git('remote', 'set-url', 'origin', 'shop:shop.git')
  space.git('config', '--global', `url.http://${host}/.insteadOf`, 'shop:')
  const [withoutLogin] = (await play(space, [PUSH])).results
  expect(withoutLogin).toMatchObject({
    status: 'error',
    text: expect.stringContaining('could not read Username'),
  })
  space.git('config', '--global', `includeIf.gitdir:${space.project}/.path`, '~/work.inc')
  put(join(space.home, 'work.inc'), '[credential]\nhelper = store\n')
  put(join(space.home, '.git-credentials'), `http://ana:${PASSWORD}@${host}\n`)
  const { results, received } = await play(space, [PUSH, FETCH])
  expect(results).toMatchObject([{ status: 'ok' }, { status: 'ok' }])
  expect(space.pushed()).toEqual(['Add the cart', 'Start'])
  space.git('remote', 'set-url', 'origin', `http://ana:${PASSWORD}x@${host}/shop.git`)
  const wrong = await play(space, [FETCH])
  expect(wrong.results).toMatchObject([{ text: expect.stringContaining('Authentication failed') }])
  expect(received + JSON.stringify(wrong)).not.toContain(PASSWORD)
})

test("SSH gets the user's agent, and nothing that the agent wrote runs or redirects", async () => {
  const space = clone()
  const bin = join(space.home, 'bin')
  const ssh =
    'case $1 in -G) exit 1;; esac; for last; do :; done; [ "$SSH_AUTH_SOCK" = agent ] && exec sh -c "$last"'
  put(join(bin, 'ssh'), `#!/bin/bash\n${ssh}\n`, 0o755)
  space.git('remote', 'set-url', 'origin', `git@example.invalid:${space.bare}`)
  const hooks = ['pre-push', 'reference-transaction', 'pre-auto-gc'].flatMap((name) => [
    `.git/hooks/${name}`,
    `.husky/${name}`,
  ])
  for (const path of [...hooks, 'tools/ssh', 'tools/git', 'tools/git-upload-pack', 'x']) space.plant(path)
  space.write('.gitmodules', '[submodule "a"]\npath = a\nurl = ext::./x\nupdate = !./x\n')
  space.write('.gitattributes', '* filter=x diff=x\n')
  space.write('.git/remotes/origin', 'URL: ext::./x\n')
  space.write(
    'shared.inc',
    '[core]\nhooksPath = .husky\nfsmonitor = ./x\n[push]\nrecurseSubmodules = on-demand\n',
  )
  space.advance()
  appendFileSync(join(space.project, '.git/config'), '[include]\npath = ../shared.inc\n')
  const env = {
    PATH: `${space.project}/tools:${bin}:${space.env.PATH}`,
    SSH_AUTH_SOCK: 'agent',
    BASH_ENV: `${space.project}/x`,
  }
  space.write('.git/refs/heads/topic', space.read('.git/refs/heads/main'))
  const { results } = await play(
    space,
    [FETCH, { tool: 'git_remote', args: { action: 'push', branch: 'topic' } }],
    { env },
  )
  expect(results).toMatchObject([{ status: 'ok' }, { status: 'ok' }])
  expect(space.ran()).toBe('')
  expect(space.pushed('topic')).toEqual(['Add the cart', 'Start'])
  execFileSync('git', ['status'], { cwd: space.project, env: space.env, stdio: 'ignore' })
  expect(space.ran()).not.toBe('')
})

const UNSAFE = {
  'an included file that sets an address'(space) {
    space.git('config', 'include.path', '../shared.inc')
    space.write('shared.inc', `[remote "origin"]\npushurl = ${space.root}/other.git\n`)
  },
  'an included file that links to another project'(space) {
    space.git('config', 'include.path', '../shared.inc')
    put(join(space.root, 'other.inc'), `[remote "origin"]\npushurl = ${space.root}/other.git\n`)
    symlinkSync('../other.inc', join(space.project, 'shared.inc'))
  },
  'an ssh command in the project': (space) => space.git('config', 'core.sshCommand', `${space.project}/x -v`),
  'a remote in the project': (space) => space.git('remote', 'set-url', 'origin', './inner.git'),
  'a remote behind a link in the project'(space) {
    symlinkSync(space.bare, join(space.project, 'link'))
    space.git('remote', 'set-url', 'origin', 'link')
  },
}

test.for(Object.keys(UNSAFE))('%s is refused before any prompt', async (name) => {
  const space = clone()
  UNSAFE[name](space)
  expect(await play(space, [PUSH])).toMatchObject({
    prompts: [],
    results: [{ status: 'error', text: expect.stringContaining('the agent can write') }],
  })
})

test('an address, an option, a refspec or a remote that a command added is no remote or branch', async () => {
  const space = clone()
  const add = {
    tool: 'run_command',
    args: { command: `git remote add new ${space.bare}; echo 'URL: ${space.bare}' > .git/branches/new` },
  }
  const given = [
    { remote: 'new' },
    { remote: space.bare },
    { remote: '--repo=x' },
    { branch: '+main' },
    { branch: 'main:x' },
    { branch: 'main~1' },
    { branch: 'none' },
  ]
  const { results } = await play(space, [
    add,
    ...given.map((args) => ({ ...PUSH, args: { ...PUSH.args, ...args } })),
  ])
  expect(results.slice(1).map(({ text }) => text)).toEqual([
    ...Array(2).fill(expect.stringContaining('has set up: origin.')),
    ...Array(3).fill(expect.stringContaining('a plain name')),
    'main~1 is not the name of a branch.',
    'There is no local branch called none.',
  ])
})

test('commits that a forged tracking branch left out are asked about again', async () => {
  const space = clone()
  space.git('update-ref', 'refs/remotes/origin/main', 'HEAD')
  space.commit('Fix a typo')
  const { prompts } = await play(space, [PUSH], { decide: ({ preview }) => !preview.detail.includes('cart') })
  expect(prompts.map(({ preview }) => preview.summary.en)).toEqual([
    expect.stringContaining('1 commit'),
    expect.stringContaining('2 commits'),
  ])
  expect(space.pushed()).toEqual(['Start'])
})

test("alternates cannot put another repository's file in a push", async () => {
  const [space, other] = [clone(), commitAll(workspace({ 'private.txt': canary() }))]
  space.write('.git/objects/info/alternates', `${other.project}/.git/objects\n`)
  space.git(
    'update-index',
    '--add',
    '--cacheinfo',
    `100644,${other.git('rev-parse', 'HEAD:private.txt').trim()},x`,
  )
  space.commit('Borrow')
  expect((await play(space, [PUSH])).results).toMatchObject([
    { status: 'error', text: expect.stringContaining('missing blob') },
  ])
  expect(space.pushed()).toEqual(['Start'])
})

test('Git LFS files go with a push, and a link in their place does not', async () => {
  const space = clone()
  space.git('lfs', 'install')
  space.git('lfs', 'track', '*.bin')
  const add = (text) => {
    space.write('large.bin', text)
    space.git('add', '-A')
    space.commit(text)
    return /sha256:(..)(..)(\w+)/.exec(space.git('show', 'HEAD:large.bin')).slice(1)
  }
  const [a, b, rest] = add('one')
  expect((await play(space, [PUSH])).results).toMatchObject([{ status: 'ok' }])
  expect(readdirSync(join(space.bare, 'lfs/objects', a, b))).toEqual([a + b + rest])
  const [c, d, more] = add('two')
  const object = join(space.project, '.git/lfs/objects', c, d, c + d + more)
  rmSync(object)
  put(join(space.home, 'private'), 'key')
  symlinkSync(join(space.home, 'private'), object)
  expect((await play(space, [PUSH])).results).toMatchObject([{ text: expect.stringContaining('damaged') }])
  expect(space.pushed()[0]).toBe('one')
})
