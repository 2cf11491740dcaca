import { once } from 'node:events'
import { expect, test } from 'vitest'
import { expectAccessible, openApp, openSettings } from '../support/browser.ts'
import { button, finished, send } from '../support/chat.ts'
import { startModel } from '../support/model-server.ts'
import { startProvider } from '../support/providers/server.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

test('two providers are set up, used in one session, and one is removed', async ({ onTestFinished }) => {
  const space = workspace()
  const held = Promise.withResolvers()
  const openai = await startProvider('openai', [(_, response) => held.resolve(response), 'OK', 'First.'])
  const ollama = await startModel(['Second.'])
  onTestFinished(ollama.close)
  const { page } = await openApp(space)

  await page.getByText('OpenAI', { exact: true }).click()
  await page.getByText('Advanced').click()
  await page.getByLabel('Address').fill(openai.choice.baseUrl)
  await page.getByLabel('API key').fill(openai.key)
  await button(page, 'Connect and start').click()
  await page.getByText('Choose a model first.').waitFor()
  await page.getByRole('option', { name: /^gpt-6\.2-sol 272K/ }).click()
  await page.getByText('272,000 tokens of context').waitFor()
  await page.getByText('High', { exact: true }).click()
  await button(page, 'Test connection').click()
  const closed = once(await held.promise, 'close')
  await button(page, 'Cancel the test').click()
  await closed
  await button(page, 'Test connection').waitFor()
  expect(await page.locator('.model-form .callout').count()).toBe(0)

  await button(page, 'Connect and start').click()
  await send(page, 'Hello')
  await finished(page, 'First.')
  expect(openai.bodies().at(-1).reasoning.effort).toBe('high')
  await page.getByRole('img', { name: /About \$0\.0008 at list prices/ }).waitFor()

  await openSettings(page, 'Model')
  await page.getByText('Ollama', { exact: true }).click()
  await page.getByLabel('Address').fill(ollama.url)
  await page.getByRole('textbox', { name: 'Model' }).fill('scripted')
  await button(page, 'Save').click()
  await page.getByText('Model saved').waitFor()
  await page.reload()
  expect(await page.getByRole('radio', { name: 'Ollama' }).isChecked()).toBe(true)
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await send(page, 'Again')
  await finished(page, 'Second.')
  await page.getByText('$0.0008+').waitFor()

  await button(page, 'Model: scripted').click()
  await page.getByRole('menuitem', { name: /gpt-6\.2-sol/ }).click()
  await button(page, 'Model: gpt-6.2-sol').click()
  await page.getByRole('menuitem', { name: 'Reasoning: Low' }).click()
  await expect.poll(() => allTextUnder(space.data)).toContain('"effort": "low"')

  await openSettings(page, 'Model')
  await button(page, /^Remove OpenAI/).click()
  await button(page, 'Remove').click()
  await button(page, /^Remove OpenAI/).waitFor({ state: 'detached' })
  await expect.poll(() => allTextUnder(space.data)).not.toContain(openai.key)
})
