import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { expectAccessible, openApp, openSettings } from '../support/browser.ts'
import { approval, button, composer, finished } from '../support/chat.ts'
import { remoteMcp } from '../support/remote-mcp.ts'
import { workspace } from '../support/workspace.ts'

const official = (name) =>
  join(import.meta.dirname, `../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)

test('servers are imported, added and signed in to in Settings, and used from a command in the chat', async () => {
  const remote = await remoteMcp()
  const space = workspace({
    '.mcp.json': JSON.stringify({
      mcpServers: { files: { command: 'node', args: [official('filesystem'), '.'] } },
    }),
    '.agents/commands/look-around.md': '---\ndescription: Tries each server\n---\nTry each server.',
  })
  const todos = [
    { content: 'Ask the servers', status: 'completed' },
    { content: 'Report', status: 'in_progress' },
  ]
  const { page, model } = await openApp(space, {
    model: [
      { tool: 'mcp__files__list_directory', args: { path: space.project } },
      { tool: 'mcp__all__echo', args: { message: 'hello' } },
      { tool: 'mcp__tracker__whoami' },
      { tool: 'update_todos', args: { todos } },
    ],
  })
  const shot = (name) =>
    process.env.COFRE_SHOTS && page.screenshot({ path: join(process.env.COFRE_SHOTS, `${name}.png`) })
  const row = (name) => page.getByRole('group', { name, exact: true })
  async function add(name, fill) {
    await button(page, 'Add a server').click()
    await page.getByLabel('Name', { exact: true }).fill(name)
    await fill(page.getByRole('dialog', { name: 'Add a server' }))
    await button(page, 'Add').click()
  }

  await openSettings(page, 'MCP servers')
  await button(row('files'), 'Import').click()
  await row('files').getByText('Starts when needed').waitFor()
  await add('all', (form) => form.getByLabel('Command').fill(`node "${official('everything')}"`))
  await add('tracker', async (form) => {
    await form.getByText('At an address').click()
    await form.getByLabel('Address', { exact: true }).fill(remote.url)
  })
  await button(row('tracker'), 'Start').click()
  await row('tracker').getByText('Needs a sign-in').waitFor()
  await button(row('tracker'), 'Sign in').click()
  const link = await row('tracker').getByRole('link').getAttribute('href')
  await expectAccessible(page)
  await shot('mcp-settings')
  await fetch(link)
  await row('tracker').getByText('Ready').waitFor()
  await page.keyboard.press('Escape')

  await composer(page).fill('/look-')
  await page.getByRole('option', { name: /look-around.*Tries each server/ }).click()
  await composer(page).press('Enter')
  for (const tool of ['files__list_directory', 'all__echo', 'tracker__whoami'])
    await button(approval(page, `Call mcp__${tool}`), 'Yes').click()
  await finished(page)
  await page.getByRole('list', { name: 'To-do list' }).getByText('Report').waitFor()
  await shot('mcp-chat')
  expect(model.results().join('\n')).toMatch(/\[FILE\] \.mcp\.json[^]*Echo: hello\nYou are \[secret /)
  expect(model.received()).toContain('Try each server.')
  expect(leaked(model.received() + (await page.content()), remote.tokens)).toEqual([])
})
