import { parseEnv } from 'node:util'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { expectAccessible, goTo, openApp } from '../support/browser.ts'
import { canary, stripeKey } from '../support/canary.ts'
import { send } from '../support/chat.ts'
import { askForStripe } from '../support/shop.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const [sk, pk] = [stripeKey('sk', 'test'), stripeKey('pk', 'test')]

async function openPanel(space, model = []) {
  const { page } = await openApp(space, { model })
  await goTo(page, 'Credentials')
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const field = (name) => page.getByLabel(name, { exact: true })
  async function paste(name, text) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text)
    await field(name).press('ControlOrMeta+v')
  }
  return { page, press, field, paste }
}

test('the Stripe card catches mistakes, saves to .env alone and then shows names only', async () => {
  const space = workspace()
  const { page, press, field, paste } = await openPanel(space)
  await page.getByText('No credentials yet').waitFor()
  await expectAccessible(page)
  await press('Stripe')
  await press('Save to .env')
  await page.getByText('STRIPE_SECRET_KEY is required.').waitFor()

  await paste('Secret key', `STRIPE_SECRET_KEY=${pk}\nSTRIPE_PUBLISHABLE_KEY="${sk}"\nPORT=1\n`)
  await page.getByText('Filled 2 fields from the paste. Left out: PORT.').waitFor()
  await page.getByText('Are the keys swapped?').first().waitFor()
  await expectAccessible(page)
  await press('Swap them')
  expect(await field('Secret key').getAttribute('type')).toBe('password')
  await press('Show Secret key')
  expect(await field('Secret key').getAttribute('type')).toBe('text')
  expect(await field('Secret key').inputValue()).toBe(sk)

  await field('Publishable key').fill(stripeKey('pk', 'live'))
  await press('Save to .env')
  await page.getByText('Test and live keys are mixed').waitFor()
  expect(() => space.read('.env')).toThrow(/ENOENT/)
  await field('Publishable key').clear()
  await paste('Publishable key', `  ${pk}\n`)
  await field('Publishable key').press('Enter')

  await page.getByRole('button', { name: 'Actions for STRIPE_SECRET_KEY' }).waitFor()
  expect(space.read('.env')).toBe(`STRIPE_SECRET_KEY=${sk}\nSTRIPE_PUBLISHABLE_KEY=${pk}\n`)
  expect(leaked((await page.content()) + allTextUnder(space.data), { sk, pk })).toEqual([])
  await press('Stripe')
  expect(await page.getByText('Already set').count()).toBe(2)
})

test('a multi-line key goes in by hand, past a tracked .env, and a name can be made public', async () => {
  const space = workspace({ '.env': `SHOP_ID=${canary(2)}\n` })
  space.git('init', '-q')
  space.git('add', '.env')
  const { page, press, field, paste } = await openPanel(space)
  const pem = `-----BEGIN X-----\n${canary(1, 64)}\n-----END X-----`
  await field('Or any variable, by name').fill('signing key')
  await press('Add')
  await page.getByText('A name has capital letters').waitFor()
  await field('Or any variable, by name').fill('signing_key')
  await press('Add')
  await paste('SIGNING_KEY', pem)
  await page.getByText('3 lines').waitFor()
  await press('Save to .env')
  await page.getByRole('button', { name: 'Untrack and save' }).waitFor()
  await expectAccessible(page)
  await press('Untrack and save')
  await page.getByRole('button', { name: 'Actions for SIGNING_KEY' }).waitFor()
  expect(parseEnv(space.read('.env')).SIGNING_KEY).toBe(pem)
  expect(space.git('ls-files')).toBe('')

  await press('Actions for SHOP_ID')
  await page.getByRole('menuitem', { name: 'Mark as public' }).click()
  await press('Mark as public')
  await page.getByRole('listitem').filter({ hasText: 'SHOP_ID' }).getByText('Public').waitFor()
})

