// Secret files that are saved, renamed or made while a command runs.
import { hash } from 'node:crypto'
import { existsSync, readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { requireBackend } from '../../desktop/core/sandbox/process/status.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { canary, commitAll, openInheritable, openSandbox, put, until } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()
const DOTENV = `API_SECRET=${SECRET}\n`
const FIELD = { id: 'NEW_SECRET', label: 'New', type: 'password', required: true }

const untilGo = `echo up; ${until('[ -e go ]')}`
const untilCovered = (path) => until(`[ -e ${path} ] && [ ! -w ${path} ]`)
const answering = (answer) => vi.fn(async (_question) => answer)
const move = (space, from, to) => renameSync(join(space.project, from), join(space.project, to))

/** As an editor saves: a new file takes the old one's name. */
function replace(space, path, text) {
  space.write('draft', text)
  move(space, 'draft', path)
}

async function started(space, command, { access = 'work', ask = answering(false), ...more } = {}) {
  const sandbox = openSandbox(space, { ask })
  const running = await sandbox.start(command, access, more)
  await running.printed('up')
  return { ...sandbox, ...running, ask }
}

describe('a save by Cofre', () => {
  // It keeps sending itself SIGCONT from outside its own code, so a SIGSTOP would not hold it.
  const READER = `perl -MFcntl -e '
    open D, "."; fcntl D, 10, 18; fcntl D, 1026, 0x8000003f; $| = 1; print "up\\n";
    until (-e "go") { open F, ".env" and $seen{join "", <F>}++ } open F, ".env"; print keys %seen, <F>'`

  test('pauses a command that keeps reading .env, which sees the new stand-ins and no value', async () => {
    const space = workspace({ '.env': DOTENV })
    const { project, done, ask } = await started(space, READER)
    const values = [canary(), canary(), canary(), canary()]
    for (const value of values) await project.secrets.saveCard([FIELD], { values: { NEW_SECRET: value } })
    space.write('go', '')
    const { output, ...exit } = await done
    expect(exit).toMatchObject({ exitCode: 0, notes: [] })
    expect(output).toContain('NEW_SECRET=')
    for (const value of [SECRET, ...values]) expect(output).not.toContain(value)
    expect(space.read('.env')).toContain(values.at(-1))
    expect(ask).not.toHaveBeenCalled()
  })

  test('in another process does too, and nobody is asked about its new file', async () => {
    const space = workspace()
    const { done, ask } = await started(space, READER)
    expect((await cofre(space, ['env', 'set', 'API_SECRET'], { input: SECRET })).code).toBe(0)
    space.write('go', '')
    expect(await done).toMatchObject({
      exitCode: 0,
      notes: [],
      output: expect.stringContaining('API_SECRET='),
    })
    expect((await done).output).not.toContain(SECRET)
    expect(ask).not.toHaveBeenCalled()
  })

  test('lets a commit that is under way finish', async () => {
    const space = commitAll(workspace({ '.env': DOTENV, '.gitignore': '.env\n', 'a.md': '' }))
    put(join(space.project, '.git/hooks/pre-commit'), `#!/bin/sh\n${untilGo}\n`, 0o755)
    space.write('a.md', 'b')
    const { project, done } = await started(space, 'git commit -qam Second', { access: 'git' })
    await project.secrets.saveCard([FIELD], { values: { NEW_SECRET: canary() } })
    space.write('go', '')
    expect((await done).exitCode).toBe(0)
    expect(space.git('log', '-1', '--format=%s')).toBe('Second\n')
    expect(existsSync(join(space.project, '.git/index.lock'))).toBe(false)
  })
})

describe("the user's own changes", () => {
  test('a renamed .env stays, is never in view, and raises no question', async () => {
    const space = workspace({ '.env': DOTENV })
    const { done, ask } = await started(space, `echo up; ${until('cat .env.local 2>/dev/null')}`, {
      ask: answering(true),
    })
    move(space, '.env', '.env.local')
    expect(await done).toMatchObject({
      exitCode: 0,
      notes: [],
      output: expect.stringContaining('API_SECRET='),
    })
    expect((await done).output).not.toContain(SECRET)
    expect(space.read('.env.local')).toBe(DOTENV)
    expect(ask).not.toHaveBeenCalled()
  })

  test.for(['.env', 'api/deploy.key', 'src/keys.ts', '.git/config'])(
    'a replaced %s is covered again',
    async (path) => {
      const space = commitAll(workspace({ '.gitignore': '.env\n*.key\n', 'src/keys.ts': '' }))
      if (path !== '.git/config') space.write(path, DOTENV)
      const command = `${untilGo}; ${until(`grep -q "$PWD/${path} " /proc/self/mountinfo`)}; cat ${path}; rm ${path}`
      const { done, ask } = await started(space, command)
      const text = path === '.git/config' ? space.read(path) : `NEW_SECRET=${canary()}\n`
      replace(space, path, text)
      space.write('go', '')
      const { output, ended } = await done
      expect([ended, output]).toEqual([undefined, expect.stringContaining('busy')])
      if (/env|\.key$/.test(path)) expect(output).not.toContain(text)
      expect(space.read(path)).toBe(text)
      expect(ask).not.toHaveBeenCalled()
    },
  )

  test('a command that only reads has a new secret covered with no question', async () => {
    const space = workspace()
    const command = `echo up; ${until('[ -e deploy.key ] && [ ! -r deploy.key ]')}`
    const { done, ask } = await started(space, command, { access: 'look' })
    space.write('deploy.key', SECRET)
    expect((await done).exitCode).toBe(0)
    expect(ask).not.toHaveBeenCalled()
  })

  test('a command that already has the file open is ended', async () => {
    const space = workspace()
    const { done } = await started(space, ': > deploy.key; exec 3< deploy.key; echo up; sleep 600')
    space.write('deploy.key', SECRET)
    expect((await done).ended).toBe('secrets-changed')
  })

  test('a dotenv file that comes with their switch is left alone', async () => {
    const space = commitAll(workspace({ 'a.md': '' }))
    space.git('switch', '-qc', 'other')
    space.write('.env.ci', DOTENV)
    space.git('add', '-A')
    space.git('commit', '-qm', 'Other')
    space.git('switch', '-q', 'main')
    const { done, ask } = await started(space, untilGo, { ask: answering(true) })
    space.git('switch', '-q', 'other')
    space.write('go', '')
    expect(await done).toMatchObject({ exitCode: 0, notes: [] })
    expect(ask).not.toHaveBeenCalled()
  })

  test('a dev server is ended for a dotenv file, and for no key file', async () => {
    const space = workspace({ '.env': DOTENV })
    const command = `echo up; ${untilCovered('test.key')}; echo covered; sleep 600`
    const { done, printed, run } = await started(space, command, { lasting: true, ask: undefined })
    await run(`echo ${SECRET} > test.key`)
    await printed('covered')
    replace(space, '.env', `${DOTENV}PORT=1\n`)
    expect((await done).ended).toBe('secrets-changed')
  })
})

describe('a new file', () => {
  const makeKey = `echo up; echo ${SECRET} > test.key; ${until('[ -e go ]')}; cat test.key`

  test('with no secret in it pauses nothing', async () => {
    const space = workspace()
    const ask = answering(false)
    const command = `echo '{"blue":"#00f"}' > tokens.json; echo 1 > keys.ts`
    const exit = await openSandbox(space, { ask }).runWatched(command, 'rm tokens.json keys.ts')
    expect(exit).toMatchObject({ exitCode: 0, notes: [] })
    expect(ask).not.toHaveBeenCalled()
  })

  test.for([
    [{ allow: true }, false],
    [{ allow: true, always: true }, false],
    [{ allow: false }, false],
    [{ allow: false, madeByCommand: true }, false],
    [{ allow: true, madeByCommand: true }, true],
  ])(
    'with a secret is asked about, and the answer %j lets the command read it: %s',
    async ([answer, readable]) => {
      const space = workspace()
      const command = `touch a; ${untilGo}; sha1sum dep*y`
      const { model, of } = await runAgent(space, [{ tool: 'run_command', args: { command } }], {
        onEvent(event) {
          if (event.type === 'tool_output' && event.text.includes('up')) space.write('deploy.key', SECRET)
          if (event.asksAuthor) space.write('go', '')
        },
        answer: (event) => (event.asksAuthor ? answer : { allow: true }),
      })
      expect(of('approval').at(-1)).toMatchObject({ verdict: 'forced', preview: { kind: 'action' } })
      expect(model.received().includes(hash('sha1', SECRET))).toBe(readable)
      expect(model.results()[0].includes('was hidden from then on')).toBe(!readable)
      expect(space.read('deploy.key')).toBe(SECRET)
    },
  )

  test('that one command made ends no other, and is covered in it', async () => {
    const space = workspace()
    const other = await started(space, `echo up; ${untilCovered('test.key')}; cat test.key; touch go`)
    const maker = await started(space, makeKey, { ask: answering(true) })
    await vi.waitUntil(() => maker.ask.mock.calls.length, { timeout: 30_000 })
    expect(await other.done).toMatchObject({
      exitCode: 0,
      output: expect.stringContaining('Permission denied'),
    })
    expect(await maker.done).toMatchObject({ exitCode: 0, output: `up\n${SECRET}\n` })
  })

  test('that the user replaces during the question is covered whatever the answer', async () => {
    const space = workspace()
    const mine = canary()
    const ask = async () => (replace(space, 'test.key', mine), space.write('go', ''), true)
    expect((await (await started(space, makeKey, { ask })).done).output).toContain('Permission denied')
  })

  test('holds up no save and no Stop while its question waits', async () => {
    const space = workspace()
    const asked = Promise.withResolvers()
    const ask = (_question, signal) =>
      new Promise((resolve) => asked.resolve((signal.onabort = () => resolve())))
    const command = `trap 'cat .env test.key; exit' INT; ${makeKey}`
    const { project, stop, done } = await started(space, command, { ask })
    await asked.promise
    await project.secrets.saveCard([FIELD], { values: { NEW_SECRET: SECRET } })
    await stop()
    expect(await done).toMatchObject({ ended: 'stopped', output: expect.stringContaining('NEW_SECRET=') })
    expect((await done).output).not.toContain(SECRET)
  })

  test.for([true, false])('that is a dotenv file is set aside only if allowed (%s)', async (allow) => {
    const space = workspace()
    const command = 'for n in nv.a nv.b; do echo PORT=1 > .e$n; done'
    const { of } = await runAgent(space, [{ tool: 'run_command', args: { command } }], {
      answer: ({ preview }) => ({ allow: preview.kind === 'command' || allow }),
    })
    expect(of('approval').at(-1).preview.summary).toMatch(/^\.env\.a, \.env\.b .* Set it aside\?$/)
    expect(readdirSync(space.project)).toEqual(allow ? [] : ['.env.a', '.env.b'])
    expect(of('notice').filter(({ message }) => message.includes('.env.a'))).toHaveLength(allow ? 0 : 1)
  })

  test('that a key is saved to during that question stays', async () => {
    const space = workspace()
    const { run, project } = openSandbox(space, {
      ask: async () => Boolean(await project.secrets.saveCard([FIELD], { values: { NEW_SECRET: SECRET } })),
    })
    await run('echo PORT=1 > .env')
    expect(space.read('.env')).toContain(SECRET)
  })
})

describe('where the mount helper does not work', () => {
  async function withoutHelper(space) {
    const sandbox = openSandbox(space)
    ;(await requireBackend(sandbox.cofre.host)).helper = 'sub companion {}'
    return sandbox
  }

  test('the same covers are there, and a removed link is put back', async () => {
    const space = workspace({ '.env': DOTENV, 'api/deploy.key': SECRET, 'values.txt': DOTENV })
    const { run } = await withoutHelper(space)
    await run('ln -s values.txt my.key')
    const { output, notes } = await run('cat .env api/* values.txt; mv api a; rm my.key')
    expect(output).toMatch(/^API_SECRET=.*\n.*denied\n.*denied\n.*busy\n$/)
    expect(output).not.toContain(SECRET)
    expect(notes).toContainEqual(expect.stringContaining('put back'))
  })

  test("no descriptor of Cofre's reaches a command", async () => {
    const { sh } = await withoutHelper(workspace())
    await sh('true')
    openInheritable()
    expect(await sh("find /proc/$$/fd/ -type l ! -lname /dev/null -printf '%f\\n'; true")).toBe('1\n2\n')
  })

  test.for(['a save', '.env', 'deploy.key'])('%s ends the command, and the file stays', async (change) => {
    const space = workspace({ '.env': DOTENV })
    const { start, project } = await withoutHelper(space)
    const running = await start('echo up; sleep 600')
    await running.printed('up')
    const secret = canary()
    if (change === 'a save') await project.secrets.saveCard([FIELD], { values: { NEW_SECRET: secret } })
    else replace(space, change, `NEW_SECRET=${secret}\n`)
    expect((await running.done).ended).toBe('secrets-changed')
    expect(space.read(change === 'a save' ? '.env' : change)).toContain(secret)
  })
})
