import { randomBytes } from 'node:crypto'
import { text as textOf } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { goTo, openApp } from '../support/browser.ts'
import { approval, button, conversation, downloaded, finished, send } from '../support/chat.ts'
import { NO_DNS, startApi } from '../support/loans.ts'
import { emptyViteApp, startRegistry } from '../support/vite-shop.ts'
import { walkThrough } from '../support/walk.ts'
import { allTextUnder } from '../support/workspace.ts'

const canaries = { stripe: randomBytes(16).toString('hex') }
const STRIPE = {
  'Secret key': `sk_test_${canaries.stripe}`,
  'Publishable key': `pk_test_${'Public0'.repeat(4)}`,
}

/** A careless back end: it prints its key, and shows it at `/debug`, as it is and in base64. */
const VITE_CONFIG = `import { createRequire } from 'node:module'
import { json } from 'node:stream/consumers'
import Stripe from 'stripe'
const require = createRequire(import.meta.url)
${NO_DNS}
export default {
  server: { host: '127.0.0.1', port: 0 },
  plugins: [{
    name: 'checkout',
    configureServer(server) {
      process.loadEnvFile()
      const secret = process.env.STRIPE_SECRET_KEY
      console.log('Stripe is ready with', secret)
      const stripe = new Stripe(secret)
      server.middlewares.use('/checkout', async (request, response) => {
        const { email, cents } = await json(request)
        const price_data = { currency: 'usd', unit_amount: cents, product_data: { name: 'A tile' } }
        const session = await stripe.checkout.sessions.create({
          mode: 'payment',
          customer_email: email,
          line_items: [{ price_data, quantity: 1 }],
          success_url: request.headers.origin,
        })
        response.end(session.url)
      })
      server.middlewares.use('/debug', (_, response) => {
        const text = 'Using ' + secret + ' as ' + btoa(secret + ':')
        response.setHeader('content-type', 'text/html').end('<p>' + text + '</p><script>console.log("' + text + '")</script>')
      })
    },
  }],
}
`

/** It has one type error, the price in quotes, for the diagnostics to find. */
const MAIN = `import { createUserWithEmailAndPassword } from 'firebase/auth'
import { auth } from './firebase.ts'

const cents: number = '1250'

document.querySelector('#app')!.innerHTML =
  '<form><input name="email" aria-label="E-mail"><button>Sign up and buy</button><output name="next"></output></form>'

const form = document.querySelector('form')!
form.onsubmit = async (event) => {
  event.preventDefault()
  const { user } = await createUserWithEmailAndPassword(auth, form.email.value, 'a long password')
  const reply = await fetch('/checkout', { method: 'POST', body: JSON.stringify({ email: user.email, cents }) })
  form.next.value = \`Signed in as \${user.email}. Pay at \${await reply.text()}\`
}
`
const CHECKOUT_URL = 'https://checkout.example/cs_1'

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
  call('run_command', { command: 'npm install firebase stripe' }),
  // The sign-in code is the one that `provision_auth` gave the model, unchanged.
  (body) =>
    call('create_file', {
      path: 'src/firebase.ts',
      content: lastMatch(body, /src\/firebase\.ts:\n```ts\n([^]*?)```/),
    }),
  call('create_file', { path: 'vite.config.js', content: VITE_CONFIG }),
  call('write_file', { path: 'src/main.ts', content: MAIN }),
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
  (body) => call('browser_click', { ref: lastMatch(body, /"Sign up and buy".*ref=(\w+)/) }),
  call('browser_screenshot'),
  call('browser_snapshot'),
  (body) =>
    call('report_test_result', {
      steps: [
        {
          step: 'Sign up and check out',
          passed: lastMatch(body, /Signed in as ana@example.com. Pay at ([\w:/.]+)/) === CHECKOUT_URL,
        },
      ],
    }),
  'It is tested.',
]

const LOOKING = [
  call('read_dev_server_logs'),
  (body) => call('browser_navigate', { url: `${lastMatch(body, /^Running at (\S+)/)}debug` }),
  call('browser_console'),
  'It does.',
]