test('pastes are saved as meant, each shown as secret or public first, and a name can be removed', async () => {
  const space = workspace({ 'package.json': '{"dependencies":{"next":"1"}}', '.env': 'old_name=1\n' })
  const { page, press, paste } = await openPanel(space)
  const url = `postgres://shop:${canary(1)}@db.example/shop`
  await press('Postgres')
  await paste('Connection URL', `POSTGRES_URL="${url}"`)
  await page.getByText('The paste was a line for POSTGRES_URL').waitFor()
  await press('Save to .env')

  const lines = 'PORT=3000\nAPP_URL=http://localhost:${PORT}\nDB_PASS=pa\\$sw0rd\nshop=Azulejo\n'
  await paste('Or any variable, by name', `My settings\n${lines}`)
  await page.getByText('Line 1 of the paste could not be read').waitFor()
  const card = page.getByRole('form', { name: 'Credentials for this project' })
  for (const name of [/^Public: PORT/, /^Secret: DB_PASS/]) await card.getByRole('button', { name }).waitFor()
  await card.getByRole('button', { name: /^Public: shop/ }).click()
  await expectAccessible(page)
  await press('Save to .env')
  const panel = page.getByRole('complementary')
  for (const name of [/^Public: PORT/, /^Secret: shop/])
    await panel.getByRole('listitem').getByRole('button', { name }).waitFor()

  await press('Actions for old_name')
  await page.getByRole('menuitem', { name: 'Remove' }).click()
  await press('Remove')
  await page.getByText('Removed from .env: old_name').waitFor()
  expect(space.read('.env')).toBe(`DATABASE_URL=${url}\n${lines}`)

  await press('Make a template of these names')
  await page.getByText('Made .env.example').waitFor()
  expect(space.read('.env.example')).toBe('DATABASE_URL=\nPORT=\nAPP_URL=\nDB_PASS=\nshop=\n')

  await press('Close panel')
  const found = page.getByRole('region', { name: 'What Cofre found' })
  await found.getByRole('button', { name: /^Public: PORT/ }).click()
  await found.getByRole('button', { name: /^Secret: PORT/ }).waitFor()
})

test("a package's file starts from its template, and half-filled cards outlive their screen in memory", async () => {
  const space = workspace({ 'api/.env.example': '# API\nPORT=4000\nSESSION_SECRET=change-me\n' })
  const { page, press, field } = await openPanel(space, [askForStripe])
  await press('Start from .env.example')
  await press('Generate')
  const generated = await field('SESSION_SECRET').inputValue()
  expect(generated).toMatch(/^[0-9a-f]{64}$/)
  await send(page, 'Pay')
  await page.getByLabel(/^Secret key/).fill(sk)

  await goTo(page, 'New session')
  await goTo(page, 'Dev server')
  await page.getByLabel(/^Secret key/).waitFor({ state: 'detached' })
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(sk)
  await page.getByRole('navigation').getByRole('button', { name: /^Pay/ }).click()
  await goTo(page, 'Credentials')
  expect(await page.getByLabel(/^Secret key/).inputValue()).toBe(sk)
  await page.getByRole('complementary').getByRole('button', { name: 'Save to .env' }).click()
  await page.getByText('Saved to api/.env: SESSION_SECRET').waitFor()
  expect(space.read('api/.env')).toBe(`# API\nPORT=4000\nSESSION_SECRET=${generated}\n`)
  expect(leaked(allTextUnder(space.data), { sk, generated })).toEqual([])
})

test('a key is lent from its card or its row, kept and revoked', async () => {
  const space = workspace({ '.env': `ACME_TOKEN=${canary(1)}\n` })
  const { page, press, field } = await openPanel(space, [askForStripe])
  const panel = page.getByRole('complementary')
  await send(page, 'Pay')
  await page.getByLabel(/^Secret key/).fill(sk)
  await page.getByLabel(/^Publishable key/).fill(pk)
  await page.getByText('Let commands use these keys without seeing them').click()
  await page.getByText('STRIPE_SECRET_KEY → api.stripe.com').waitFor()
  await press('Save to .env')
  await panel.getByRole('button', { name: 'Lent to api.stripe.com · This session' }).click()
  await page.getByText('None yet.').waitFor()
  await expectAccessible(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Keep until revoked' }).click()
  await panel.getByText('Lent to api.stripe.com · Until revoked').waitFor()

  await press('Lend ACME_TOKEN')
  await field('Host').fill('http://api.acme.example')
  await press('Lend')
  await page.getByRole('dialog').getByRole('alert').waitFor()
  await expectAccessible(page)
  await field('Host').fill('https://api.acme.example/v1')
  await press('Lend')
  await panel.getByText('Lent to api.acme.example · This session').waitFor()
  await panel.getByRole('button', { name: 'Revoke ACME_TOKEN' }).click()
  await page.getByText('ACME_TOKEN is no longer lent.').waitFor()
  expect(await space.open().project.broker.list()).toMatchObject([{ name: 'STRIPE_SECRET_KEY' }])
})
