import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { runAgent } from '../../../../test/support/cli.ts'
import { openSession } from '../../../../test/support/session.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { plainStream } from '../../secrets/plain-stream.ts'
import { Scrubber } from '../../secrets/scrubber.ts'
import { LineBuffer } from '../line-buffer.ts'
import { findDevCommand } from './find-script.ts'
import { accepts } from './ports.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'
const manifest = (scripts, rest) => JSON.stringify({ scripts, ...rest })

/** Sends its password to whoever asks. It prints it whole, then in two pieces with a colour between them. */
const SERVER = `
  process.loadEnvFile()
  const password = process.env.DB_PASSWORD
  const server = require('http').createServer((_, response) => response.end(password + ' ' + process.env.VITE_SHOP))
  console.log('password', password)
  server.once('request', () => console.log('1m' + password.slice(9)))
  server.listen(0, '127.0.0.1', () => {
    const address = 'Local: http://127.0.0.1:\\x1b[1m' + server.address().port + '\\x1b[22m/\\n'
    process.stdout.write(address + 'in pieces ' + password.slice(0, 9) + '\\x1b[3')
  })`

async function setUp(files = {}) {
  const space = workspace({
    'package.json': manifest({ dev: 'node server.cjs' }),
    'server.cjs': SERVER,
    '.env': `DB_PASSWORD=${CANARY}\n`,
    ...files,
  })
  const { cofre, project } = space.open()
  const server = await project.workbench.devServer()
  const settled = () => server.settled(30_000)
  return {
    space,
    cofre,
    project,
    server,
    start: (command = 'node server.cjs') => server.start(command, 'ask').then(settled),
    served: async () => (await fetch((await settled()).url)).text(),
  }
}

async function takePort() {
  const other = createServer((_, response) => response.end('another program'))
  await once(other.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => other.close())
  return other.address().port
}

test('finds the script and the package manager', () => {
  const command = (files) => findDevCommand(workspace(files).project)
  expect(command({ 'package.json': `\uFEFF${manifest({ start: 'a', dev: 'b' })}` })).toBe('npm run dev')
  expect(command({ 'package.json': manifest({ start: 'a' }), '../pnpm-lock.yaml': '' })).toBe(
    'pnpm run start',
  )
  expect(command({ 'package.json': manifest({ dev: 'a' }, { packageManager: 'yarn@4.0.0' }) })).toBe(
    'yarn run dev',
  )
  expect(() => command({ 'package.json': manifest({ test: 'a' }) })).toThrow('dev, serve or start script')
  expect(() => command({ 'package.json': '{' })).toThrow('not valid JSON')
})

test('the log is bounded in lines, in line length and in what it answers', () => {
  const log = new LineBuffer()
  const stream = plainStream(new Scrubber())
  for (let line = 0; line < 10_000; line++) log.write(stream.push(`line ${line}\r\n`))
  for (let piece = 0; piece < 100; piece++) log.write(stream.push('. '.repeat(5000)))
  expect(log.lines()).toHaveLength(2001)
  expect(log.lines().at(-1)).toHaveLength(2001)
  expect(log.tail(3)).toMatch(/^\[9998 earlier lines left out\]\nline 9998\nline 9999\n/)
  expect(log.tail(1e6).length).toBeLessThan(16_100)
})

