// The sandbox that is built ahead must be what a new one would be.
import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orNothing, processTree } from '../../desktop/core/base/processes.ts'
import { requireBackend } from '../../desktop/core/sandbox/process/status.ts'
import { canary, commitAll, openSandbox, processesWith, put } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()

const procFile = (pid, name) => orNothing(() => [readFileSync(`/proc/${pid}/${name}`, 'utf8')]).join()
const commandLineOf = (pid) => procFile(pid, 'cmdline')
/** The mount helper makes that folder when it enters. */
const isReady = (pid) =>
  commandLineOf(pid) === '/bin/sh\0-s\0' && procFile(pid, 'mountinfo').includes('/dev/.pins')

/** The outermost process of this project's sandbox in which a shell waits for a command. */
const spareOf = (space) =>
  processTree(process.pid).find(
    (pid) =>
      /^\S*bwrap\0/.test(commandLineOf(pid)) &&
      commandLineOf(pid).includes(space.project) &&
      processTree(pid).some(isReady),
  )

async function withSpare(space, access = 'work') {
  const sandbox = openSandbox(space)
  await sandbox.run('true', access)
  await expect.poll(() => spareOf(space), { interval: 10 }).toBeDefined()
  return { ...sandbox, spare: spareOf(space) }
}

test('the next command runs in it, with covers on what was saved since and only its own variables', async () => {
  const space = commitAll(workspace({ '.gitignore': '.env\n*.key\n', '.env': `OLD_SECRET=${SECRET}\n` }))
  const { start, sh, spare } = await withSpare(space)
  space.write('draft', `NEW_SECRET=${SECRET}\n`)
  renameSync(join(space.project, 'draft'), join(space.project, '.env'))
  space.write('deploy.key', SECRET)
  space.git('config', 'remote.origin.url', `https://ana:${SECRET}@example.com/shop`)
  const running = await start('cat .env deploy.key .git/config; echo "[$ONCE]"', 'work', {
    env: { ONCE: 'yes' },
  })
  const { output } = await running.done
  expect(running.pid).toBe(spare)
  expect(output).toMatch(
    /NEW_SECRET=\w+[^]*deploy.key: Permission denied[^]*https:\/\/example.com\/shop[^]*\[yes\]/,
  )
  expect(output).not.toContain(SECRET)
  expect(await sh('echo "[$ONCE]"')).toBe('[]\n')
})

test('it is not used once a guarded folder has been replaced', async () => {
  const space = commitAll(workspace({ 'a.md': '' }))
  const { sh } = await withSpare(space)
  rmSync(join(space.project, '.git/hooks'), { recursive: true })
  mkdirSync(join(space.project, '.git/hooks'))
  expect(await sh('touch .git/hooks/pre-commit')).toContain('Read-only file system')
})

test("it is not used once git's settings were saved again, which takes the mount off them", async () => {
  const space = commitAll(workspace({ 'a.md': '' }))
  space.git('config', 'http.extraheader', SECRET)
  const { start, spare } = await withSpare(space, 'look')
  space.git('config', 'http.extraheader', `${SECRET}2`)
  const running = await start('cat .git/config', 'look')
  expect((await running.done).output).not.toContain(SECRET)
  expect(running.pid).not.toBe(spare)
})

test('it is not used once another folder has taken the place of the project', async () => {
  const space = workspace({ 'a.md': 'old' })
  const { sh } = await withSpare(space)
  renameSync(space.project, `${space.project}-old`)
  put(join(space.project, 'a.md'), 'new')
  expect(await sh('cat a.md')).toBe('new')
})

test('it is not used once the network has been switched off', async () => {
  const space = workspace()
  const { sh, project } = await withSpare(space)
  const withNetwork = await sh('readlink /proc/self/ns/net')
  project.host.settings.update((settings) => ({ ...settings, network: false }))
  expect(await sh('readlink /proc/self/ns/net')).not.toBe(withNetwork)
})

test('one that was killed is passed over, and none outlasts Cofre', async () => {
  const space = workspace()
  const { sh, cofre, spare } = await withSpare(space)
  process.kill(spare, 'SIGKILL')
  await expect.poll(() => processesWith(space.project), { interval: 10 }).toEqual([])
  expect(await sh('echo ran')).toBe('ran\n')
  await cofre.close()
  expect(processesWith(space.project)).toEqual([])
})

test('it is not used once its mount helper has died', async () => {
  const space = workspace({ '.env': `API_SECRET=${SECRET}\n` })
  const { sh, spare } = await withSpare(space)
  const helper = processTree(spare).find((pid) => commandLineOf(pid).includes('$SETNS'))
  process.kill(helper, 'SIGKILL')
  await expect.poll(() => commandLineOf(helper), { interval: 10 }).toBe('')
  const output = await sh('cat .env')
  expect(output).toMatch(/^API_SECRET=/)
  expect(output).not.toContain(SECRET)
})

test('a command ends with the process that started its sandbox, and the next one runs', async () => {
  const space = workspace({ '.env': `API_SECRET=${SECRET}\n` })
  const { start, sh } = openSandbox(space)
  const running = await start('echo begun; sleep 600')
  await running.printed('begun')
  process.kill(Number(/PPid:\s+(\d+)/.exec(procFile(running.pid, 'status'))[1]), 'SIGKILL')
  expect((await running.done).exitCode).toBeNull()
  const output = await sh('cat .env')
  expect(output).toMatch(/^API_SECRET=/)
  expect(output).not.toContain(SECRET)
})

test('a command keeps its covers when another gives up the helper while it is being prepared', async () => {
  const space = workspace({ '.env': `API_SECRET=${SECRET}\n` })
  const { sh, cofre, project } = openSandbox(space)
  const backend = await requireBackend(cofre.host)
  const refresh = project.secrets.refresh.bind(project.secrets)
  project.secrets.refresh = () => ((backend.helper = undefined), refresh())
  const output = await sh('cat .env')
  expect(output).toMatch(/^API_SECRET=/)
  expect(output).not.toContain(SECRET)
})
