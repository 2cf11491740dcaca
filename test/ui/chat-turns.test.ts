import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { button, composer, conversation, downloaded, finished, send, toggle } from '../support/chat.ts'
import { startServer } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'
const write = (path, content) => ({ tool: 'write_file', args: { path, content } })

test('a turn can be reviewed and rewound, without losing what the user changed since', async () => {
  const space = workspace({ 'a.txt': 'one\n', 'b.txt': 'two\n' })
  const calls = [write('a.txt', 'ONE\n'), write('b.txt', 'TWO\n'), write('c.txt', 'new\n')]
  const { page } = await openApp(space, { model: ['Hello.', { calls }] })
  await toggle(page, 'Auto-approve diffs')
  await send(page, 'Hi')
  await finished(page, 'Hello.')
  await send(page, 'Shout')
  await finished(page)
  const dialog = page.getByRole('dialog')
  await button(page, 'Review changes').click()
  await expect
    .poll(() => dialog.locator('[data-kind=added]').allTextContents())
    .toEqual(['+ONE', '+TWO', '+new'])
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  space.write('b.txt', 'mine\n')
  await send(page, '/undo')
  await button(dialog, 'Rewind').click()
  await expect.poll(() => dialog.getByRole('listitem').allTextContents()).toEqual(['b.txt'])
  expect(space.read('a.txt')).toBe('ONE\n')
  await expectAccessible(page)
  await button(dialog, 'Keep my edits').click()
  await dialog.waitFor({ state: 'detached' })
  await conversation(page).getByText('Shout').waitFor({ state: 'detached' })
  expect([space.read('a.txt'), space.read('b.txt')]).toEqual(['one\n', 'mine\n'])
  expect(existsSync(join(space.project, 'c.txt'))).toBe(false)
  await expect.poll(() => composer(page).inputValue()).toBe('Shout')
  await conversation(page).getByText('Hello.').waitFor()
})

test('exports in both formats, saves the report that was read, and compacts', async () => {
  const { page } = await openApp(workspace(), { model: ['Teapot.', 'Kettle.', 'They spoke of tea.'] })
  await send(page, 'Name a thing')
  await finished(page, 'Teapot.')
  const markdown = await downloaded(page, () => send(page, '/export'))
  expect(markdown).toEqual({ name: expect.stringMatching(/\.md$/), text: expect.stringContaining('Teapot.') })
  const json = await downloaded(page, () => send(page, '/export json'))
  expect(JSON.stringify(JSON.parse(json.text))).toContain('Name a thing')

  await button(page, 'Session actions').click()
  await page.getByRole('menuitem', { name: 'Report an issue' }).click()
  const lines = page.getByRole('dialog').locator('.code-line')
  await lines.getByText('Teapot.').waitFor()
  await expectAccessible(page)
  const shown = (await lines.allTextContents()).join('\n')
  expect((await downloaded(page, () => button(page, 'Save report').click())).text).toBe(shown)

  await send(page, 'Another')
  await finished(page, 'Kettle.')
  await send(page, '/compact')
  await button(page, 'Earlier messages were summarised for the model').click()
  await conversation(page).getByText('They spoke of tea.').waitFor()
})

test('/te2e asks once for a form, and shows its screenshot and a report of what Cofre saw', async () => {
  const { url } = await startServer((_request, response) =>
    response.end('<h1>Shop</h1><input aria-label=E-mail><button>Join</button>'),
  )
  const refOf = (name, { messages }) => new RegExp(`"${name}".*ref=(\\w+)`).exec(messages.at(-1).content)[1]
  const steps = [
    { step: 'Join', passed: true, actions: [2, 3] },
    { step: 'Get an e-mail', passed: true },
    { step: 'Pay', passed: false, detail: 'No button' },
  ]
  const { page } = await openApp(workspace(), {
    model: [
      { tool: 'browser_navigate', args: { url } },
      (body) => {
        const actions = [
          { action: 'type', ref: refOf('E-mail', body), text: 'ana@example.com' },
          { action: 'click', ref: refOf('Join', body) },
        ]
        return { tool: 'browser_actions', args: { actions } }
      },
      { tool: 'browser_screenshot' },
      { tool: 'report_test_result', args: { passed: false, steps } },
      { tool: 'report_test_result', args: { steps: steps.slice(0, 1) } },
    ],
  })
  await send(page, '/te2e the shop')
  await page.locator('[data-prompt]').getByText(url).first().waitFor()
  await button(page, 'Yes').click()
  const list = page.getByRole('group', { name: 'Do these 2 things' })
  expect(await list.getByText('Click button "Join"').textContent()).toBe('Click button "Join"')
  await button(list, 'Yes').click()
  await finished(page)
  await button(
    page,
    /On the page Type "ana@example.com" into textbox "E-mail"; Click button "Join"/,
  ).waitFor()
  await page.getByText('Cofre saw: Click button "Join"').waitFor()
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Get an e-mail' })
    .getByText('Only the model’s word')
    .waitFor()
  await page.getByText('Not tested: no page was opened').waitFor()
  await expect
    .poll(() => page.getByRole('img', { name: 'Screenshot' }).evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0)
  await page.getByText('The test failed').waitFor()
  await page
    .getByRole('listitem')
    .filter({ hasText: 'No button' })
    .getByRole('img', { name: 'Failed' })
    .waitFor()
  await expectAccessible(page)
})
