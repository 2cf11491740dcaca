import { spawnSync } from 'node:child_process'
import { appendFileSync, cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { setUp } from '../../../test/support/checkpoints.ts'
import { shortLived } from '../../../test/support/short-lived-node.ts'
import { allTextUnder } from '../../../test/support/workspace.ts'

test('a store of the first release is reviewed and undone', async () => {
  const { space, cofre, open, has } = setUp({
    'a.txt': 'agent\n',
    'new.txt': 'new\n',
    'build/release.sh': 'mine\n',
  })
  const released = join(import.meta.dirname, '../../../test/agent/checkpoints-v1')
  cpSync(released, join(cofre.project(space.project).dataDir, 'checkpoints'), { recursive: true })
  const [, { turnId }] = JSON.parse(readFileSync(join(released, 'sessions/s.jsonl'), 'utf8')).records
  const { agent, undo, diff } = open()
  expect((await diff(turnId)).map(({ path }) => path)).toEqual(['a.txt', 'gone.txt', 'new.txt'])
  await agent('2', 'echo broken > build/release.sh')
  expect(await undo([turnId, '2'], 'overwrite')).toMatchObject({ skipped: [] })
  expect(['a.txt', 'gone.txt', 'build/release.sh'].map(space.read)).toEqual(['old\n', 'gone\n', 'mine\n'])
  expect(has('new.txt')).toBe(false)
})

test('the store can be filled ahead of the first command, and mends a copy that a crash cut short', async () => {
  const { space, shell, checkpoints, open } = setUp({ 'a.txt': 'first version\n' })
  await checkpoints.prepare()
  expect(allTextUnder(space.data)).toContain('first version')
  shell(`touch a.txt; for copy in ${space.data}/projects/*/checkpoints/contents/*; do echo cut > $copy; done`)
  const { agent, undo } = open()
  await agent('1', 'rm a.txt')
  await undo(['1'])
  expect(space.read('a.txt')).toBe('first version\n')
})

test('the store survives kill -9 in mid-command and a torn line', async () => {
  const { space, cofre, open } = setUp({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  const script = `
    import { writeFileSync } from 'node:fs'
    import { Cofre } from ${JSON.stringify(join(import.meta.dirname, '../../../test/support/load-core.js'))}
    const { checkpoints } = new Cofre(process.env).project('.')
    await checkpoints.track({ sessionId: 's', turnId: '1' }, ['a.txt'], async () => writeFileSync('a.txt', 'agent'))
    await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', async () => {
      writeFileSync('b.txt', 'agent')
      process.kill(process.pid, 'SIGKILL')
    })`
  const child = spawnSync(process.execPath, [...shortLived(), '--input-type=module', '-e', script], {
    cwd: space.project,
    env: space.env,
  })
  expect(child.signal).toBe('SIGKILL')
  appendFileSync(
    join(cofre.project(space.project).dataDir, 'checkpoints/sessions/s.jsonl'),
    '\n{"version":1,"rec',
  )
  const { undo } = open()
  // Nobody saw the command end, so its change could be the user's.
  expect((await undo(['1'])).conflicts).toEqual(['b.txt'])
  await undo(['1'], 'overwrite')
  expect([space.read('a.txt'), space.read('b.txt')]).toEqual(['a\n', 'b\n'])
})

test('forgetting a session removes what only it needed, and checkpoints go on working', async () => {
  const { space, checkpoints, agent, undo } = setUp({
    'a.txt': 'first version\n',
    'b.txt': 'second file\n',
  })
  await agent('1', 'echo changed > a.txt', 'all', 'other')
  await agent('1', 'echo changed > b.txt')
  await checkpoints.forget('other')
  expect(allTextUnder(space.data)).not.toContain('first version')
  expect(allTextUnder(space.data)).toContain('second file')
  await checkpoints.forget('s')
  expect(allTextUnder(space.data)).not.toMatch(/second file|changed/)
  await agent('2', 'rm a.txt')
  await undo(['2'])
  expect(space.read('a.txt')).toBe('changed\n')
})

test('filling the store can be aborted, and the next command is still undone', async () => {
  const files = Object.fromEntries(Array.from({ length: 3 }, (_, n) => [`src/${n}.txt`, `${n}\n`]))
  const { space, checkpoints, agent, undo } = setUp(files)
  await expect(checkpoints.prepare(AbortSignal.abort())).rejects.toThrow('aborted')
  await agent('1', 'rm src/2.txt')
  await undo(['1'])
  expect(space.read('src/2.txt')).toBe('2\n')
})
