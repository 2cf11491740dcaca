import { expect, onTestFinished, test } from 'vitest'
import { openApp, openSettings } from '../support/browser.ts'
import { startModel } from '../support/model-server.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const look = (page) =>
  page.evaluate(() => [document.documentElement.lang, getComputedStyle(document.body).backgroundColor])
const LIGHT = 'rgb(252, 252, 250)'
const DARK = 'rgb(22, 24, 23)'

test('theme and language follow the system until they are chosen', async () => {
  const { page } = await openApp(workspace(), { locale: 'pt-BR', theme: 'dark' })
  expect(await look(page)).toEqual(['pt-BR', DARK])
  await openSettings(page, 'Geral')
  await page.getByText('Claro').click()
  await page.getByText('English').click()
  await page.getByRole('tab', { name: 'General' }).waitFor()
  await page.reload()
  await expect.poll(() => look(page)).toEqual(['en-US', LIGHT])
})

test('a saved model key is never shown again, stays through a change of model, and can be removed', async () => {
  const space = workspace()
  const model = await startModel()
  onTestFinished(model.close)
  const key = `canary-${crypto.randomUUID()}`
  const { page } = await openApp(space)
  await openSettings(page, 'Model')
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('API key').fill('meant for Anthropic')
  await dialog.getByText('OpenAI-compatible').click()
  await dialog.getByLabel('Address').fill(model.url)
  expect(await dialog.getByLabel('API key').inputValue()).toBe('')
  await dialog.getByLabel('API key').fill(key)
  await dialog.getByRole('textbox', { name: 'Model' }).fill('first')
  await page.keyboard.press('Enter')
  await page.getByText('Model saved').waitFor()

  await page.reload()
  expect(await dialog.getByPlaceholder('Saved.').inputValue()).toBe('')
  await dialog.getByRole('textbox', { name: 'Model' }).fill('second-model')
  await page.keyboard.press('Enter')
  await expect.poll(() => allTextUnder(space.data)).toContain('second-model')
  expect(allTextUnder(space.data)).toContain(key)
  await dialog.getByRole('button', { name: 'Remove the saved key' }).click()
  await page.getByRole('alertdialog').waitFor()
  expect(allTextUnder(space.data)).toContain(key)
  await page.getByRole('button', { name: 'Remove', exact: true }).click()
  await dialog.getByPlaceholder('If the server needs one').waitFor()
  expect(allTextUnder(space.data)).not.toContain(key)
})

test('Settings opens from the keyboard and gives the focus back', async () => {
  const { page } = await openApp(workspace())
  await page.getByRole('button', { name: 'Settings', exact: true }).press('Enter')
  await page.locator('[role=tab]:focus').waitFor()
  await page.keyboard.press('Shift+Tab')
  await page.locator('[role=dialog] :focus').waitFor()
  await page.getByRole('tab', { name: 'Model' }).press('End')
  await page.getByRole('heading', { name: 'Keyboard shortcuts' }).waitFor()
  await page.keyboard.press('Escape')
  await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toBe('Settings')
})
