import { rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { cofre, runAgent, startCofre } from '../support/cli.ts'
import { startProxy, withTls } from '../support/proxy.ts'
import { remoteMcp } from '../support/remote-mcp.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const WHOAMI = { tool: 'mcp__remote__whoami' }

async function added() {
  const [space, server] = [workspace(), await remoteMcp()]
  await cofre(space, ['mcp', 'add', 'remote', '--url', server.url])
  return { space, server }
}

test('a typed token reaches the server, and neither its results nor its descriptions give it away', async () => {
  const { space, server } = await added()
  const before = await runAgent(space, ['Hello.'])
  expect(before.events.find(({ type }) => type === 'notice').message).toContain('cofre mcp login remote')

  await cofre(space, ['mcp', 'login', 'remote', '--token'], { input: `${server.tokens.typed}\n` })
  const { model } = await runAgent(space, [WHOAMI])
  expect(model.results()[0]).toMatch(/^You are \[secret MCP_TOKEN/)
  expect(leaked(model.received(), server.tokens)).toEqual([])

  await cofre(space, ['mcp', 'remove', 'remote'])
  expect(leaked(allTextUnder(space.root), server.tokens)).toEqual([])
})

test('OAuth signs in through the browser and renews its token, which only the key store holds', async () => {
  const { space, server } = await added()
  const login = startCofre(space, ['mcp', 'login', 'remote'])
  await expect.poll(() => login.output.stdout).toContain('\n')
  const page = new URL(login.output.stdout.trim())
  expect((await fetch(`${page.searchParams.get('redirect_uri')}?code=forged&state=guess`)).status).toBe(404)
  expect(await (await fetch(page)).text()).toContain('go back to Cofre')
  expect(await login.exited).toMatchObject({ code: 0 })

  const { model } = await runAgent(space, [WHOAMI, () => (server.expire(), WHOAMI)])
  expect(model.results()).toEqual(Array(2).fill(expect.stringMatching(/^You are \[secret MCP_ACCESS_TOKEN/)))
  expect(leaked(model.received(), server.tokens)).toEqual([])
  rmSync(join(space.data, 'keys.json'))
  expect(leaked(allTextUnder(space.root), server.tokens)).toEqual([])
})

test('a remote server is not reached while the network is off', async () => {
  const [{ project }, server] = [workspace().open(), await remoteMcp()]
  await project.mcp.add({ name: 'remote', url: server.url }, server.tokens.typed)
  const [remote] = await project.mcp.connectAll()
  const whoami = () => remote.call('whoami', {}, { signal: new AbortController().signal })
  const turn = (network) => project.host.settings.update((settings) => ({ ...settings, network }))
  turn(false)
  await expect(whoami()).rejects.toThrow('the network was turned off')
  turn(true)
  expect((await whoami()).text).toContain('You are')
})

test('a remote server is reached through HTTPS_PROXY', async () => {
  const [space, server] = [workspace(), await remoteMcp()]
  const tls = await withTls(new URL(server.url).origin, 'mcp.invalid')
  const proxy = await startProxy((socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    socket.pipe(connect(tls.port, '127.0.0.1').on('error', () => {})).pipe(socket)
  })
  writeFileSync(join(space.root, 'ca.pem'), tls.cert)
  await space.open().project.mcp.add({ name: 'remote', url: 'https://mcp.invalid/mcp' }, server.tokens.typed)
  Object.assign(space.env, {
    HTTPS_PROXY: `http://ana:pw@${proxy.address}`,
    NODE_EXTRA_CA_CERTS: join(space.root, 'ca.pem'),
  })
  const { model } = await runAgent(space, [WHOAMI])
  expect(model.results()[0]).toMatch(/^You are \[secret MCP_TOKEN/)
  expect(proxy.asked[0]).toEqual(['mcp.invalid:443', `Basic ${btoa('ana:pw')}`])
})
