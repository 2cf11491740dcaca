// A tour of the screens in the smallest window. With COFRE_SHOTS set to a folder, it saves a picture of each.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, goTo, openApp, openSettings } from '../support/browser.ts'
import { button, send } from '../support/chat.ts'
import { emptyPlatform } from '../support/platform.ts'
import { askForStripe, editCheckout, lookAround, madeUpKey, shop } from '../support/shop.ts'

const platform = emptyPlatform()
const size = [800, 600]

const NAMES = [
  'Cofre',
  'Cofre:',
  'Anthropic',
  'Ollama',
  'OpenAI',
  'Azure OpenAI',
  'DeepSeek',
  'Google Gemini',
  'Groq',
  'Mistral',
  'OpenRouter',
  'Postgres',
  'Resend',
  'Stripe',
  'Esc',
]
const SHARED_WORDS = ['English', 'Português', 'E-mail', 'Log', 'Sandbox', 'Tenants', 'tokens']
const CONTENT = [
  'aurora-shop',
  '~/aurora-shop',
  'admin@cofre.localhost',
  'scripted',
  'Secret key',
  'Publishable key',
  'Done.',
  'local-admin',
  'https://stripe.example/docs',
]
const EXAMPLES = ['git push origin main --force', 'docker compose down -v']
/** All that may read the same in both languages. */
const THE_SAME = new Set([...NAMES, ...SHARED_WORDS, ...CONTENT, ...EXAMPLES])

/** Every wording that can be seen or heard, but for code. */
function wordings() {
  const found = []
  for (const element of document.body.querySelectorAll('*')) {
    if (!element.checkVisibility()) continue
    found.push(...['aria-label', 'placeholder', 'title'].map((name) => element.getAttribute(name) ?? ''))
    if (getComputedStyle(element).fontFamily.includes('Mono') || element.closest('kbd')) continue
    found.push(...[...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : '')))
  }
  return found.map((text) => text.trim()).filter((text) => /\p{Ll}{2}/u.test(text))
}

/** The parts of the window whose content is wider than they are. */
const overflowing = () =>
  [
    ...document.querySelectorAll(
      'html, nav, main, header, .side-panel-body, .dialog-body, .tab-panel, .first-run',
    ),
  ]
    .filter((part) => part.scrollWidth > part.clientWidth)
    .map((part) => part.className || part.tagName)

async function speak(page, language) {
  await page.evaluate(async (language) => {
    const headers = {
      authorization: `Bearer ${localStorage.getItem('cofre.token.v1')}`,
      'content-type': 'application/json',
    }
    await fetch('/api/settings', { method: 'PATCH', headers, body: JSON.stringify({ language }) })
  }, language)
  await page.locator(`html[lang^=${language}]`).waitFor()
}

async function save(page, name, colorScheme) {
  if (!process.env.COFRE_SHOTS) return
  await page.emulateMedia({ colorScheme })
  await page.screenshot({ path: join(process.env.COFRE_SHOTS, `${name}-${colorScheme}.png`) })
}

async function inspect(page, name) {
  await page.mouse.move(0, 0)
  await expect.poll(() => page.locator('.state-loading').count()).toBe(0)
  await expectAccessible(page).catch((error) => expect.soft(error.actual, name).toEqual([]))
  await save(page, name, 'light')
  const english = new Set(await page.evaluate(wordings))
  expect.soft(await page.evaluate(overflowing), `${name} in English`).toEqual([])

  await speak(page, 'pt')
  await save(page, name, 'dark')
  const untranslated = (await page.evaluate(wordings)).filter(
    (text) => english.has(text) && !THE_SAME.has(text),
  )
  expect.soft([...new Set(untranslated)], name).toEqual([])
  expect.soft(await page.evaluate(overflowing), `${name} in Portuguese`).toEqual([])
  await speak(page, 'en')
}

async function inspectDialog(page, opener, name) {
  await (typeof opener === 'string' ? button(page, opener) : opener).click()
  await page.locator('.dialog :focus').waitFor()
  await inspect(page, name)
  await page.keyboard.press('Escape')
  await page.locator('#root :focus').waitFor()
}

test('the first run and Settings are accessible, translated, and fit', async () => {
  const space = shop()
  const { page } = await openApp(space, { folder: null, size, env: platform.env })
  await inspect(page, 'welcome')
  await button(page, 'Choose a project folder').click()
  await page.getByRole('option').waitFor()
  await inspect(page, 'folder')
  await page.getByRole('option').click()
  await button(page, 'Open this folder').click()
  await page.getByRole('heading', { name: 'Choose a model' }).waitFor()
  await inspect(page, 'choose-model')
  for (const tab of ['Model', 'Sandbox', 'Platform', 'General']) {
    await openSettings(page, tab)
    await inspect(page, `settings-${tab.toLowerCase()}`)
  }
})

test('the panels and Tenants are accessible, translated, and fit', async () => {
  const { page } = await openApp(shop(), { model: [], size, env: platform.env })
  await inspect(page, 'new-session')
  await goTo(page, 'Credentials')
  await inspect(page, 'credentials')
  await button(page, 'Set up Firebase auth').last().click()
  await page.getByText('Firebase auth is ready').waitFor()
  await inspect(page, 'firebase')
  await goTo(page, 'Dev server')
  await inspect(page, 'dev-server')
  await goTo(page, 'Tenants')
  await inspect(page, 'tenants')
  await button(page, /aurora-shop.+/)
    .last()
    .click()
  await button(page, 'Change').waitFor()
  await inspect(page, 'tenant')
  for (const name of ['Change', 'Delete']) await inspectDialog(page, name, `tenant-${name.toLowerCase()}`)
  await button(page, 'Back to the list').click()
  for (const name of ['Audit log', 'Readiness']) {
    await page.getByRole('tab', { name }).click()
    await inspect(page, name.toLowerCase().replace(' ', '-'))
  }
})

test('a session is accessible, translated, and fits', async () => {
  const run = (command) => ({ tool: 'run_command', args: { command } })
  const model = [
    lookAround,
    editCheckout,
    askForStripe,
    run('touch built'),
    run('rm -rf dist'),
    '[Done.](https://stripe.example/docs)',
  ]
  const { page } = await openApp(shop(), { model, size })
  await send(page, 'Stripe')
  await page.getByText('Apply this edit?').first().waitFor()
  await inspect(page, 'diff')
  await button(page, 'Yes').click()
  await page.getByLabel(/^Secret key/).fill(madeUpKey('sk'))
  await page.getByLabel(/^Publishable key/).fill(madeUpKey('pk'))
  await inspect(page, 'card')
  await button(page, 'Save to .env').click()
  await page.getByText('Asks first').waitFor()
  await inspect(page, 'ask')
  await button(page, 'Yes').click()
  await page.getByText('Always asks').waitFor()
  await inspect(page, 'forced')
  await inspectDialog(page, 'Run it myself', 'run-myself')
  await button(page, 'No').click()
  await button(page, 'Review changes').waitFor()
  await inspect(page, 'finished')
  await inspectDialog(page, page.getByRole('link'), 'link')
  await inspectDialog(page, button(page, /Kept from the model/), 'evidence')
  await inspectDialog(page, 'Review changes', 'review')
  await inspectDialog(page, 'Rewind', 'rewind')
  await button(page, 'Session actions').click()
  await inspectDialog(page, page.getByRole('menuitem', { name: 'Report an issue' }), 'report')
})
