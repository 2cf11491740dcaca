import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { canary, stripeKey } from '../support/canary.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { freePort, startPostgres } from '../support/databases.ts'
import { dotenv, NO_DNS, startApi } from '../support/loans.ts'
import { install, versionsOf } from '../support/vite-shop.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const PASSWORD = canary('database')
const STRIPE_SECRET_KEY = stripeKey('sk', 'test')
const STRIPE_WEBHOOK_SECRET = `whsec_${canary('webhook', 32)}`

let postgres
beforeAll(async () => void (postgres = await startPostgres(PASSWORD)))
afterAll(() => postgres.stop())

const databaseUrl = () => `postgres://app:${PASSWORD}@127.0.0.1:${postgres.port}/shop`
const run = (command) => ({ tool: 'run_command', args: { command } })

const SHOP = {
  'services.js': `${NO_DNS}
    process.loadEnvFile()
    exports.db = new (require('pg').Pool)({ connectionString: process.env.DATABASE_URL, allowExitOnIdle: true })
    exports.stripe = require('stripe')(process.env.STRIPE_SECRET_KEY)`,
  'migrate.js': `require('./services').db.query('create table orders (id text, paid boolean default false)')
    .then(() => console.log('migrated'))`,
  'orders.js': `const { db } = require('./services')
    exports.add = (id) => db.query('insert into order (id) values ($1)', [id])
    exports.pay = (id) => db.query('update orders set paid = true where id = $1', [id])`,
  'orders.test.js': `require('node:test')('an order is stored', () => require('./orders').add('from the test'))`,
  'server.js': `const express = require('express'), { stripe } = require('./services')
    express()
      .post('/checkout', async (_request, response) => {
        const { id } = await stripe.checkout.sessions.create({ mode: 'payment' })
        await require('./orders').add(id)
        response.json({ id })
      })
      .post('/webhook', express.raw({ type: '*/*' }), async ({ body, headers }, response) => {
        const event = stripe.webhooks.constructEvent(body, headers['stripe-signature'], process.env.STRIPE_WEBHOOK_SECRET)
        await require('./orders').pay(event.data.object.id)
        response.send('verified')
      })
      .listen(process.env.PORT, '127.0.0.1', () => console.log('http://127.0.0.1:' + process.env.PORT))`,
  'buy.js': `const { stripe } = require('./services')
    const post = (path, more) => fetch('http://127.0.0.1:' + process.env.PORT + path, { method: 'POST', ...more })
    post('/checkout').then((response) => response.json()).then(async (object) => {
      const payload = JSON.stringify({ object: 'event', type: 'checkout.session.completed', data: { object } })
      const signature = stripe.webhooks.generateTestHeaderString({ payload, secret: process.env.STRIPE_WEBHOOK_SECRET })
      console.log(await (await post('/webhook', { body: payload, headers: { 'stripe-signature': signature } })).text())
    })`,
}

