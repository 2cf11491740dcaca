import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { button, conversation, finished, send } from '../support/chat.ts'
import { until } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

test('an edit saved while a command runs is shown before a rewind, and can be kept', async () => {
  const space = workspace({ 'notes.txt': 'old\n' })
  const made = () => existsSync(join(space.project, 'made.txt'))
  const command = `touch made.txt; ${until('grep -q mine notes.txt')}`
  const { page } = await openApp(space, { model: [{ tool: 'run_command', args: { command } }] })
  await send(page, 'Build it')
  await button(page, 'Yes').click()
  await expect.poll(made).toBe(true)
  space.write('notes.txt', 'mine\n')
  await finished(page)

  await send(page, '/undo')
  const dialog = page.getByRole('dialog')
  await dialog.getByText('made.txt').waitFor()
  await dialog.getByText('notes.txt').click()
  await expectAccessible(page)
  await button(dialog, 'Rewind').click()
  await dialog.waitFor({ state: 'detached' })
  await conversation(page).getByText('Build it').waitFor({ state: 'detached' })
  expect([space.read('notes.txt'), made()]).toEqual(['mine\n', false])
})
