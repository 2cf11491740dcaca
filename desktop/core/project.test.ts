import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openSession } from '../../test/support/session.ts'
import { allTextUnder, workspace } from '../../test/support/workspace.ts'

test('while the model thinks, the first checkpoint is taken, and the project is left as it is', async () => {
  const reply = Promise.withResolvers()
  const { say, space } = await openSession([() => reply.promise], { files: { 'a.md': 'first version\n' } })
  const ended = say()
  await expect.poll(() => allTextUnder(space.data)).toContain('first version')
  reply.resolve('Done.')
  await ended
  expect(readdirSync(space.project)).toEqual(['a.md'])
})

test('nothing is copied ahead from the home folder, where no command runs', async () => {
  const space = workspace()
  writeFileSync(join(space.home, 'diary.txt'), 'dear diary\n')
  // The other project's copy shows that there was time to prepare.
  const reply = Promise.withResolvers()
  const other = await openSession([() => reply.promise], { files: { 'a.md': 'first version\n' } })
  const open = (env) => {
    const { cofre } = space.open(env)
    return { cofre, project: cofre.project(space.home) }
  }
  const home = await openSession([() => reply.promise], { space: { ...space, open } })
  const ended = [home.say(), other.say()]
  await expect.poll(() => allTextUnder(other.space.data)).toContain('first version')
  reply.resolve('Done.')
  await Promise.all(ended)
  await home.cofre.close()
  expect(allTextUnder(space.data)).not.toContain('dear diary')
})
