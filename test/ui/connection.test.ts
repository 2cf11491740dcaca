import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { serve } from '@hono/node-server'
import { expect, onTestFinished, test } from 'vitest'
import { createApp } from '../../desktop/api/app.ts'
import { rememberProject } from '../../desktop/core/base/recent-projects.ts'
import { expectAccessible, newPage, noOllama, openApp } from '../support/browser.ts'
import { button, conversation, finished, heldReply, send } from '../support/chat.ts'
import { startModel } from '../support/model-server.ts'
import { workspace } from '../support/workspace.ts'

/** The API as Electron mounts it, in this process, so that a test can play the shell's part. */
async function openAsElectron(space, pickFolder, env = {}) {
  const { cofre } = space.open({ OLLAMA_HOST: await noOllama(), ...env })
  const { fetch } = createApp(cofre, { kind: 'electron', pickFolder })
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false })
  await once(server, 'listening')
  const stop = () => server.close().closeAllConnections()
  onTestFinished(stop)
  const { port } = server.address()
  const page = await newPage()
  await page.goto(`http://127.0.0.1:${port}/`)
  await page.getByRole('navigation').waitFor()
  return { page, cofre, stop, resume: () => server.listen(port, '127.0.0.1') }
}

test('a link lets one browser in, and leaves no code or cookie behind', async () => {
  const { page, link, cofre } = await openApp(workspace())
  expect(page.url()).not.toContain('code')
  expect(await page.context().cookies()).toEqual([])

  const second = await newPage()
  await second.goto(link)
  await second.getByText('This browser needs a new link').waitFor()
  await expectAccessible(second)

  cofre.child.stdin.write('\n')
  const links = () => cofre.output.stdout.trim().split('\n')
  await expect.poll(links).toHaveLength(2)
  await second.goto(links()[1])
  await second.getByRole('navigation').waitFor()
})

test('a break in the connection is shown, loses nothing typed, and is caught up with', async () => {
  const space = workspace()
  const { page, cofre, stop, resume } = await openAsElectron(space, async () => space.project)
  await page.getByRole('button', { name: 'Choose a project folder' }).click()
  await page.getByRole('textbox', { name: 'Model' }).fill('half typed')
  stop()
  await page.getByText('Reconnecting…').waitFor()
  await expectAccessible(page)

  mkdirSync(join(space.root, 'missed'))
  rememberProject(cofre.host, join(space.root, 'missed'))
  resume()
  await page.getByRole('button', { name: 'missed', exact: true }).waitFor()
  expect(await page.getByText('Reconnecting…').count()).toBe(0)
  expect(await page.getByRole('textbox', { name: 'Model' }).inputValue()).toBe('half typed')
})

test('a reply that was written during a break is there afterwards, once', async () => {
  const space = workspace()
  const reply = heldReply()
  const model = await startModel([reply.step])
  onTestFinished(model.close)
  const { page, stop, resume } = await openAsElectron(space, async () => space.project, model.env)
  await button(page, 'Choose a project folder').click()
  await send(page, 'Count')
  await reply.write('One, ')
  await conversation(page).getByText('One,').waitFor()
  stop()
  await page.getByText('Reconnecting…').waitFor()
  await reply.write('two.')
  await reply.end()
  resume()
  await finished(page, 'One, two.')
})

test('the native menu and a second launch steer the window', async () => {
  const space = workspace()
  const { page, cofre } = await openAsElectron(space, async () => space.project)
  const choose = (action) => cofre.host.events.emit({ type: 'menu', action })
  choose('open-project')
  await expect.poll(() => page.title()).toBe('project · Cofre')
  choose('settings')
  await page.getByRole('dialog', { name: 'Settings' }).waitFor()
  choose('credentials')
  await page.getByRole('complementary', { name: 'Credentials' }).waitFor()

  const other = join(space.root, 'other')
  mkdirSync(other)
  rememberProject(cofre.host, other)
  cofre.host.events.emit({ type: 'show', projectId: cofre.project(other).id })
  await expect.poll(() => page.title()).toBe('other · Cofre')
})
