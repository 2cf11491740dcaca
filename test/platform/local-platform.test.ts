import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { cofre, startCofre } from '../support/cli.ts'
import { envOf, webAuth } from '../support/platform.ts'
import { scratch, workspace } from '../support/workspace.ts'

const answers = (url) =>
  fetch(url).then(
    (reply) => reply.ok,
    () => false,
  )

async function foreground(space) {
  const started = startCofre(space, ['platform'])
  await Promise.race([once(started.child.stdout, 'data'), started.exited])
  expect(started.output.stdout, started.output.stderr).toMatch(/^http:\/\/127\.0\.0\.1:\d+\n$/)
  return { ...started, url: started.output.stdout.trim() }
}

/** The id of the process that this workspace's own `cofre platform` started. */
const supervisorOf = (space) =>
  Number(/supervisor (\d+)/.exec(readFileSync(join(space.data, 'local-platform/log.txt'), 'utf8'))[1])

test('one platform serves every process of a data folder, and ends after the last', async () => {
  // Longer than a socket's path may be.
  const space = workspace({}, join(scratch(), 'pasta com acentuação '.repeat(5).trim()))
  const bystander = space.open().cofre
  expect(await bystander.platform.status()).toEqual({ kind: 'local', url: undefined })
  expect(existsSync(join(space.data, 'local-platform'))).toBe(false)

  const [first, second] = await Promise.all([foreground(space), foreground(space)])
  expect(second.url).toBe(first.url)
  expect(first.output.stderr + second.output.stderr).toContain('Starting the local platform')
  await expect.poll(() => bystander.platform.local.url).toBe(first.url)

  first.child.kill('SIGKILL')
  second.child.kill('SIGINT')
  await Promise.all([first.exited, second.exited])
  expect((await cofre(space, ['auth', 'setup'])).stderr).not.toContain('Starting')
  expect(await answers(`${first.url}/health`)).toBe(true)

  // The next one asks just as the last lets go: the platform gives up its socket first, and its ports later.
  const closing = bystander.close()
  await expect.poll(() => existsSync(join(space.data, 'local-platform/socket')), { interval: 1 }).toBe(false)
  const next = space.open().cofre
  expect(await next.platform.local.start()).toBe(first.url)
  await closing
  expect(await answers(`${first.url}/health`)).toBe(true)

  await next.close()
  expect(await answers(`${first.url}/health`)).toBe(false)
  expect(await answers(envOf(space).VITE_FIREBASE_AUTH_EMULATOR_URL)).toBe(false)
})

test('ports, tenants, their settings and their users survive a kill -9 of the platform', async () => {
  const space = workspace()
  const first = await foreground(space)
  expect(await cofre(space, ['auth', 'setup'])).toMatchObject({ code: 0 })
  const written = space.read('.env')
  const { GIP_TENANT_ID, GCP_PROJECT_ID, VITE_FIREBASE_AUTH_EMULATOR_URL: emulator } = envOf(space)
  const auth = await webAuth(space)
  const { uid } = await auth.signUp('ana@example.com', 'correct horse')
  const setDisabled = (disableAuth) =>
    fetch(
      `${emulator}/identitytoolkit.googleapis.com/v2/projects/${GCP_PROJECT_ID}/tenants/${GIP_TENANT_ID}?updateMask=disableAuth`,
      {
        method: 'PATCH',
        headers: { authorization: 'Bearer owner', 'content-type': 'application/json' },
        body: JSON.stringify({ disableAuth }),
      },
    )
  await setDisabled(true)

  process.kill(supervisorOf(space), 'SIGKILL')
  expect(await first.exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('stopped unexpectedly'),
  })
  await expect.poll(() => answers(`${first.url}/health`)).toBe(false)

  const second = await foreground(space)
  expect(second.url).toBe(first.url)
  await expect(auth.signIn('ana@example.com', 'correct horse')).rejects.toThrow('project-disabled')
  await setDisabled(false)
  expect((await auth.signIn('ana@example.com', 'correct horse')).uid).toBe(uid)
  expect(await cofre(space, ['auth', 'setup'])).toMatchObject({ code: 0 })
  expect(space.read('.env')).toBe(written)
  const log = () => readFileSync(join(space.data, 'local-platform/log.txt'), 'utf8')
  await expect.poll(log).toContain('"event":"job"')

  second.child.kill('SIGKILL')
  await expect.poll(() => answers(emulator)).toBe(false)
  await expect.poll(() => answers(`${first.url}/health`)).toBe(false)
})

test('a kept port that is taken gets a clear answer', async () => {
  const space = workspace()
  const other = createServer()
  await once(other.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void other.close())
  const { port } = other.address()
  const file = join(space.data, 'local-platform/ports.json')
  mkdirSync(join(file, '..'), { recursive: true })
  writeFileSync(file, JSON.stringify({ version: 1, worker: port, emulator: port }))

  const { code, stderr } = await cofre(space, ['auth', 'setup'])
  expect(code).toBe(1)
  expect(stderr).toContain(`port ${port} is in use`)
  expect(stderr).toContain(file)
  expect(existsSync(join(space.project, '.env'))).toBe(false)

  // Only an app that signs in here tries to start it.
  const { local } = space.open().cofre.platform
  await expect(local.startFor(['PORT'])).resolves.toBeUndefined()
  await expect(local.startFor(['VITE_FIREBASE_AUTH_EMULATOR_URL'])).rejects.toThrow('is in use')
})
