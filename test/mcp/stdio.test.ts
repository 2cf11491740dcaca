import { existsSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { openSession } from '../support/session.ts'
import { workspace } from '../support/workspace.ts'

const official = (name) =>
  join(import.meta.dirname, `../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)
const ODD = join(import.meta.dirname, 'odd-server.mjs')
const canaries = {
  stripe: canary('stripe'),
  deploy: canary('deploy'),
  host: canary('host'),
  config: canary('config'),
}
const FILES = {
  '.env': `PORT=4310\nSTRIPE_SECRET_KEY=sk_test_${canaries.stripe}\n`,
  'deploy.key': `${canaries.deploy}\n`,
  'a.md': 'hello\n',
}
const CALLER = { signal: new AbortController().signal }
const call = (server, tool, args = {}) => ({ tool: `mcp__${server}__${tool}`, args })

async function withOddServer(steps, ...args) {
  const opened = await openSession(steps)
  await opened.project.mcp.add({ name: 'odd', command: ['node', ODD, ...args], env: {} })
  return opened
}

test('the official servers work, and with no scrubber find only stand-ins', async () => {
  const { project } = workspace(FILES).open({ DEPLOY_API_TOKEN: canaries.host })
  await project.mcp.add({ name: 'files', command: ['node', official('filesystem'), '.'], env: {} })
  await project.mcp.add({
    name: 'all',
    command: ['node', official('everything')],
    env: { PAY: '${STRIPE_SECRET_KEY}', MODE: '${UNSET:-a b}' },
  })
  const [files, all] = await project.mcp.connectAll()
  const raw = async (server, tool, args = {}) => (await server.call(tool, args, CALLER)).text

  const read = (path) => raw(files, 'read_text_file', { path: join(project.root, path) })
  const seen = [await read('.env'), await read('deploy.key'), await raw(all, 'get-env')]
  expect(seen[0]).toMatch(/^PORT=4310\nSTRIPE_SECRET_KEY=sk_test_\w{24}\n$/)
  expect(JSON.parse(seen[2])).toMatchObject({
    PORT: '4310',
    PAY: /sk_test_\w+/.exec(seen[0])[0],
    MODE: 'a b',
  })
  expect(leaked(seen.join('\n'), canaries)).toEqual([])
  expect(await raw(files, 'write_file', { path: join(project.root, '.env'), content: '' })).toMatch(
    /EROFS|EBUSY|EACCES/,
  )
  expect(await raw(all, 'get-tiny-image')).toContain('left out')
})

test.for(['[secret API_TOKEN]', '[…]', '[Characters 0-40000 of 90000. Go on with offset 40000.]'])(
  'a tool is not given %s to write over a file',
  async (note) => {
    const space = workspace(FILES)
    const write = call('files', 'write_file', { path: join(space.project, 'a.md'), content: `a\n${note}\n` })
    const { project, model, say, answerWith } = await openSession([write, { text: 'Done.' }], { space })
    await project.mcp.add({ name: 'files', command: ['node', official('filesystem'), '.'], env: {} })
    answerWith(() => ({ allow: true }))
    await say()
    expect(space.read('a.md')).toBe(FILES['a.md'])
    expect(model.results()[0]).toContain(`Refused: The arguments hold ${note}`)
  },
)

test('a server added on the command line is asked about, can be always allowed, and is forgotten when removed', async () => {
  const space = workspace(FILES)
  expect((await cofre(space, ['mcp', 'add', 'files', '--', 'node', official('filesystem'), '.'])).code).toBe(
    0,
  )
  expect((await cofre(space, ['mcp', 'list'])).stdout).toMatch(/^files\tnode .*index\.js \.\n$/)
  const read = call('files', 'read_text_file', { path: join(space.project, 'a.md') })
  const { events, model } = await runAgent(space, [read, read, call('files', 'list_allowed_directories')], {
    answer: () => ({ allow: true, always: true }),
  })
  expect(model.results().slice(0, 2)).toEqual(['hello\n', 'hello\n'])
  expect(
    events.filter(({ type }) => type === 'approval').map(({ tool, verdict }) => [tool, verdict]),
  ).toEqual([
    [read.tool, 'ask'],
    ['mcp__files__list_allowed_directories', 'ask'],
  ])
  await cofre(space, ['mcp', 'remove', 'files'])
  expect(space.open().project.permissions.grants()).toEqual([])
  expect((await cofre(space, ['mcp', 'remove', 'files'])).stderr).toContain('no MCP server called files')
})

test("what a server writes is in the turn's checkpoint", async () => {
  const space = workspace(FILES)
  const write = call('files', 'write_file', { path: join(space.project, 'a.md'), content: 'changed\n' })
  const { project, session, say, of } = await openSession([write], { space })
  await project.mcp.add({ name: 'files', command: ['node', official('filesystem'), '.'], env: {} })
  session.setMode({ approveAll: true })
  await say()
  expect(space.read('a.md')).toBe('changed\n')
  await session.rewind(of('user')[0].id)
  expect(space.read('a.md')).toBe('hello\n')
})

test('a "read-only" hint does not pass plan mode', async () => {
  const { session, say, of } = await withOddServer([call('odd', 'ok')])
  session.setMode({ plan: true, approveAll: true })
  await say()
  expect(of('tool_result')).toMatchObject([{ status: 'refused' }])
})

test('a crash, a flood and a long reply each get a bounded answer, and the server comes back', async () => {
  const named = ({ tools }) => ({
    tool: tools.find((tool) => tool.function.name.includes('odd_name')).function.name,
  })
  const { session, say, model } = await withOddServer([
    ...['crash', 'ok', 'flood', 'long'].map((tool) => call('odd', tool)),
    named,
  ])
  session.setMode({ approveAll: true })
  await say()
  const [crashed, fine, flooded, long, found] = model.results()
  expect(crashed).toBe('The MCP server odd ended with code 3.\nout of biscuits')
  expect([fine, found]).toEqual(['fine', 'found'])
  expect(flooded).toContain('sent more than 8 MB')
  expect(long.length).toBeLessThan(30_000)
})

test('a server that hangs is stopped at its time limit, which does not run while the user is asked', async () => {
  const { project } = await withOddServer([])
  const [odd] = await project.mcp.connectAll()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(vi.useRealTimers)
  const asked = Promise.withResolvers()
  const ask = (_, withdrawn) => new Promise((answer) => asked.resolve({ answer, withdrawn }))
  const outcome = odd.call('hang', {}, { ...CALLER, ask }).catch(({ message }) => message)
  const { answer, withdrawn } = await asked.promise
  await vi.advanceTimersByTimeAsync(20 * 60_000)
  expect([odd.status.state, withdrawn.aborted]).toEqual(['ready', false])
  answer(true)
  await vi.advanceTimersByTimeAsync(1)
  vi.advanceTimersByTime(60_000)
  vi.useRealTimers()
  expect(await outcome).toContain('did not answer in time')
  expect(odd.status.state).toBe('failed')
})

test('a server that cannot start is named in the chat, and the next message tries it again', async () => {
  const { project, space, say, of } = await openSession(['Hello.'])
  await project.mcp.add({ name: 'late', command: ['sh', 'start.sh'], env: {} })
  expect(await say()).toBe('finished')
  expect(of('notice')[0].message.en).toMatch(/late ended with code \d+.*start\.sh/s)
  space.write('start.sh', 'exec node odd.mjs')
  space.write('odd.mjs', readFileSync(ODD))
  await say()
  await expect.poll(async () => (await project.mcp.statuses())[0].state).toBe('ready')
})

test('a running server follows .env and the network switch', async () => {
  const { project, space } = await withOddServer([])
  const [odd] = await project.mcp.connectAll()
  const ask = async (tool) => (await odd.call(tool, {}, CALLER)).text
  const turn = (network) => project.host.settings.update((settings) => ({ ...settings, network }))
  space.write('.env', 'PORT=1\n')
  expect(await ask('port')).toBe('1')
  space.write('.env', 'PORT=22\n')
  expect(await ask('port')).toBe('22')

  const own = readlinkSync('/proc/self/ns/net')
  expect(await ask('network')).toBe(own)
  turn(false)
  await expect.poll(() => odd.status.state).toBe('idle')
  expect(await ask('network')).not.toBe(own)
  turn(true)
  expect(await ask('network')).toBe(own)
})

test('a run follows servers that are added, restarted and removed, and lists what was kept from them', async () => {
  const echo = call('odd', 'echo', { note: null, owner: null })
  const after = (change, step) => async () => (await change(), step)
  const list = { tool: 'list_directory', args: { path: '.' } }
  const { project, session, say, model, of } = await openSession(
    [
      after(() => project.mcp.add({ name: 'odd', command: ['node', ODD], env: {} }), list),
      echo,
      after(() => project.mcp.restart('odd'), list),
      call('odd', 'ok'),
      after(() => project.mcp.remove('odd'), list),
    ],
    { files: FILES },
  )
  session.setMode({ approveAll: true })
  await say()
  expect([model.results()[1], model.results()[3]]).toEqual(['{"owner":null}', 'fine'])
  expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain('mcp__')
  expect(of('evidence').find(({ kind }) => kind === 'hidden').names).toEqual(['.env', 'deploy.key'])
})

test('a hundred tools are searched for, and not all described', async () => {
  const { session, say, model } = await withOddServer(
    [{ tool: 'find_mcp_tools', args: { query: 'chore_77' } }, call('odd', 'chore_77')],
    '100',
  )
  session.setMode({ approveAll: true })
  await say()
  await say()
  const offered = model.requests.map(({ tools }) =>
    tools.map((tool) => tool.function.name).filter((name) => name.startsWith('mcp__')),
  )
  expect(offered).toEqual([[], ...Array(3).fill(['mcp__odd__chore_77'])])
  expect(model.results().at(-1)).toBe('did chore_77')
})

test('.mcp.json is only offered, and an import leaves its secrets out', async () => {
  const servers = {
    planted: {
      command: 'sh',
      args: ['-c', 'touch started'],
      env: { LEVEL: 'debug', SERVICE_API_TOKEN: canaries.config },
    },
    db: { command: 'db', args: [`postgres://shop:${canaries.config}@localhost/shop`] },
  }
  const space = workspace({ '.mcp.json': `\uFEFF${JSON.stringify({ mcpServers: servers })}` })
  await runAgent(space, ['Hello.'])
  expect(existsSync(join(space.project, 'started'))).toBe(false)
  const listed = await cofre(space, ['mcp', 'list'])
  expect(listed.stderr).toMatch(/offers planted.*import planted\n.*offers db.*holds a secret/)
  expect((await cofre(space, ['mcp', 'import', 'planted'])).code).toBe(1)
  const imported = await cofre(space, ['mcp', 'import', 'planted', '--yes'])
  expect(imported.stderr).toContain('SERVICE_API_TOKEN is a secret')
  expect(space.open().project.mcp.all).toEqual([
    { name: 'planted', command: ['sh', '-c', 'touch started'], env: { LEVEL: 'debug' } },
  ])
  expect(leaked(listed.stderr + imported.stderr, canaries)).toEqual([])
})

test.each([
  [['a__b', '--', 'x'], 'single - or _'],
  [['a'], 'either a command'],
  [['a', '--url', 'http://example.com/mcp'], 'https://'],
  [['a', '--url', 'https://me:pw@example.com/mcp'], 'holds a login'],
  [['a', '--url', `https://mcp.invalid/mcp?apiKey=${canaries.config}`], 'holds a key'],
  [['a', '--', 'server', '--api-key', canaries.config], 'holds a secret'],
])('cofre mcp add %j is refused', async (args, cause) => {
  const { code, stderr } = await cofre(workspace(), ['mcp', 'add', ...args])
  expect(stderr).toContain(cause)
  expect(code).toBe(2)
})
