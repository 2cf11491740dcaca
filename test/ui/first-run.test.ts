import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { startModel } from '../support/model-server.ts'
import { startServer } from '../support/platform.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const press = (page, name) => page.getByRole('button', { name, exact: true }).click()

async function say(page, text) {
  await page.locator('[data-composer]:focus').fill(text)
  await page.keyboard.press('Enter')
}

async function started(steps) {
  const model = await startModel(steps)
  onTestFinished(model.close)
  return model
}

test('leads from nothing to a working session', async () => {
  const space = workspace()
  mkdirSync(join(space.home, 'code/loja de café'), { recursive: true })
  const model = await started([{ status: 401 }, 'OK', 'Hello from the model.'])
  const { page } = await openApp(space, { folder: null })
  await expectAccessible(page)

  await press(page, 'Choose a project folder')
  await press(page, 'Open this folder')
  await page.getByRole('alert').getByText('all your personal files').waitFor()
  await page.getByLabel('Folder path').fill('~/nowhere')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert').innerText()).resolves.toContain('nowhere')
  await page.getByLabel('Folder path').fill('~/co')
  await page.getByRole('option', { name: 'code' }).click()
  await page.getByRole('option', { name: 'loja de café' }).waitFor()
  await expectAccessible(page)
  await page.getByRole('option', { name: 'loja de café' }).click()
  await press(page, 'Open this folder')

  const key = `canary-${crypto.randomUUID()}`
  await page.getByText('OpenAI-compatible').click()
  await page.getByLabel('Address').fill('no address')
  await press(page, 'List models')
  await page.getByText('Give an address that starts with').waitFor()
  await page.getByLabel('Address').fill(`${model.url}/chat/completions`)
  await page.getByLabel('API key').fill(key)
  await page.getByText('only your account can read').waitFor()
  await press(page, 'List models')
  await page.getByText('Connected: 1 model').waitFor()
  await press(page, 'Connect and start')
  await page.getByText('did not accept the key').waitFor()
  expect(allTextUnder(space.data)).not.toContain(key)
  await expectAccessible(page)

  await press(page, 'Connect and start')
  await say(page, 'Hi')
  await page.getByText('Hello from the model.').first().waitFor()
  expect(await page.title()).toBe('loja de café · Cofre')
  expect(allTextUnder(space.data)).toContain(key)
})

test('needs no mouse, and finds a model among hundreds', async () => {
  const space = workspace()
  mkdirSync(join(space.home, 'code/shop'), { recursive: true })
  const data = Array.from({ length: 300 }, (_, index) => ({ id: `maker/Model-${index}` }))
  const server = await startServer((_request, response) => response.end(JSON.stringify({ data })))
  const { page } = await openApp(space, { folder: null, size: [800, 600] })
  const options = () => page.getByRole('option').allTextContents()
  async function keys(...names) {
    for (const name of names) await page.keyboard.press(name)
  }
  await page.evaluate(() => {
    window.submits = 0
    addEventListener('submit', () => window.submits++, true)
  })

  await keys('Enter')
  await expect.poll(options).toEqual(['code'])
  await keys('ArrowDown', 'Enter')
  expect(await page.evaluate(() => window.submits), 'Enter on a folder only goes into it').toBe(0)
  await expect.poll(options).toEqual(['shop'])
  await keys('Enter')
  await page.locator('[type=radio]:focus').waitFor()
  expect(await page.title()).toBe('code · Cofre')
  await keys('ArrowLeft', 'Tab')
  await page.keyboard.insertText(`${server.url}/v1`)
  expect(await page.getByLabel('Address').inputValue()).toBe(`${server.url}/v1`)
  await keys('Enter')
  await page.getByText('Choose a model first.').waitFor()
  await expect.poll(options).toHaveLength(300)
  expect(await page.getByText('Connected').count()).toBe(0)
  await keys('Tab', 'Tab', 'Tab')
  await page.keyboard.type('model 99')
  await expect.poll(options).toEqual(['maker/Model-199', 'maker/Model-299', 'maker/Model-99'])
  await expectAccessible(page)
  const model = page.getByRole('textbox', { name: 'Model' })
  await keys('Enter')
  expect(await model.inputValue()).toBe('maker/Model-199')
  await keys('ArrowDown', 'ArrowDown', 'Enter')
  expect(await model.inputValue()).toBe('maker/Model-299')
})

test('offers an Ollama that is running', async () => {
  const ollama = await started(['OK'])
  const { page } = await openApp(workspace(), { env: { OLLAMA_HOST: new URL(ollama.url).origin } })
  await press(page, 'Use Ollama')
  await press(page, 'Connect and start')
  await page.locator('[data-composer]').waitFor()
  expect(ollama.requests.map((request) => request.model)).toEqual(['scripted'])
})

test('goes straight to Firebase or credentials with no model, in a small window', async () => {
  const { page } = await openApp(workspace(), { size: [800, 600] })
  await page.getByRole('button', { name: 'Get Firebase sign-in' }).click()
  await page.locator('[data-firebase-setup] :focus').waitFor()
  await press(page, 'Close panel')
  await page.getByRole('button', { name: 'Store your keys' }).click()
  await page.getByRole('complementary', { name: 'Credentials' }).waitFor()
  expect((await page.getByRole('main').boundingBox()).width).toBeGreaterThanOrEqual(400)
})
