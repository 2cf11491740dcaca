import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { cofre, runAgent, startCofre } from '../support/cli.ts'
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
