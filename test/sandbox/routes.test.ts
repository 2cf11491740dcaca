import { Hono } from 'hono'
import { expect, test } from 'vitest'
import { projectSandboxRoutes } from '../../desktop/api/routes/project-sandbox.ts'
import { canary, openSandbox, processesWith } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()

function open() {
  const space = workspace({ '.env': `API_SECRET=${SECRET}\n` })
  const { project, run } = openSandbox(space, { env: { MINE: 'my-own' }, ask: async () => true })
  const app = new Hono()
    .use((c, next) => (c.set('project', project), next()))
    .onError((error, c) => c.json({ code: error.code }, 409))
    .route('/', projectSandboxRoutes)
  const post = (path, body = {}) =>
    app.request(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
  return { space, app, post, run }
}

test('"Run it myself" has the real values, and its copy for the model has none', async () => {
  const command =
    'node --env-file=.env -p "process.env.API_SECRET + process.env.MINE"; echo said > /dev/stderr; exit 3'
  const response = await open().post('/run-outside', { command })
  const events = (await response.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(events.pop()).toEqual({ type: 'exit', exitCode: 3, scrubbed: '[secret API_SECRET]my-own\nsaid\n' })
  expect(events.map(({ text }) => text).join('')).toBe(`${SECRET}my-own\nsaid\n`)
})

test('it never runs a denied command', async () => {
  expect(await (await open().post('/run-outside', { command: 'cat .env' })).json()).toEqual({
    code: 'denied',
  })
})

test('dropping the request ends all that it started', async () => {
  const word = canary()
  const response = await open().post('/run-outside', {
    command: `sh -c 'trap "" TERM; echo up; sleep 100; :' ${word} & wait`,
  })
  const reader = response.body.getReader()
  await reader.read()
  expect(processesWith(word)).not.toEqual([])
  await reader.cancel()
  await expect.poll(() => processesWith(word)).toEqual([])
})

test('moved files are listed, restored and discarded', async () => {
  const { space, app, post, run } = open()
  await run('echo PORT=1 > .env.a; echo PORT=2 > .env.b')
  const { files } = await (await app.request('/moved')).json()
  expect(files.map(({ path }) => path)).toEqual(['.env.b', '.env.a'])
  await post(`/moved/${files[1].id}/restore`)
  expect(space.read('.env.a')).toBe('PORT=1\n')
  expect(await (await app.request(`/moved/${files[0].id}`, { method: 'DELETE' })).json()).toEqual({
    files: [],
  })
})
