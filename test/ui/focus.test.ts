import { expect, test } from 'vitest'
import { goTo, openApp, openSettings } from '../support/browser.ts'
import { approval, button, composer, finished, send } from '../support/chat.ts'
import { workspace } from '../support/workspace.ts'

const askForShopKey = {
  tool: 'request_credentials',
  args: { serviceName: 'Shop', fields: [{ id: 'SHOP_KEY', label: 'Shop key' }] },
}

/** The focus moves up to two frames after its cause. */
async function settle(page) {
  for (let frame = 0; frame < 5; frame++) await page.evaluate(() => new Promise(requestAnimationFrame))
}

async function dismiss(page, role) {
  await page.keyboard.press('Escape')
  await page.getByRole(role).waitFor({ state: 'detached' })
  await settle(page)
}

/** Lets the requests to `url` through, but keeps their replies from the page until the result is called. */
async function holdReplies(page, url) {
  const { promise: released, resolve } = Promise.withResolvers()
  await page.route(url, async (route) => {
    if (route.request().method() === 'GET') return route.continue()
    const response = await route.fetch()
    await released
    await route.fulfill({ response })
  })
  return async () => {
    const replied = page.waitForEvent(
      'requestfinished',
      (request) => request.method() !== 'GET' && url.test(request.url()),
    )
    resolve()
    await replied
    await settle(page)
  }
}

test('a late reply to an approval does not send the rest of a key to the composer', async () => {
  const { page } = await openApp(workspace(), {
    model: [{ tool: 'create_file', args: { path: 'cart.ts', content: 'export {}\n' } }, askForShopKey],
  })
  const release = await holdReplies(page, /\/approvals\//)
  await send(page, 'Add the shop')
  await button(approval(page, /Create/), 'Yes').click()
  const key = page.getByRole('textbox', { name: 'Shop key' })
  await key.fill('first-half')
  await release()
  await page.keyboard.type('-second-half')
  expect(await key.inputValue()).toBe('first-half-second-half')
})

test('a late reply to a new rule leaves the user typing where they went', async () => {
  const { page } = await openApp(workspace())
  await openSettings(page, 'Sandbox')
  const release = await holdReplies(page, /\/api\/rules$/)
  const added = page.getByRole('textbox', { name: 'Command to add' })
  const tried = page.getByRole('textbox', { name: 'Try a command' })
  await added.fill('make deploy')
  await added.press('Enter')
  await tried.fill('make')
  await release()
  await page.keyboard.type(' deploy')
  expect([await tried.inputValue(), await added.inputValue()]).toEqual(['make deploy', ''])

  // From the Add button, which is then disabled, the focus does come back.
  await added.fill('make clean')
  await button(page, 'Add').click()
  await expect.poll(() => added.evaluate((field) => field === document.activeElement)).toBe(true)
})

test('a slow save of a card leaves the user typing in the composer', async () => {
  const space = workspace()
  const { page } = await openApp(space, { model: [] })
  await goTo(page, 'Credentials')
  await button(page, 'Stripe').click()
  const card = page.getByRole('form', { name: 'Credentials for Stripe' })
  await card.getByRole('textbox', { name: 'Secret key' }).fill(`sk_test_${'a1'.repeat(12)}`)
  await card.getByRole('textbox', { name: 'Publishable key' }).fill(`pk_test_${'b2'.repeat(12)}`)
  const release = await holdReplies(page, /\/env\/preview$/)
  await card.locator('[type=submit]').click()
  await composer(page).fill('Now')
  await release()
  await card.waitFor({ state: 'detached' })
  await settle(page)
  await page.keyboard.type(' use it')
  expect(await composer(page).inputValue()).toBe('Now use it')
})

test('after a rule is removed, the focus stays on the form for the next', async () => {
  const { page } = await openApp(workspace())
  await openSettings(page, 'Sandbox')
  await button(page, /^Remove rm -rf/).click()
  await button(page.getByRole('alertdialog'), 'Remove').click()
  await page.getByRole('alertdialog').waitFor({ state: 'detached' })
  await settle(page)
  await page.keyboard.type('make')
  expect(await page.getByRole('textbox', { name: 'Command to add' }).inputValue()).toBe('make')
})

test('a late reply to an approval leaves the focus on the next one', async () => {
  const create = (path) => ({ tool: 'create_file', args: { path, content: 'export {}\n' } })
  const { page } = await openApp(workspace(), { model: [create('cart.ts'), create('shop.ts')] })
  const release = await holdReplies(page, /\/approvals\//)
  await send(page, 'Add the shop')
  await button(approval(page, /Create/), 'Yes').click()
  const no = button(approval(page, /Create/).filter({ hasText: 'shop.ts' }), 'No')
  await no.focus()
  await release()
  expect(await no.evaluate((element) => element === document.activeElement)).toBe(true)
})

test('a late reply to a dismissed dialog does not send the rest of a key to the composer', async () => {
  const { page } = await openApp(workspace(), {
    model: [{ tool: 'run_command', args: { command: 'rm -rf nothing-here' } }, askForShopKey],
  })
  const release = await holdReplies(page, /\/finish$/)
  await send(page, 'Add the shop')
  await button(page, 'Run it myself').click()
  await button(page, 'Run outside the sandbox').click()
  await button(page, 'Send the scrubbed output').click()
  await dismiss(page, 'dialog')
  const key = page.getByRole('textbox', { name: 'Shop key' })
  await key.fill('first-half')
  await release()
  await page.keyboard.type('-second-half')
  expect(await key.inputValue()).toBe('first-half-second-half')
})

test('a slow rewind leaves the user typing where they went', async () => {
  const { page } = await openApp(workspace(), { model: ['Hello.'] })
  await send(page, 'Greet me')
  await finished(page, 'Hello.')
  const release = await holdReplies(page, /\/rewind$/)
  await send(page, '/undo')
  await button(page.getByRole('dialog'), 'Rewind').click()
  await dismiss(page, 'dialog')
  const search = page.locator('.sidebar-search input')
  await search.fill('Gre')
  await release()
  await page.keyboard.type('et')
  expect([await search.inputValue(), await composer(page).inputValue()]).toEqual(['Greet', 'Greet me'])
})

test('a slow removal of a rule leaves the user typing where they went', async () => {
  const { page } = await openApp(workspace())
  await openSettings(page, 'Sandbox')
  const release = await holdReplies(page, /\/api\/rules\/(?!check$)[^/]+$/)
  await button(page, /^Remove rm -rf/).click()
  await button(page.getByRole('alertdialog'), 'Remove').click()
  await dismiss(page, 'alertdialog')
  const tried = page.getByRole('textbox', { name: 'Try a command' })
  await tried.fill('make')
  await release()
  await page.keyboard.type(' deploy')
  expect(await tried.inputValue()).toBe('make deploy')
})

test('a rule typed while the last is saved is not joined to it', async () => {
  const { page } = await openApp(workspace())
  await openSettings(page, 'Sandbox')
  const release = await holdReplies(page, /\/api\/rules$/)
  const added = page.getByRole('textbox', { name: 'Command to add' })
  await added.fill('make deploy')
  await added.press('Enter')
  await page.keyboard.type('make')
  await release()
  await page.keyboard.type(' clean')
  expect(await added.inputValue()).toBe('make clean')
})
