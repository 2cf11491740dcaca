import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openSession } from '../../test/support/session.ts'
import { allTextUnder } from '../../test/support/workspace.ts'

test('while the model thinks, the first checkpoint is taken, and the project is left as it is', async () => {
  const reply = Promise.withResolvers()
  const { say, space } = await openSession([() => reply.promise], { files: { 'a.md': 'first version\n' } })
  const ended = say()
  await expect.poll(() => allTextUnder(space.data)).toContain('first version')
  reply.resolve('Done.')
  await ended
  expect(readdirSync(space.project)).toEqual(['a.md'])
})
