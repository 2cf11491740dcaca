// Makes the pictures in `docs/images`: the real app, with a scripted model and a server that plays Stripe.
import { appendFileSync, mkdirSync, readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { rememberProject } from '../../desktop/core/base/recent-projects.ts'
import { goTo, openApp } from '../support/browser.ts'
import { approval, button, conversation, finished, send } from '../support/chat.ts'
import { runAgent } from '../support/cli.ts'
import { startApi } from '../support/loans.ts'
import { madeUpKey, shop } from '../support/shop.ts'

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

const CHECKOUT =
  'curl -s https://api.stripe.com/v1/checkout/sessions -u "$STRIPE_SECRET_KEY:" -d @checkout.txt'
const REPLY = 'Checkout works: Stripe opened a session for $12.50.'

test('the screenshots', async () => {
  const key = madeUpKey('sk')
  const session = { id: 'cs_test_a1', status: 'open', amount_total: 1250 }
  const stripe = await startApi(
    ({ headers }, response) =>
      response.end(headers.authorization === `Basic ${btoa(`${key}:`)}` ? JSON.stringify(session) : '{}'),
    { hosts: ['api.stripe.com'] },
  )
  const space = shop()
  appendFileSync(join(space.project, '.env'), `STRIPE_SECRET_KEY=${key}\n`)
  appendFileSync(join(space.project, 'checkout.txt'), 'mode=payment')
  await addHistory(space)
  const steps = [
    { tool: 'read_file', args: { path: '.env' } },
    { tool: 'use_credentials', args: { names: ['STRIPE_SECRET_KEY'] } },
    { tool: 'run_command', args: { command: CHECKOUT } },
    REPLY,
  ]
  const { page } = await openApp(space, { model: steps, env: stripe.env, size: [1440, 760], scale: 1.5 })
  await send(page, 'Check that checkout works with my Stripe key')
  await button(approval(page, /Lend/), /^Yes/).click()
  await button(approval(page, /Run/), /^Yes/).click()
  await finished(page, REPLY)
  await button(conversation(page), /curl/).click()
  await page.getByText('amount_total').waitFor()
  await goTo(page, 'Credentials')
  await page.getByText('SESSION_SECRET').last().waitFor()
  await shoot(page, 'session')
})
