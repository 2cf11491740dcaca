import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { canary } from '../support/canary.ts'
import { button, composer, finished, send } from '../support/chat.ts'
import { workspace } from '../support/workspace.ts'

test('a refusal of sealed source offers a free name, and the model is told of the rename', async () => {
  const space = workspace({
    'src/queryKeys.ts': 'export const cart = 41\n',
    'src/apiKey.ts': `export default '${canary(1)}'\n`,
  })
  const read = (path) => ({ tool: 'read_file', args: { path } })
  const { page, model } = await openApp(space, {
    model: [
      read('src/apiKey.ts'),
      read('src/queryKeys.ts'),
      { text: 'It is sealed.' },
      read('src/queryIds.ts'),
    ],
  })
  await send(page, 'Look at the cart')
  await finished(page, 'It is sealed.')
  expect(model.results()[1]).not.toContain('request_credentials')

  await button(page, 'Rename…').click()
  const name = page.getByRole('textbox', { name: 'New name' })
  expect(await name.inputValue()).toBe('queryIds.ts')
  await expectAccessible(page)
  await name.press('Enter')
  await finished(page)
  expect(model.received()).toContain('I renamed src/queryKeys.ts to src/queryIds.ts')
  expect(model.results().at(-1)).toContain('cart = 41')
  expect(existsSync(join(space.project, 'src/queryKeys.ts'))).toBe(false)
  expect(await button(page, 'Rename…').count()).toBe(0)
  await expect.poll(() => composer(page).evaluate((box) => box === document.activeElement)).toBe(true)
})
