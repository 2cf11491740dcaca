import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { approval, button, conversation, finished, send } from '../support/chat.ts'
import { canary } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

test('a command that the user says made a secret goes on using it, and its dotenv file can be kept', async () => {
  const space = workspace()
  const command = 'n=nv; echo PORT=1 > .e$n.test; until [ -e go ]; do touch up; sleep 0.05; done; wc -c dep*y'
  const { page, model } = await openApp(space, { model: [{ tool: 'run_command', args: { command } }] })
  await send(page, 'Go')
  await button(approval(page, 'Run this command?'), 'Yes').click()
  await expect.poll(() => existsSync(join(space.project, 'up'))).toBe(true)
  space.write('deploy.key', canary())
  const author = approval(page, /A secret appeared in deploy\.key/)
  await button(author, 'Keep it hidden').waitFor()
  await expectAccessible(page)
  space.write('go', '')
  await button(author, 'The command made it').click()
  await button(approval(page, /\.env\.test .* Set it aside\?/), 'No').click()
  await finished(page)
  expect(model.results()[0]).toContain('24 deploy.key')
  await conversation(page)
    .getByText(/\.env\.test .* left in place/)
    .waitFor()
})
