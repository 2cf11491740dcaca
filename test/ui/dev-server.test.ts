import { expect, test } from 'vitest'
import { expectAccessible, goTo, openApp } from '../support/browser.ts'
import { workspace } from '../support/workspace.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'

const SERVER = `
  process.loadEnvFile()
  console.log('<b>password</b>', process.env.DB_PASSWORD)
  const server = require('http').createServer((_, response) => response.end(process.env.DB_PASSWORD))
  server.listen(0, '127.0.0.1', () => console.log('Local: http://127.0.0.1:' + server.address().port + '/'))`

const shop = (dev) =>
  workspace({
    'package.json': JSON.stringify({ scripts: { dev } }),
    'server.cjs': SERVER,
    '.env': `DB_PASSWORD=${CANARY}\n`,
  })

test('the panel starts and stops the server, and says what real values expose before using them', async () => {
  const { page } = await openApp(shop('node server.cjs'), { model: [] })
  await goTo(page, 'Dev server')
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const link = page.getByRole('link', { name: /127\.0\.0\.1/ })
  const served = async () => (await fetch(await link.getAttribute('href'))).text()
  const log = page.getByRole('log', { name: 'Log', exact: true })

  await page.getByText('npm run dev').waitFor()
  await expectAccessible(page)
  await press('Start server')
  expect(await served()).not.toContain(CANARY)
  expect(await log.textContent()).toContain('<b>password</b>')

  await press('Run with real values')
  const dialog = page.getByRole('alertdialog')
  expect(await dialog.textContent()).toContain('send them anywhere')
  await expectAccessible(page)
  await press('Run with real values', dialog)
  await page.getByText('Real values are in use').waitFor()
  await expect.poll(served).toBe(CANARY)
  expect(await log.textContent()).toContain('[secret DB_PASSWORD]')
  expect(await page.content()).not.toContain(CANARY)
  await expectAccessible(page)

  // The chat says so too, and has its own way back.
  await press('Return to stand-ins', page.locator('.chat-footer'))
  await page.getByText('The dev server has real values').waitFor({ state: 'detached' })
  await page.getByText('Secrets are stand-ins').waitFor()
  await expect.poll(served).not.toBe(CANARY)
  await press('Stop server')
  await page.getByText('Stopped', { exact: true }).waitFor()
  expect(await link.count()).toBe(0)
})

test('a failure and a missing script are explained, in Portuguese too', async () => {
  const space = shop(undefined)
  const { page } = await openApp(space, { model: [], locale: 'pt-BR', size: [800, 600] })
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^Servidor/ })
    .click()
  await page.getByText('Nada para iniciar ainda').waitFor()
  await expectAccessible(page)

  space.write('package.json', JSON.stringify({ scripts: { dev: 'not-installed' } }))
  await page.getByRole('button', { name: 'Procurar de novo' }).click()
  await page.getByRole('button', { name: 'Iniciar servidor', exact: true }).click()
  await page.getByRole('alert').getByText('as dependências estão instaladas?').waitFor()
  await page.getByText('[Cofre] npm run dev (valores substitutos)').waitFor()
  await expectAccessible(page)
})

test('Start shows a dangerous script and asks first', async () => {
  const space = shop('rm -rf data && node server.cjs')
  space.write('data/shop.db', 'rows')
  const { page } = await openApp(space, { model: [] })
  await goTo(page, 'Dev server')
  await page.getByRole('button', { name: 'Start server' }).click()
  const dialog = page.getByRole('alertdialog')
  await dialog.getByText('rm -rf data && node server.cjs').waitFor()
  await expectAccessible(page)
  expect(space.read('data/shop.db')).toBe('rows')
  await dialog.getByRole('button', { name: 'Start server' }).click()
  await page.getByText('Running', { exact: true }).waitFor()
})
