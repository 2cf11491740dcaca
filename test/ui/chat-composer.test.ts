import { expect, onTestFinished, test } from 'vitest'
import { expectAccessible, goTo, openApp } from '../support/browser.ts'
import { button, composer, conversation, finished, heldReply, send } from '../support/chat.ts'
import { startModel } from '../support/model-server.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

test('@ attaches a file found by a few letters, / lists commands, and the arrows recall messages', async () => {
  const space = workspace({ 'docs/price list.md': 'Tea costs 4.', '.env': 'A=1\n' })
  const { page, model } = await openApp(space, { model: ['First.', 'Second.'] })
  await page.getByRole('heading', { name: 'What shall we work on?' }).waitFor()
  await composer(page).fill('@.env')
  await page.getByRole('option', { name: /\.env.*Sealed/ }).waitFor()
  await composer(page).fill('Read @prlist')
  await page.getByRole('option', { name: 'docs/price list.md' }).waitFor()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await page.keyboard.press('Shift+Enter')
  await page.keyboard.type('please')
  const first = 'Read @"docs/price list.md" \nplease'
  expect(await composer(page).inputValue()).toBe(first)
  await page.keyboard.press('Enter')
  await finished(page, 'First.')
  expect(model.received()).toContain('Tea costs 4.')
  await send(page, '/api/users is slow')
  await finished(page, 'Second.')

  const recalled = []
  for (const key of ['ArrowUp', 'ArrowUp', 'ControlOrMeta+End', 'ArrowDown', 'ArrowDown']) {
    await page.keyboard.press(key)
    recalled.push(await composer(page).inputValue())
  }
  expect(recalled).toEqual(['/api/users is slow', first, first, '/api/users is slow', ''])

  await send(page, '/export pdf')
  await page.getByRole('alert').getByText('/export takes md or json.').waitFor()
  expect(await composer(page).inputValue()).toBe('/export pdf')
  await composer(page).fill('/')
  await expect.poll(() => page.getByRole('option').count()).toBe(6)
  await page.keyboard.type('cr')
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Credentials', exact: true }).waitFor()
  expect(model.requests).toHaveLength(2)
})

test('messages queue while the agent works, and Stop hands them back', async () => {
  const reply = heldReply()
  const { page, model } = await openApp(workspace(), { model: [reply.step] })
  await send(page, 'Start')
  await reply.write('Thinking it over. ')
  await conversation(page).getByText('Thinking it over.').waitFor()
  for (const message of ['Never mind this', 'Then test it']) await send(page, message)
  await expect.poll(() => page.getByText('Queued').count()).toBe(2)
  await button(page, 'Remove from the queue').first().click()
  await expect.poll(() => page.getByText('Queued').count()).toBe(1)
  await composer(page).fill('half typed')
  await page.keyboard.press('Escape')
  await finished(page, 'Stopped.')
  await expect.poll(() => composer(page).inputValue()).toBe('Then test it\n\nhalf typed')
  expect(model.requests).toHaveLength(1)
})

test('shows a retry and the tokens used, and switches model in mid-session', async () => {
  const usage = { prompt_tokens: 31_000, completion_tokens: 1000 }
  const model = await startModel([
    { status: 429, headers: { 'retry-after': '0' } },
    { text: 'First.', usage },
  ])
  onTestFinished(model.close)
  const space = workspace()
  const choice = { provider: 'openai-compatible', baseUrl: model.url, model: 'earlier' }
  space.open().cofre.host.settings.update((settings) => ({ ...settings, model: choice }))
  const { page } = await openApp(space)
  await send(page, 'Hello')
  await finished(page, 'First.')
  await conversation(page)
    .getByText(/Trying again after/)
    .waitFor()
  expect(await page.getByRole('img', { name: /31,000 tokens sent/ }).textContent()).toMatch(
    /32K tokens.*25% of context/,
  )

  await button(page, 'Model: earlier').click()
  await page.getByRole('menuitem', { name: 'scripted' }).click()
  await button(page, 'Model: scripted').waitFor()
  await send(page, 'Again')
  await finished(page)
  expect(model.requests.map((request) => request.model)).toEqual(['earlier', 'earlier', 'scripted'])
})

test('a message that no model can take stays in the composer', async () => {
  const space = workspace()
  const withoutKey = { provider: 'anthropic', baseUrl: 'http://127.0.0.1:9/v1', model: 'any' }
  space.open().cofre.host.settings.update((settings) => ({ ...settings, model: withoutKey }))
  const { page } = await openApp(space)
  await send(page, 'Keep me')
  await button(page, 'Choose a model').waitFor()
  expect(await composer(page).inputValue()).toBe('Keep me')
  await button(page, 'Choose a model').click()
  await page.getByRole('dialog', { name: 'Settings' }).waitFor()
})

test('a pasted key is taken out of the message, and can be saved through the card', async () => {
  const key = `sk_test_${'Zq8vK2mXp4Lr7TnB'.repeat(2)}`
  const space = workspace()
  const { page, model } = await openApp(space, { model: [] })
  await send(page, `  Use ${key} for payments`)
  await finished(page)
  await page.getByText('STRIPE_SECRET_KEY was not sent').waitFor()
  await expectAccessible(page)
  await button(page, 'Save it in .env…').click()
  await page.locator('.credential-card input:focus').waitFor()
  await button(page, /^Save/).click()
  await page.getByText('Saved in .env: STRIPE_SECRET_KEY').waitFor()
  expect(space.read('.env')).toContain(`STRIPE_SECRET_KEY=${key}`)

  await composer(page).press('ArrowUp')
  expect(await composer(page).inputValue()).toBe('Use [secret STRIPE_SECRET_KEY] for payments')
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))
  for (const place of [model.received(), allTextUnder(space.data), stored, await page.content()])
    expect(place).not.toContain(key)
})

test('Enter leaves a package name alone, and a double click on Continue sends once', async () => {
  const space = workspace({ 'src/types/node.ts': '' })
  const { page, model } = await openApp(space, { model: [{ status: 400 }] })
  await composer(page).fill('please install @types/node')
  await page.getByRole('option', { name: 'src/types/node.ts' }).waitFor()
  await page.keyboard.press('Enter')
  // Both clicks come before any answer, however fast the machine.
  await button(page, 'Continue').evaluate((element) => [element.click(), element.click()])
  await finished(page)
  await send(page, 'Last')
  await expect.poll(() => model.requests.at(-1).messages.at(-1).content).toBe('Last')
  const said = model.requests.at(-1).messages.filter(({ role }) => role === 'user')
  expect(said.map(({ content }) => content)).toEqual(['please install @types/node', 'Continue.', 'Last'])
})

test('Ctrl+G finds a prompt in another session, with its half-written note', async () => {
  const write = { tool: 'write_file', args: { path: 'a.txt', content: 'x' } }
  const { page } = await openApp(workspace(), { model: [write] })
  await send(page, 'Write it')
  await button(page, 'Decline with a note').click()
  const note = page.getByRole('textbox', { name: 'Note to the model' })
  await note.fill('Call it b')
  await goTo(page, 'New session')
  await page.getByRole('heading', { name: 'What shall we work on?' }).waitFor()
  await page.keyboard.press('ControlOrMeta+g')
  await page.locator('[data-prompt]:focus').waitFor()
  expect(await note.inputValue()).toBe('Call it b')
})