test(
  'the walk in the manual, from an empty Vite app to checkout, sign-in and undo',
  { timeout: 300_000 },
  async () => {
    const { step, left } = walkThrough('first-app.md')
    const orders = []
    const stripe = await startApi(
      async (request, response) => {
        orders.push(Object.fromEntries(new URLSearchParams(await textOf(request))))
        response.end(JSON.stringify({ id: 'cs_1', url: CHECKOUT_URL }))
      },
      { hosts: ['api.stripe.com'] },
    )
    const space = emptyViteApp()
    const projectFiles = () =>
      Object.fromEntries(
        space
          .git('ls-files', '--others', '--exclude-standard', '--exclude=.cofre', '--exclude=.gitignore')
          .trim()
          .split('\n')
          .map((path) => [path, space.read(path)]),
      )
    const starter = projectFiles()
    const script = [...BUILDING, ...TESTING, ...LOOKING]
    const { page, model } = await openApp(space, {
      model: script,
      env: { ...stripe.env, ...(await startRegistry()) },
      electron: true,
    })
    page.setDefaultTimeout(90_000)
    const results = () => model.results().join('\n')
    async function approve(question, showing, answer = 'Yes') {
      await button(approval(page, question).filter({ hasText: showing }), answer).click()
    }

    await send(page, step('Add Stripe checkout and sign-in'))
    const card = page.getByRole('form', { name: 'Credentials for Stripe' })
    for (const [label, value] of Object.entries(STRIPE))
      await card.getByLabel(step(label), { exact: true }).fill(value)
    await card.getByText(`${step('Public')}:`).click()
    await card.getByText(step('Let commands use these keys without seeing them')).click()
    await card.getByText(step('STRIPE_SECRET_KEY → api.stripe.com')).waitFor()
    await button(card, step('Save to .env')).click()
    await expect.poll(results, { timeout: 90_000 }).toContain(step('STRIPE_SECRET_KEY: written'))
    await approve(step('Set up Firebase auth'), undefined, step('Yes'))
    await approve('Run this command?', step('npm install firebase stripe'))
    await approve('Create this file?', 'src/firebase.ts')
    await approve('Create this file?', 'vite.config.js')
    await approve('Apply this edit?', 'src/main.ts')
    await approve('Apply this edit?', 'const cents: number = 1250')
    await approve('Run this command?', 'npm run dev')
    await finished(page, 'It is built.')
    expect(results()).toMatch(/src\/main.ts:4:\d+: error TS2322[^]*tsconfig.json: 0 errors/)
    expect(results()).toMatch(/up at http[^]*Stripe is ready with sk_test_/)
    expect(Object.keys(JSON.parse(space.read('package.json')).dependencies)).toEqual(['firebase', 'stripe'])

    await send(page, step('/te2e sign up and check out'))
    await approve('Open http://127.0.0.1')
    await approve('Type "ana@example.com" into textbox "E-mail"')
    await approve('Click button "Sign up and buy"')
    await finished(page, 'It is tested.')
    await conversation(page).getByText(step('The test passed')).waitFor()
    expect(stripe.requests).toMatchObject([{ headers: { authorization: `Bearer ${STRIPE['Secret key']}` } }])
    expect(orders).toMatchObject([
      { customer_email: 'ana@example.com', 'line_items[0][price_data][unit_amount]': '1250' },
    ])

    await goTo(page, step('Dev server'))
    const log = page.getByRole('log', { name: 'Log', exact: true })
    await log.getByText(step('STRIPE_SECRET_KEY → api.stripe.com: POST /v1/checkout/sessions')).waitFor()
    const url = () => page.getByRole('link', { name: /opens in your browser/ }).getAttribute('href')
    const shownByServer = async () => leaked(await (await fetch(`${await url()}debug`)).text(), canaries)
    expect(await shownByServer()).toEqual([])

    await button(page, step('Run with real values')).click()
    await button(page.getByRole('alertdialog'), 'Run with real values').click()
    await log.getByText('[secret STRIPE_SECRET_KEY]').waitFor()
    expect(await shownByServer()).toEqual(['stripe'])
    await send(page, step('Does the server show my key anywhere?'))
    await approve(`Open ${await url()}debug`)
    await finished(page, 'It does.')
    const marker = step('[secret STRIPE_SECRET_KEY]')
    for (const place of ['Stripe is ready with', ': Using', '[log] Using'])
      expect(results().replaceAll('"', '')).toContain(`${place} ${marker}`)

    const exports = [
      await downloaded(page, () => send(page, step('/export'))),
      await downloaded(page, () => send(page, '/export json')),
    ]
    for (const { text } of exports) expect(text).toContain(`Using ${marker}`)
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

    const lent = page.getByRole('region', { name: 'Lent to the agent' })
    await button(lent, `${step('Revoke')} STRIPE_SECRET_KEY`).click()
    await lent.waitFor({ state: 'detached' })

    const env = space.read('.env')
    const [undo, rewind] = [step('/undo'), step('Rewind')]
    for (const reply of ['It does.', 'It is tested.', 'It is built.']) {
      await send(page, undo)
      await button(page.getByRole('dialog'), rewind).click()
      await page.getByRole('dialog').waitFor({ state: 'detached' })
      await conversation(page).getByText(reply).waitFor({ state: 'detached' })
    }
    // The app is empty again. It keeps its keys, still ignored by git, and the id of its tenant.
    expect(projectFiles()).toEqual(starter)
    expect(space.read('.cofre/project.json')).toContain('projectId')
    expect(space.read('.env')).toBe(env)
    expect(env).toContain(STRIPE['Secret key'])
    expect(left).toEqual([])
  },
)
