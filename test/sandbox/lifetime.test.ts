import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { BIN, runAgent } from '../support/cli.ts'
import { startModel } from '../support/model-server.ts'
import { canary, commitAll, openSandbox, processesWith, put, until } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()
const DOTENV = `API_SECRET=${SECRET}\n`
const command = (text, more = {}) => ({ tool: 'run_command', args: { command: text, ...more } })

/** A process that ignores interrupts and has left its group. */
const stubborn = (word) => `setsid sh -c 'trap "" INT TERM; echo up; while :; do sleep 1; done' ${word} &`

test.for(['timeout', 'stopped', undefined])('no process outlives a command (%s)', async (ended) => {
  const word = canary()
  const space = workspace()
  const running = await openSandbox(space).start(`${stubborn(word)} ${until('[ -e go ]')}`, 'work', {
    timeoutMs: ended === 'timeout' ? 1500 : 600_000,
  })
  await running.printed('up')
  if (ended === 'stopped') {
    const interruptedAt = Date.now()
    await running.stop()
    // A process has four seconds to clean up before it is killed.
    expect(Date.now() - interruptedAt).toBeGreaterThanOrEqual(4000)
  }
  if (!ended) space.write('go', '')
  expect((await running.done).ended).toBe(ended)
  expect(processesWith(word)).toEqual([])
})

test('a command stopped as it starts ends too', async () => {
  const running = await openSandbox(workspace()).start('sleep 600')
  await running.stop()
  expect((await running.done).ended).toBe('stopped')
})

test('Ctrl+C in mid-commit leaves no lock, and a hook has time to put back what it took', async () => {
  const space = commitAll(workspace({ '.env': DOTENV, '.gitignore': '.env\n', 'a.md': '' }))
  // As lint-staged does. Git dies of the interrupt at once, long before the hook is done.
  const gitIsGone = `! grep -q "^PPid:.$PPID$" /proc/$$/status`
  const hook = `trap '${until(gitIsGone)}; touch orphaned; ${until('[ -e go ]')}
    cat .env > seen; mv .git/held a.md; exit 1' INT
    mv a.md .git/held; echo up; while :; do sleep 0.05; done`
  put(join(space.project, '.git/hooks/pre-commit'), `#!/bin/sh\n${hook}\n`, 0o755)
  space.write('a.md', 'my line\n')
  await runAgent(space, [command('git commit -qam B')], {
    async onEvent(event, child) {
      if (event.type !== 'tool_output' || child.killed) return
      child.kill('SIGINT')
      await expect.poll(() => existsSync(join(space.project, 'orphaned'))).toBe(true)
      space.write('go', '')
    },
  })
  expect(space.read('a.md')).toBe('my line\n')
  expect(space.read('seen')).toMatch(/^API_SECRET=/)
  expect(space.read('seen')).not.toContain(SECRET)
  expect(existsSync(join(space.project, '.git/index.lock'))).toBe(false)
})

test('killing Cofre in mid-commit leaves no process, no mark and no lock', async () => {
  const word = canary()
  const space = commitAll(workspace({ '.env.test': DOTENV, 'a.md': '' }))
  put(join(space.project, '.git/hooks/pre-commit'), `#!/bin/sh\n${stubborn(word)} sleep 600\n`, 0o755)
  const tags = []
  await runAgent(space, [command('echo b > a.md && git commit -qam B')], {
    onEvent(event, child) {
      if (event.type !== 'tool_output') return
      tags.push(space.git('ls-files', '-t'), existsSync(join(space.project, '.git/index.lock')))
      child.kill('SIGKILL')
    },
  })
  expect(tags).toEqual(['H .env.test\nH a.md\n', false])
  expect(space.git('ls-files', '-t')).toBe('H .env.test\nH a.md\n')
  await expect.poll(() => [...processesWith(word), ...processesWith(space.root)]).toEqual([])
  expect(space.git('status', '--porcelain')).toBe(' M a.md\n')
  expect(space.read('.env.test')).toBe(DOTENV)
})

test('long output keeps its head and tail, and a time limit is reported', async () => {
  const { model, of } = await runAgent(workspace({ '.env': DOTENV }), [
    command('echo first; yes', { timeoutSeconds: 1 }),
  ])
  const [result] = model.results()
  expect(result).toMatch(/^first\ny\n[^]*characters left out[^]*The command was stopped/)
  expect(result.length).toBeLessThan(30_000)
  expect(of('evidence')).toContainEqual(expect.objectContaining({ kind: 'hidden', names: ['.env'] }))
})

test('a file that Cofre was started with open does not reach a command', async () => {
  const space = workspace()
  const path = join(space.home, 'private.txt')
  put(path, SECRET)
  const model = await startModel([command('cat <&9; cat <&40; echo changed >&40; echo tried')])
  onTestFinished(model.close)
  const file = openSync(path, 'a+')
  const stdio = Array.from({ length: 41 }, (_, fd) => (fd === 9 || fd === 40 ? file : 'ignore'))
  const options = { cwd: space.project, env: { ...space.env, ...model.env }, stdio }
  await once(spawn(process.execPath, [BIN, 'run', '--json', '--approve-all', 'Go'], options), 'exit')
  closeSync(file)
  expect(model.results()).toEqual([expect.stringMatching(/tried$/)])
  expect(model.received()).not.toContain(SECRET)
  expect(readFileSync(path, 'utf8')).toBe(SECRET)
})