test('with one prompt, the agent migrates, mends a test, makes a checkout and verifies its webhook', async () => {
  const stripe = await startApi(
    async (request, response) => {
      const known =
        request.headers.authorization === `Bearer ${STRIPE_SECRET_KEY}` &&
        (await text(request)) === 'mode=payment'
      response.writeHead(known ? 200 : 401).end(JSON.stringify(known ? { id: 'cs_1' } : { error: {} }))
    },
    { hosts: ['api.stripe.com'] },
  )
  const devDependencies = versionsOf(['express', 'pg', 'stripe'])
  const scripts = { dev: 'node server.js', migrate: 'node migrate.js', test: 'node --test orders.test.js' }
  const secrets = { DATABASE_URL: databaseUrl(), STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET }
  const space = workspace({
    ...SHOP,
    'package.json': JSON.stringify({ name: 'shop', scripts, devDependencies }),
    '.env': dotenv({ ...secrets, PORT: await freePort() }),
  })
  install(space, devDependencies)

  const { model, of, stdout } = await runAgent(
    space,
    [
      { tool: 'start_dev_server' },
      run('npm run migrate'),
      { tool: 'use_credentials', args: { names: Object.keys(secrets) } },
      run('npm run migrate'),
      run('npm test'),
      { tool: 'edit_file', args: { path: 'orders.js', oldText: 'into order ', newText: 'into orders ' } },
      run('npm test'),
      run('node buy.js'),
      { tool: 'read_dev_server_logs' },
    ],
    { flags: ['--approve-all'], env: stripe.env },
  )

  const results = of('tool_result')
  expect(results.map(({ status }) => status).join(' '), model.results().join('\n')).toBe(
    'ok error ok ok error ok ok ok ok',
  )
  expect(results[1].text).toMatch(/password authentication failed[^]*DATABASE_URL[^]*use_credentials/)
  expect(results[2].text).toMatch(/dev server has the loans too[^]*STRIPE_WEBHOOK_SECRET has no host/)
  expect(results[3].view.uses).toEqual([
    { name: 'DATABASE_URL', host: `127.0.0.1:${postgres.port}`, count: 1 },
  ])
  expect(results[7].text).toBe('verified')
  expect(results[8].text).toContain('STRIPE_SECRET_KEY → api.stripe.com: POST /v1/checkout/sessions')
  expect(await postgres.sql('select * from orders order by id')).toBe('cs_1|t\nfrom the test|f')

  expect(of('approval')).toMatchObject([{ tool: 'use_credentials', verdict: 'forced' }])
  expect(JSON.stringify(of('approval'))).toContain(
    `DATABASE_URL → 127.0.0.1:${postgres.port}; STRIPE_SECRET_KEY → api.stripe.com`,
  )
  for (const value of [PASSWORD, STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET]) {
    expect((model.received() + stdout + allTextUnder(space.data)).includes(value)).toBe(false)
  }
  expect((await cofre(space, ['env', 'loans'])).stdout).toBe('')
})

test('a lasting loan needs no prompt, reaches no `auto` command, and is revoked from another terminal', async () => {
  const PAY_KEY = canary('pay')
  const api = await startApi(({ headers }, response) =>
    response.end(`${headers.authorization === `Bearer ${PAY_KEY}`}`),
  )
  const space = workspace({ '.env': dotenv({ DATABASE_URL: databaseUrl(), PAY_KEY, PORT: 3000 }) })
  const env = (...args) => cofre(space, ['env', ...args])
  const mistakes = [
    ['lend', 'NOPE'],
    ['lend', 'PAY_KEY'],
    ['lend', 'PORT'],
    ['lend', PAY_KEY],
    ['revoke', 'PAY_KEY'],
  ]
  expect(
    (await Promise.all(mistakes.map((args) => env(...args)))).map(({ code, stderr }) => `${code} ${stderr}`),
  ).toEqual([
    expect.stringMatching(/^2 .*NOPE is not set/),
    expect.stringMatching(/^2 .*knows no host for PAY_KEY.*--host/),
    expect.stringMatching(/^2 .*PORT needs no loan/),
    expect.stringMatching(/^2 cofre: not a valid name/),
    expect.stringMatching(/^1 .*PAY_KEY is not lent/),
  ])
  expect((await env('lend', 'PAY_KEY', '--host', api.host)).stdout).toBe(`PAY_KEY: lent to ${api.host}\n`)
  await env('lend', 'DATABASE_URL')

  const sleepers = () => postgres.sql("select count(*) from pg_stat_activity where wait_event = 'PgSleep'")
  const curl = run(`curl -sS https://${api.host}/ -H "Authorization: Bearer $PAY_KEY"`)
  const running = runAgent(
    space,
    [
      curl,
      run('ls "$NODE_OPTIONS$HTTPS_PROXY$PAY_KEY."'),
      run('psql "$DATABASE_URL" -c "select pg_sleep(100)"'),
    ],
    { flags: ['--approve-all'], env: { NODE_EXTRA_CA_CERTS: api.ca } },
  )
  await expect.poll(sleepers, { timeout: 100_000 }).toBe('1')
  expect((await env('revoke', 'DATABASE_URL')).stdout).toBe('DATABASE_URL: revoked\n')
  const { of } = await running
  expect(of('approval')).toEqual([])
  expect(of('tool_result').map((result) => result.text)).toEqual([
    'true',
    '(no output)',
    expect.stringContaining('connection to server was lost'),
  ])
})
