import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { canary, fixtureSpace, until } from '../support/sandbox.ts'
import { shortLived } from '../support/short-lived-node.ts'
import { workspace } from '../support/workspace.ts'

const script = join(import.meta.dirname, '../support/as-ordinary-user.ts')

test('it works for a user who is not root, also around a folder that cannot be listed', () => {
  const space = fixtureSpace()
  const commands = [
    'echo "uid $(id -u)"; grep -rs . . ~ --exclude-dir=.git; rm -f .env',
    'echo x > a.md && git add -A && git commit -qm Add && git show --name-only --format=',
    'chmod 100 apps/api; chmod 000 .git',
    'chmod 700 apps/api .git; echo > .git/hooks/pre-commit; cat apps/api/.env.local',
  ]
  const output = execFileSync(process.execPath, [...shortLived(), script, ...commands], {
    cwd: space.project,
    env: space.env,
    encoding: 'utf8',
  })
  execFileSync('chmod', ['700', join(space.project, 'apps/api')])
  expect(output).toMatch(/^uid [1-9][^]*STRIPE_SECRET_KEY=sk_test_[^]*\na\.md\n[^]*No such file/)
  expect(leaked(output, space.canaries)).toEqual([])
  expect(space.damaged()).toEqual([])
})

test('a user who is not root has a running command paused and covered, even one that cannot be looked into', async () => {
  const space = workspace({ '.env': `API_SECRET=${canary()}\n` })
  // Linux closes a program that cannot be read to its own user, as ssh-agent asks to be.
  const commands = [
    'cp /bin/sh closed; chmod 111 closed',
    `./closed -c 'echo up; ${until('grep -qs NEW .env && [ ! -w .env ]')}; cat .env'`,
  ]
  const child = spawn(process.execPath, [...shortLived(), script, ...commands], {
    cwd: space.project,
    env: space.env,
  })
  onTestFinished(() => void child.kill())
  await once(child.stdout, 'data')
  const secret = canary()
  space.write('draft', `NEW_SECRET=${secret}\n`)
  chownSync(join(space.project, 'draft'), statSync(space.project).uid, statSync(space.project).gid)
  renameSync(join(space.project, 'draft'), join(space.project, '.env'))
  const output = await text(child.stdout)
  expect(output).toMatch(/^NEW_SECRET=\w+\n$/)
  expect(output).not.toContain(secret)
})
