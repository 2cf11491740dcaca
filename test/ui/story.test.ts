import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { goTo, openApp } from '../support/browser.ts'
import { approval, button, conversation, downloaded, finished, send } from '../support/chat.ts'
import { viteShop } from '../support/vite-shop.ts'
import { allTextUnder } from '../support/workspace.ts'

const canaries = { stripe: randomBytes(16).toString('hex') }
const STRIPE = {
  'Secret key': `sk_test_${canaries.stripe}`,
  'Publishable key': `pk_test_${'Public0'.repeat(4)}`,
}

/** A careless back end: it prints its key, and sends it to the page, as it is and in base64. */
const VITE_CONFIG = `export default {
  plugins: [{
    name: 'checkout',
    configureServer(server) {
      process.loadEnvFile()
      const secret = process.env.STRIPE_SECRET_KEY
      console.log('Stripe is ready with', secret)
      server.middlewares.use('/checkout', (_, response) => response.end('Charged with ' + secret + ' as ' + btoa(secret + ':')))
    },
  }],
}
`

const MAIN = `import { createUserWithEmailAndPassword } from '@firebase/auth'
import { format } from 'money'
import { auth } from './firebase'

const form = document.querySelector('form')!
form.onsubmit = async (event) => {
  event.preventDefault()
  const { user } = await createUserWithEmailAndPassword(auth, form.email.value, 'a long password')
  const charge = await (await fetch('/checkout')).text()
  console.log(charge)
  form.receipt.value = \`\${user.email} paid \${format('1250')}. \${charge}\`
}
`
const FORM =
  '<form><input name="email" aria-label="E-mail"><button>Sign up and pay</button><output name="receipt"></output></form>'

const call = (tool, args) => ({ tool, args })
const lastMatch = ({ messages }, pattern) =>
  messages.flatMap(({ role, content }) => (role === 'tool' && pattern.exec(content)?.[1]) || []).at(-1)

const BUILDING = [
  call('read_file', { path: 'src/main.ts' }),
  call('request_credentials', {
    serviceName: 'Stripe',
    fields: [
      { id: 'STRIPE_SECRET_KEY', label: 'Secret key' },
      { id: 'VITE_STRIPE_PUBLISHABLE_KEY', label: 'Publishable key', type: 'text' },
    ],
  }),
  call('provision_auth', { provider: 'gip' }),
  (body) =>
    call('create_file', {
      path: 'src/firebase.ts',
      content: lastMatch(body, /src\/firebase\.ts:\n```ts\n([^]*?)```/).replaceAll(
        "'firebase/",
        "'@firebase/",
      ),
    }),
  call('create_file', { path: 'vite.config.js', content: VITE_CONFIG }),
  call('write_file', { path: 'src/main.ts', content: MAIN }),
  call('edit_file', { path: 'index.html', oldText: '</h1>', newText: `</h1>\n${FORM}` }),
  call('run_command', { command: 'npm install --offline --no-audit ./packages/money.tgz' }),
  call('get_diagnostics'),
  call('edit_file', { path: 'src/main.ts', oldText: "'1250'", newText: '1250' }),
  call('get_diagnostics'),
  call('start_dev_server'),
  'It is built.',
]

const TESTING = [
  call('read_dev_server_logs'),
  (body) => call('browser_navigate', { url: lastMatch(body, /^Running at (\S+)/) }),
  (body) => call('browser_type', { ref: lastMatch(body, /"E-mail".*ref=(\w+)/), text: 'ana@example.com' }),
  (body) => call('browser_click', { ref: lastMatch(body, /"Sign up and pay".*ref=(\w+)/) }),
  call('browser_console'),
  call('browser_screenshot'),
  (body) =>
    call('report_test_result', {
      steps: [{ step: 'Sign up and pay', passed: !!lastMatch(body, /(paid \$12\.50)/) }],
    }),
  'It is tested.',
]

test('"add Stripe payments and sign-in", from the first read to undo', { timeout: 300_000 }, async () => {
  const space = viteShop()
  const { page, model } = await openApp(space, { model: [...BUILDING, ...TESTING], electron: true })
  page.setDefaultTimeout(90_000)
  const results = () => model.results().join('\n')
  async function approve(question, showing) {
    await button(approval(page, question).filter({ hasText: showing }), 'Yes').click()
  }

  await send(page, 'Add Stripe payments and sign-in')
  const card = page.getByRole('form', { name: 'Credentials for Stripe' })
  for (const [label, value] of Object.entries(STRIPE))
    await card.getByLabel(label, { exact: true }).fill(value)
  await button(card, 'Save to .env').click()
  await approve('Set up Firebase auth')
  await approve('Create this file?', 'src/firebase.ts')
  await approve('Create this file?', 'vite.config.js')
  await approve('Apply this edit?', 'src/main.ts')
  await approve('Apply this edit?', 'index.html')
  await approve('Run this command?', 'npm install')
  await approve('Apply this edit?', 'src/main.ts')
  await approve('Run this command?', 'npm run dev')
  await finished(page, 'It is built.')
  expect(results()).toMatch(
    /STRIPE_SECRET_KEY: written[^]*src\/main.ts:11:\d+: error TS2345[^]*tsconfig.app.json: 0 errors/,
  )
  expect(results()).toMatch(/up at http[^]*Stripe is ready with sk_test_/)
  expect(space.read('package.json')).toContain('money.tgz')

  await goTo(page, 'Dev server')
  await button(page, 'Run with real values').click()
  await button(page.getByRole('alertdialog'), 'Run with real values').click()
  await page.getByRole('log', { name: 'Log', exact: true }).getByText('[secret STRIPE_SECRET_KEY]').waitFor()
  const url = await page.getByRole('link', { name: /opens in your browser/ }).getAttribute('href')
  expect(leaked(await (await fetch(`${url}checkout`)).text(), canaries)).toEqual(['stripe'])

  await send(page, '/te2e sign up and pay')
  await approve(`Open ${url}`)
  await approve('Type "ana@example.com" into textbox "E-mail"')
  await approve('Click button "Sign up and pay"')
  await finished(page, 'It is tested.')
  await conversation(page).getByText('The test passed').waitFor()
  expect(results()).toContain('Stripe is ready with [secret STRIPE_SECRET_KEY]')
  expect(results()).toContain('ana@example.com paid $12.50. Charged with [secret STRIPE_SECRET_KEY]')
  expect(results()).toContain('[log] Charged with [secret STRIPE_SECRET_KEY]')

  const exports = [
    await downloaded(page, () => send(page, '/export')),
    await downloaded(page, () => send(page, '/export json')),
  ]
  for (const { text } of exports) expect(text).toContain('Charged with [secret STRIPE_SECRET_KEY]')
  expect(JSON.stringify(JSON.parse(exports[1].text))).toContain(
    '"kind":"scrubbed","names":["STRIPE_SECRET_KEY"]',
  )
  const everything = [
    model.received(),
    ...exports.map(({ text }) => text),
    await page.content(),
    allTextUnder(space.data),
  ]
  expect(everything.map((text) => leaked(text, canaries))).toEqual([[], [], [], [], []])

  const env = space.read('.env')
  for (const reply of ['It is tested.', 'It is built.']) {
    await send(page, '/undo')
    await button(page.getByRole('dialog'), 'Rewind').click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await conversation(page).getByText(reply).waitFor({ state: 'detached' })
  }
  // The project keeps its keys, and the id of its tenant.
  expect(space.git('status', '--porcelain')).toBe('?? .cofre/\n')
  expect(space.read('.env')).toBe(env)
  expect(env).toContain(STRIPE['Secret key'])
})
