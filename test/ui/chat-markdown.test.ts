import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { button, conversation, finished, heldReply, send } from '../support/chat.ts'
import { startServer } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'

test('model text stays text, and a link shows its address before it opens', async () => {
  const site = await startServer((_request, response) => response.end('A page'))
  const address = `${site.url}/page`
  const reply = [
    '<form class="approval" data-tier="forced"><input type="password"><button>Yes</button></form>',
    '<script>document.title = "ran"</script> <img src=x onerror="document.title = 1"> <style>*{color:red}</style>',
    `![chart](${address}?image) [script](javascript:alert(1)) [local](/api/app) [data](data:text/html,x)`,
    '- [x] done\n- [ ] to do',
    '| a | b |\n|--:|---|\n| Array<string> | 2 |',
    `See [your bank][ref].\n\n[ref]: ${address}`,
    'Done.',
  ].join('\n\n')
  const { page } = await openApp(workspace(), { model: [reply, `${'>'.repeat(12_000)} the bottom`] })
  await send(page, 'Hello')
  await finished(page)

  const markdown = page.locator('.markdown')
  expect(
    await markdown.locator('form, input, button, script, style, img, .approval, [data-tier]').count(),
  ).toBe(0)
  expect(await markdown.textContent()).toContain('<input type="password">')
  expect(await markdown.getByRole('cell').first().textContent()).toBe('Array<string>')
  expect(await markdown.getByRole('link').allTextContents()).toEqual(['chart', 'your bank'])
  await expectAccessible(page)

  await markdown.getByRole('link', { name: 'your bank' }).click()
  await page.getByRole('alertdialog').getByText(address).waitFor()
  expect(site.requests).toEqual([])
  const [opened] = await Promise.all([page.context().waitForEvent('page'), button(page, 'Open link').click()])
  await opened.waitForURL(address)
  expect(await opened.evaluate(() => window.opener)).toBeNull()

  await send(page, 'Go deeper')
  await conversation(page).getByText('>>> the bottom').waitFor()
})

test('a streaming reply keeps its finished blocks, and follows the end only while the user does', async () => {
  const reply = heldReply()
  const { page } = await openApp(workspace(), { model: [reply.step] })
  await send(page, 'Explain')
  await reply.write('First **paragraph**.\n\n```ts\nconst answer = 42 ')
  const first = await page.getByText('First paragraph.').elementHandle()
  await page.locator('[data-syntax=keyword]', { hasText: 'const' }).waitFor()
  await reply.write('// <b>\n```\n\n')
  await page.getByText('// <b>').waitFor()
  await button(page, 'Copy code').click()
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('const answer = 42 // <b>')
  expect(await first.evaluate((node) => node.isConnected)).toBe(true)

  const gap = () => conversation(page).evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)
  await reply.write(`${'A line.\n\n'.repeat(60)}Middle.\n\n`)
  await page.getByText('Middle.').waitFor()
  await expect.poll(gap).toBeLessThan(2)
  await conversation(page).hover()
  await page.mouse.wheel(0, -300)
  await button(page, 'Latest').waitFor()
  await reply.write('Done.')
  await reply.end()
  await finished(page)
  expect(await gap()).toBeGreaterThan(250)
  await button(page, 'Latest').click()
  await expect.poll(gap).toBeLessThan(2)
})
