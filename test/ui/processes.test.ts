import { test } from 'vitest'
import { expectAccessible, goTo, openApp } from '../support/browser.ts'
import { button, finished, send, toggle } from '../support/chat.ts'
import { workspace } from '../support/workspace.ts'

test('each background process has its log and its controls in the panel', async () => {
  const start = (name, command) => ({ tool: 'start_process', args: { name, command, waitSeconds: 0 } })
  const calls = [start('worker', 'echo Waiting for $((1 + 1)) jobs; sleep 1000'), start('mailer', 'exit 3')]
  const space = workspace({ 'package.json': '{ "scripts": { "dev": "vite" } }' })
  const { page } = await openApp(space, { model: [{ calls }] })
  await toggle(page, 'Approve all')
  await send(page, 'Start the workers')
  await finished(page)
  await goTo(page, 'Dev server')
  const panel = page.getByRole('complementary')
  await button(panel, 'Start server').waitFor()

  await button(panel, 'worker').click()
  await panel.getByRole('log').getByText('Waiting for 2 jobs').waitFor()
  await expectAccessible(page)
  await button(panel, 'Stop process').click()
  await button(panel, 'Start process').click()
  await panel.getByRole('status').getByText('Running').waitFor()

  await button(panel, 'mailer').click()
  await panel.getByText('The process mailer exited with code 3.').waitFor()
  await button(panel, 'Remove from the list').click()
  await button(panel, 'mailer').waitFor({ state: 'detached' })
})
