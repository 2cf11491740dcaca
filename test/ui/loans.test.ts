import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { canary, stripeKey } from '../support/canary.ts'
import { approval, button, conversation, finished, send } from '../support/chat.ts'
import { cofre } from '../support/cli.ts'
import { dotenv, startApi } from '../support/loans.ts'
import { workspace } from '../support/workspace.ts'

test('the prompt names each host, and the chat shows what is lent until it is revoked', async () => {
  const api = await startApi((_request, response) => response.end('{}'), { hosts: ['api.stripe.com'] })
  const values = {
    STRIPE_KEY: stripeKey('sk', 'live'),
    DATABASE_URL: `postgres://app:${canary('db')}@db.test/shop`,
  }
  const space = workspace({ '.env': dotenv(values) })
  const command = 'curl -sS https://api.stripe.com/v1/refunds -u "$STRIPE_KEY:" -d charge=1'
  const { page } = await openApp(space, {
    env: api.env,
    model: [
      { tool: 'use_credentials', args: { names: Object.keys(values) } },
      { tool: 'run_command', args: { command } },
    ],
  })
  const lent = page.getByRole('region', { name: 'Lent to the agent' })
  const allow = (question) => button(approval(page, question), /^Yes/).click()

  await send(page, 'Refund the charge.')
  const prompt = await approval(page, /Lend/).textContent()
  expect(prompt).toContain('STRIPE_KEY → api.stripe.com (a live-mode key)')
  expect(prompt).toContain('DATABASE_URL → db.test:5432 (a database that is not on this computer)')
  await allow(/Lend/)
  await allow(/Run/)
  await allow(/Send POST \/v1\/refunds/)
  await finished(page)
  await button(conversation(page), /curl/).click()
  await page.getByText('STRIPE_KEY → api.stripe.com: POST /v1/refunds').waitFor()
  await expectAccessible(page)

  await button(lent, 'Keep lending STRIPE_KEY').click()
  await lent.getByText('Until revoked').waitFor()
  await button(lent, 'Revoke DATABASE_URL').click()
  await expect.poll(() => lent.getByRole('listitem').count()).toBe(1)
  await cofre(space, ['env', 'revoke', 'STRIPE_KEY'])
  await lent.waitFor({ state: 'detached' })
})