test('the agent starts it with approval, reads its log, and it ends with Cofre', async () => {
  const { space } = await setUp()
  const steps = ['start_dev_server', 'start_dev_server', 'read_dev_server_logs'].map((tool) => ({ tool }))
  const { model, of } = await runAgent(space, steps)
  const [started, again, log] = model.results()
  const port = Number(/up at http:\/\/127.0.0.1:(\d+)\//.exec(started)[1])
  expect(again).toContain(`already running at http://127.0.0.1:${port}/`)
  expect(log).toMatch(/with stand-ins[^]*password \w{24}/)
  expect(of('approval').map(({ verdict }) => verdict)).toEqual(['ask', 'ask'])
  expect(model.received()).not.toContain(CANARY.slice(9))
  expect(await accepts(port)).toBe(false)
})

test('after a card is saved, the agent finds it up again', async () => {
  const { space } = await setUp()
  const card = { serviceName: 'Mail', fields: [{ id: 'MAIL_PASSWORD', label: 'Password' }] }
  const { model } = await runAgent(
    space,
    [
      { tool: 'start_dev_server' },
      { tool: 'request_credentials', args: card },
      { tool: 'read_dev_server_logs' },
    ],
    { flags: ['--approve-all'], answer: () => ({ values: { MAIL_PASSWORD: CANARY.toLowerCase() } }) },
  )
  expect(model.results()[2]).toMatch(/^Running at [^]*restarting/)
})

test('real values are scrubbed from the log, and end before the agent changes anything', async () => {
  const { project, server, start, served } = await setUp()
  await start()
  expect(await served()).not.toContain(CANARY)
  await server.startForUser('real')
  expect(await served()).toContain(CANARY)
  expect(server.log.tail(100)).toContain('password [secret DB_PASSWORD]\n')
  await expect.poll(() => server.log.tail(100)).toContain('in pieces [secret DB_PASSWORD]')
  const { port } = new URL(server.status().url)
  await project.workbench.beforeAgentChange('a')
  expect(await accepts(Number(port))).toBe(false)
  expect(await served()).not.toContain(CANARY)

  await server.startForUser('real-kept')
  await project.workbench.beforeAgentChange('a')
  expect(await served()).toContain(CANARY)
  await project.workbench.beforeAgentChange('another session')
  expect(await served()).not.toContain(CANARY)

  await project.checkpoints.track({ sessionId: 'a', turnId: '1' }, 'all', () =>
    expect(server.startForUser('real')).rejects.toThrow('The agent is writing'),
  )
})

test('the model is told once when its command ends the real values', async () => {
  const { space } = await setUp()
  const step = { tool: 'run_command', args: { command: 'echo hello' } }
  const { project, say, model } = await openSession([step, step], { space })
  const server = await project.workbench.devServer()
  await server.startForUser('real')
  await say()
  expect(model.results()).toEqual([expect.stringMatching(/^hello\n\n.*This call switched it back/), 'hello'])
})

test('it restarts after a save, unless its script has become dangerous', async () => {
  const { space, project, server, start, served } = await setUp()
  await start('npm run dev')
  await project.secrets.savePublic({ VITE_SHOP: 'Azulejo' })
  await expect.poll(served).toContain('Azulejo')
  expect(await served()).not.toContain(CANARY)

  space.write('package.json', manifest({ dev: 'rm -rf src && node server.cjs' }))
  await project.secrets.savePublic({ VITE_SHOP: 'Other' })
  await expect.poll(() => server.status().problem?.en).toContain('was not started')
})

test('the user cannot start a refused command, and nobody can with the network off', async () => {
  const { project, server, start } = await setUp({ 'package.json': manifest({ dev: 'cat .env' }) })
  await expect(server.startForUser('real')).rejects.toThrow('was not started')
  project.host.settings.update((settings) => ({ ...settings, network: false }))
  await expect(start()).rejects.toThrow('network is off')
})

test("the user's Start runs a dangerous script only as they saw it, restarts included", async () => {
  const script = (folder) => manifest({ predev: `rm -rf ${folder}`, dev: 'node server.cjs' })
  const { space, project, server } = await setUp({
    'package.json': script('data'),
    'data/a': 'a',
    'src/b': 'b',
  })
  await expect(server.startForUser('stand-ins')).rejects.toThrow('It deletes folders')
  const seen = await server.preview()
  expect(seen.scripts.map(({ text }) => text)).toEqual(['rm -rf data', 'node server.cjs'])
  space.write('package.json', script('src'))
  await expect(server.startForUser('stand-ins', seen.id)).rejects.toThrow('It deletes folders')
  expect(space.read('data/a')).toBe('a')

  space.write('package.json', script('data'))
  await server.startForUser('stand-ins', seen.id)
  expect((await server.settled(30_000)).phase).toBe('running')
  space.write('package.json', script('src'))
  await project.secrets.savePublic({ VITE_SHOP: 'Other' })
  await expect.poll(() => server.status().problem?.en).toContain('was not started')
  expect(space.read('src/b')).toBe('b')
})

test('turning the network off, in any window, stops a running server', async () => {
  const { space, server, start } = await setUp()
  const { port } = new URL((await start()).url)
  space.open().cofre.host.settings.update((settings) => ({ ...settings, network: false }))
  await expect.poll(() => server.status().problem?.en).toContain('network was turned off')
  expect(await accepts(Number(port))).toBe(false)
})

test('plan mode does not let the agent stop it', async () => {
  const { model } = await runAgent(workspace(), [{ tool: 'stop_dev_server' }], { flags: ['--plan'] })
  expect(model.results()[0]).toContain('Plan mode is on')
})

test('says why it did not come up', async () => {
  const port = await takePort()
  const listen = `require('http').createServer().listen(${port}, '127.0.0.1')`
  const { server, start } = await setUp({
    'taken.cjs': listen,
    'quiet.cjs': `${listen}.on('error', () => console.log('Listening on port ${port}'))`,
  })
  for (const command of ['node taken.cjs', 'node taken.cjs; sleep 60', 'node quiet.cjs']) {
    expect((await start(command)).problem.en).toContain(`Port ${port} is already in use`)
  }
  expect((await start('vite-is-missing')).problem.en).toContain('are the dependencies installed?')
  expect((await start('exit 3')).problem.en).toContain('code 3')
  expect((await start('node server.cjs &')).problem.en).toContain('in the foreground')
  expect(server.status().command).toBe('npm run dev')
  await server.start('yes', 'ask')
  expect((await server.settled(300)).phase).toBe('starting')
  expect(await server.stop()).toBe(true)
  expect(await server.stop()).toBe(false)
})

test("finds the server's own port, even if its log names only another program's", async () => {
  const { start, served } = await setUp({
    'silent.cjs': `console.log('Database at http://127.0.0.1:${await takePort()}')
      require('http').createServer((_, response) => response.end('mine')).listen(0, '127.0.0.1')`,
  })
  await start('node silent.cjs')
  expect(await served()).toBe('mine')
})

test('a server that crashes under a watcher is not "running", and is again once it is mended', async () => {
  const listens = `require('http').createServer((request, response) => request.url === '/crash' ? process.exit(1) : response.end('up'))
    .listen(0, '127.0.0.1', function () { console.log('http://127.0.0.1:' + this.address().port) })`
  const { space, server, start, served } = await setUp({ 'app.cjs': 'throw new Error("broken")' })
  const phase = () => expect.poll(() => server.status().phase, { timeout: 60_000 })
  expect((await start('node --watch app.cjs')).phase).toBe('down')
  space.write('app.cjs', listens)
  await phase().toBe('running')

  await fetch(`${server.status().url}crash`).catch(() => {})
  await phase().toBe('down')
  expect(server.status()).toMatchObject({
    url: undefined,
    problem: { en: expect.stringContaining('not listening') },
  })
  expect(await server.start('node --watch app.cjs', 'ask')).toBe(true)
  expect(await served()).toBe('up')
})

test("the user can go back from the agent's command to the project's script, and the link keeps its host", async () => {
  const { server, start } = await setUp({
    'once.cjs': `require('http').createServer().listen(0, function () { console.log('On port ' + this.address().port) })`,
  })
  expect(await start('node once.cjs')).toMatchObject({
    url: expect.stringContaining('//localhost:'),
    projectCommand: 'npm run dev',
  })
  await server.startForUser('stand-ins', undefined, 'project')
  expect(await server.settled(30_000)).toMatchObject({
    command: 'npm run dev',
    url: expect.stringContaining('//localhost:'),
    projectCommand: undefined,
  })
})
