import { expect, test } from 'vitest'
import { NOTHING, setUp } from '../../../test/support/checkpoints.ts'

test("the user's edits between tool calls are not part of the turn", async () => {
  const { space, agent, undo } = setUp({ 'a.txt': 'a\n', 'mine.txt': 'old\n' })
  await agent('1', 'mkdir new; echo b > new/b.txt')
  space.write('mine.txt', 'mine\n')
  space.write('new/mine.txt', 'mine\n')
  await agent('1', 'echo c > a.txt')
  expect(await undo(['1'])).toEqual({ ...NOTHING, restored: ['a.txt', 'new/b.txt'] })
  expect([space.read('mine.txt'), space.read('new/mine.txt')]).toEqual(['mine\n', 'mine\n'])
})

test("the user's edits made later stop the undo until the user chooses", async () => {
  const { space, agent, undo } = setUp({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  await agent('1', 'echo agent > a.txt; echo agent > b.txt')
  space.write('a.txt', 'mine\n')
  expect(await undo(['1'])).toEqual({ ...NOTHING, conflicts: ['a.txt'] })
  expect(space.read('b.txt')).toBe('agent\n')
  expect((await undo(['1'], 'keep')).restored).toEqual(['b.txt'])
  expect(space.read('a.txt')).toBe('mine\n')
  await undo(['1'], 'overwrite')
  expect(space.read('a.txt')).toBe('a\n')
})

test("the user's edits saved while a command runs are listed first, and can be kept", async () => {
  const { space, checkpoints, agent, undo } = setUp({ 'mine.txt': 'old\n', 'gone.txt': 'old\n' })
  await agent('1', 'echo agent > a.txt; rm gone.txt; echo mine > mine.txt')
  await agent('2', 'echo agent > written.txt', ['written.txt'])
  expect(await checkpoints.changedByCommands('s', ['1', '2'])).toEqual({
    byCommands: ['gone.txt', 'mine.txt', 'a.txt'],
    deleted: ['gone.txt'],
  })
  expect((await undo(['1', '2'], undefined, ['mine.txt'])).restored).toEqual([
    'a.txt',
    'gone.txt',
    'written.txt',
  ])
  expect(space.read('mine.txt')).toBe('mine\n')
})

test("the user's edits made between two turns are a conflict only when both are undone", async () => {
  const { space, shell, agent, undo } = setUp({ 'a.txt': 'a\n' })
  await agent('1', 'echo first >> a.txt')
  shell('echo mine >> a.txt')
  await agent('2', 'echo second >> a.txt', ['a.txt'])
  expect((await undo(['1', '2'])).conflicts).toEqual(['a.txt'])
  await undo(['2'])
  expect(space.read('a.txt')).toBe('a\nfirst\nmine\n')
})

test('a file deleted while a command runs can stay deleted, with its folder', async () => {
  const { agent, undo, has } = setUp({ 'old/gone.txt': 'old\n' })
  await agent('1', 'rm -r old')
  await undo(['1'], undefined, ['old/gone.txt'])
  expect(has('old')).toBe(false)
})

test('a write by a session of another process stays with that session', async () => {
  const { checkpoints, open, diff } = setUp({ 'a.txt': 'a\n' })
  await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', () =>
    open().agent('1', 'echo other > b.txt', ['b.txt'], 'other'),
  )
  expect(await diff('1')).toEqual([])
})

test("what another session did, or may have done, is not called this one's or the user's", async () => {
  const { space, checkpoints, agent, undo, diff } = setUp({})
  await agent('1', 'echo one > later.txt; echo one > mine.txt')
  await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', () =>
    agent('1', 'echo other > both.txt', 'all', 'other'),
  )
  await agent('2', 'echo other > later.txt', ['later.txt'], 'other')
  space.write('mine.txt', 'mine\n')
  expect((await diff('1')).map(({ notes }) => notes?.[0].en)).toEqual([
    expect.stringContaining('Another session'),
    undefined,
    undefined,
  ])
  expect(await undo(['1'])).toMatchObject({
    conflicts: ['both.txt', 'later.txt', 'mine.txt'],
    byOtherSessions: ['both.txt', 'later.txt'],
  })
})

test("another session's write during a command stays with that session", async () => {
  const { shell, checkpoints, agent, diff } = setUp({ 'a.txt': 'a\n' })
  await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', async () => {
    shell('echo command > a.txt')
    await agent('1', 'echo other > b.txt', ['b.txt'], 'other')
  })
  expect((await diff('1')).map(({ path }) => path)).toEqual(['a.txt'])
  expect((await diff('1', 'other')).map(({ path }) => path)).toEqual(['b.txt'])
})
