// Makes the pictures in `docs/images`: the real app, with a scripted model.
import { mkdirSync, readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { rememberProject } from '../../desktop/core/base/recent-projects.ts'
import { goTo, openApp } from '../support/browser.ts'
import { button, send } from '../support/chat.ts'
import { runAgent } from '../support/cli.ts'
import { askForStripe, editCheckout, lookAround, madeUpKey, shop } from '../support/shop.ts'

const IMAGES = join(import.meta.dirname, '../../docs/images')
const HOURS_AGO = {
  'Fix rounding in the cart total': 2,
  'Paginate the order history': 26,
  'Move product images to a CDN': 75,
}

async function addHistory(space) {
  for (const [prompt, hours] of Object.entries(HOURS_AGO)) {
    const { sessionId } = await runAgent(space, [], { prompt })
    const log = readdirSync(space.data, { recursive: true }).find((path) =>
      path.endsWith(join(sessionId, 'log.jsonl')),
    )
    const then = new Date(Date.now() - hours * 3_600_000)
    utimesSync(join(space.data, log), then, then)
  }
  const { cofre } = space.open()
  for (const name of ['field-notes', 'billing-api']) {
    mkdirSync(join(space.home, name))
    rememberProject(cofre.host, join(space.home, name))
  }
}

async function shoot(page, name) {
  await page.mouse.move(0, 0)
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    await page.screenshot({ path: join(IMAGES, `${name}-${colorScheme}.png`) })
  }
}

test('the screenshots', async () => {
  const space = shop()
  await addHistory(space)
  const steps = [
    lookAround,
    {
      text: '`.env` is sealed, so I will ask for the keys through a form. First, the checkout route.',
      ...editCheckout,
    },
    askForStripe,
  ]
  const { page } = await openApp(space, { model: steps, size: [1440, 1070], scale: 1.5 })
  await send(page, 'Add Stripe payments to the checkout')
  await button(page, 'Yes').click()
  await button(page, /Edit.*Approved/).click()
  await page.locator('[data-syntax]').first().waitFor()
  await goTo(page, 'Credentials')
  await page.getByText('SESSION_SECRET').waitFor()
  await page
    .getByRole('main')
    .getByLabel(/^Secret key/)
    .fill(madeUpKey('sk'))
  await page
    .getByRole('main')
    .getByLabel(/^Publishable key/)
    .fill(madeUpKey('pk'))
  await button(page, 'Save to .env').hover()
  await shoot(page, 'session')
})
