import { once } from 'node:events'
import { request as send } from 'node:http'
import { json, text } from 'node:stream/consumers'
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { canary, stripeKey } from '../support/canary.ts'
import { freePort } from '../support/databases.ts'
import { NO_DNS, openBroker, startApi } from '../support/loans.ts'

const STRIPE = stripeKey('sk', 'test')
const OPENAI = `sk-proj-${canary('openai', 40)}`
const KEY = canary('pay', 33)

const reply = (response, body, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))

/** Asks the broker's proxy for a whole URL, as axios does. */
async function viaProxy({ env }, url, { body, ...options } = {}) {
  const { hostname, port, username, password } = new URL(env.HTTPS_PROXY)
  const headers = {
    host: new URL(url).host,
    'proxy-authorization': `Basic ${btoa(`${username}:${password}`)}`,
    ...options.headers,
  }
  const [response] = await once(
    send({ hostname, port, path: url, agent: false, ...options, headers }).end(body),
    'response',
  )
  return response
}

/** `PAY_KEY`, lent to a server on this computer. */
async function lentTo(handle, { secure = true, trusted = true } = {}) {
  const api = await startApi(handle, { secure })
  const opened = openBroker({ PAY_KEY: KEY }, { env: trusted ? api.env : {} })
  await opened.lend('PAY_KEY', api.host)
  const lent = await opened.borrow()
  const standIn = lent.values.PAY_KEY
  const ask = (path, options = { headers: { authorization: `Bearer ${standIn}` } }) =>
    viaProxy(lent, `http${secure ? 's' : ''}://${api.host}${path}`, options)
  return { ...opened, api, lent, standIn, ask }
}

test("real clients work unchanged, through the user's own proxy, whose login no other host gets", async () => {
  const keys = { 'api.stripe.com': STRIPE, 'api.openai.com': OPENAI }
  const api = await startApi(
    ({ headers: { host, authorization } }, response) => {
      const given = authorization?.replace(/^Bearer |^Basic (.*)/, (_, login) =>
        login ? atob(login).slice(0, -1) : '',
      )
      reply(response, { id: given === keys[host] && given ? 'known' : 'unknown' })
    },
    { hosts: [...Object.keys(keys), 'other.test'] },
  )
  const env = { ...api.env, SSL_CERT_FILE: api.ca, HTTPS_PROXY: `http://ana:p%40ss@${api.proxyHost}` }
  const { lend, sh, space, uses } = openBroker({ STRIPE_KEY: STRIPE, OPENAI_API_KEY: OPENAI }, { env })
  await Promise.all([lend('STRIPE_KEY'), lend('OPENAI_API_KEY')])
  space.write(
    'clients.cjs',
    `${NO_DNS}
    const [stripe, apiKey] = process.argv.slice(2)
    ;(async () => {
      console.log('stripe', (await require('stripe')(stripe).customers.create({ name: 'Ana' })).id)
      console.log('openai', (await new (require('openai'))({ apiKey }).models.retrieve('m')).id)
      const response = await fetch('https://api.stripe.com/v1/balance?limit=1', { headers: { authorization: 'Bearer ' + stripe } })
      console.log('fetch', (await response.json()).id)
    })()`,
  )
  space.write(
    'client.py',
    `import json, sys, urllib.request as r
print('python', json.load(r.urlopen(r.Request('https://api.stripe.com/v1/py', headers={'Authorization': 'Bearer ' + sys.argv[1]})))['id'])`,
  )
  const output = await sh(`node clients.cjs $STRIPE_KEY $OPENAI_API_KEY; python3 client.py $STRIPE_KEY
    curl -sS https://api.stripe.com/v1/curl -u $STRIPE_KEY:; curl -sS https://other.test/ -u $STRIPE_KEY:`)
  expect(output).toBe('stripe known\nopenai known\nfetch known\npython known\n{"id":"known"}{"id":"unknown"}')
  expect(JSON.stringify(api.requests.at(-1))).not.toContain(btoa(`${STRIPE}:`))
  for (const { url, login } of api.tunnels)
    expect(login).toBe(url === 'other.test:443' ? undefined : `Basic ${btoa('ana:p@ss')}`)
  expect(uses.map(({ name, host, request }) => `${name} ${host} ${request}`)).toEqual([
    'STRIPE_KEY api.stripe.com POST /v1/customers',
    'OPENAI_API_KEY api.openai.com GET /v1/models/m',
    'STRIPE_KEY api.stripe.com GET /v1/balance',
    'STRIPE_KEY api.stripe.com GET /v1/py',
    'STRIPE_KEY api.stripe.com GET /v1/curl',
  ])
})

test.each([true, false])('a host on this computer works in spite of NO_PROXY (TLS: %s)', async (secure) => {
  const api = await startApi(({ headers }, response) => response.end(`${headers['x-api-key'] === KEY} `), {
    secure,
  })
  const other = await startApi(({ headers }, response) => response.end(`${headers['x-api-key'] === KEY} `), {
    secure: false,
  })
  const { lend, sh } = openBroker({ PAY_KEY: KEY }, { env: { ...api.env, no_proxy: 'localhost,127.0.0.1' } })
  await lend('PAY_KEY', api.host)
  const url = `http${secure ? 's' : ''}://${api.host}/`
  const output = await sh(`curl -sS ${url} -H "x-api-key: $PAY_KEY"
    node -e "fetch('${url}', { headers: { 'x-api-key': '$PAY_KEY' } }).then((r) => r.text()).then(console.log)"
    curl -sS http://${other.host}/ -H "x-api-key: $PAY_KEY"`)
  expect(output).toBe('true true \nfalse ')
})

test('a task runner that passes on NODE_OPTIONS alone, as Turborepo does, keeps the loan', async () => {
  const api = await startApi(({ headers }, response) => response.end(`${headers['x-api-key'] === KEY}`))
  const { lend, sh } = openBroker({ PAY_KEY: KEY }, { env: api.env })
  await lend('PAY_KEY', api.host)
  const script = `fetch('https://${api.host}/', { headers: { 'x-api-key': '$PAY_KEY' } }).then((r) => r.text()).then(console.log)`
  expect(await sh(`env -i PATH="$PATH" NODE_OPTIONS="$NODE_OPTIONS" node -e "${script}"`)).toBe('true\n')
})

test('the key is put only where it belongs', async () => {
  let body
  const { ask, api, standIn } = await lentTo(async (request, response) =>
    response.end(((body = await text(request)), '')),
  )
  const elsewhere = {
    'idempotency-key': standIn,
    'user-agent': standIn,
    cookie: standIn,
    'x-api-key': `${standIn} ${standIn}`,
  }
  await ask(`/${standIn}?note=${standIn}&api_key=${standIn}&key=x${standIn}`, {
    method: 'POST',
    body: standIn,
    headers: elsewhere,
  })
  expect(api.requests[0]).toMatchObject({
    url: `/${standIn}?note=${standIn}&api_key=${KEY}&key=x${standIn}`,
    headers: elsewhere,
  })
  expect(body).toBe(standIn)
})

test('another Host header, a redirect and a stranger at the proxy get no key', async () => {
  const other = await startApi((_request, response) => response.end())
  const { ask, api, standIn } = await lentTo((_request, response) =>
    response.writeHead(307, { location: `https://${other.host}/?key=${KEY}` }).end(),
  )
  const authorization = `Bearer ${standIn}`
  const misdirected = await ask('/', { headers: { authorization, host: 'other.test' } })
  expect([misdirected.statusCode, await text(misdirected)]).toEqual([
    403,
    expect.stringContaining('The Host header must be'),
  ])
  expect(
    (await ask('/', { headers: { authorization, 'proxy-authorization': 'Basic eDp5' } })).statusCode,
  ).toBe(407)
  expect(api.requests).toEqual([])

  const moved = await ask('/', { headers: { authorization, 'x-forwarded-host': 'other.test' } })
  expect([moved.statusCode, moved.headers.location]).toEqual([307, `https://${other.host}/?key=${standIn}`])
  expect(api.requests[0].headers).not.toHaveProperty('x-forwarded-host')
  expect(other.requests).toEqual([])
})

test('an echo turns back into the stand-in, however it is encoded, compressed or split', async () => {
  const compress = {
    gzip: gzipSync,
    deflate: deflateSync,
    br: brotliCompressSync,
    zstd: zstdCompressSync,
    other: Buffer.from,
  }
  const { ask, standIn } = await lentTo(async ({ url, headers: { authorization } }, response) => {
    const coding = url.slice(1)
    const echo = `${authorization} ${btoa(KEY)} ${Buffer.from(KEY).toString('hex')}`
    response.writeHead(200, authorization, {
      'x-echo': authorization,
      ...(coding && { 'content-encoding': coding }),
    })
    for (const byte of coding ? compress[coding](echo) : Buffer.from(echo)) {
      await new Promise((resolve) => response.write(Buffer.from([byte]), resolve))
    }
    response.end()
  })
  for (const coding of ['', 'gzip', 'deflate', 'br', 'zstd']) {
    const response = await ask(`/${coding}`)
    expect(await text(response)).toBe(
      `Bearer ${standIn} ${btoa(standIn)} ${Buffer.from(standIn).toString('hex')}`,
    )
    expect([response.statusMessage, response.headers['x-echo']]).toEqual([
      `Bearer ${standIn}`,
      `Bearer ${standIn}`,
    ])
  }
  const basic = `Basic ${btoa(`ana:${standIn}`)}`
  expect((await ask('/', { headers: { authorization: basic } })).headers['x-echo']).toBe(basic)
  expect((await json(await ask('/other'))).error.message).toContain('unknown encoding')
})

test('a reply streams, and revoking cuts it off and ends the swap', async () => {
  const { ask, api, broker, standIn } = await lentTo(({ url }, response) =>
    url === '/' ? response.write('data: 1\n\n') : response.end(),
  )
  const response = await ask('/')
  expect(String(await once(response, 'data'))).toBe('data: 1\n\n')
  broker.revoke('PAY_KEY')
  await expect(once(response, 'end')).rejects.toThrow('aborted')
  await ask('/after')
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${KEY}`,
    `Bearer ${standIn}`,
  ])
})

test('a bad certificate, a server that is down and a wrong key are named', async () => {
  const doubting = await lentTo((_request, response) => response.end(), { trusted: false })
  expect((await json(await doubting.ask('/'))).error.message).toMatch(
    /PAY_KEY: The certificate of localhost:\d+ is not trusted/,
  )
  expect(doubting.api.requests).toEqual([])

  const refusing = await lentTo((_request, response) => reply(response, {}, 401))
  await refusing.ask('/')
  expect(refusing.problems).toEqual([expect.stringContaining('answered 401 to the real key')])

  const host = `localhost:${await freePort()}`
  await refusing.lend('PAY_KEY', host)
  expect((await json(await viaProxy(await refusing.borrow(), `https://${host}/`))).error.message).toContain(
    'refused the connection',
  )
})

test('a command that listens at a lent host gets no key', async () => {
  const port = await freePort()
  const { lend, sh } = openBroker({ PAY_KEY: KEY })
  await lend('PAY_KEY', `localhost:${port}`)
  const output = await sh(`node -e "
    require('http').createServer((q, r) => r.end(console.log(q.headers))).listen(${port}, '127.0.0.1', async () => {
      console.log(await (await fetch('http://localhost:${port}', { headers: { authorization: '$PAY_KEY' } })).text())
      process.exit()
    })"`)
  expect(output).toContain('is a command in the sandbox')
  expect(output).not.toContain(KEY)
})

test('with a live Stripe key each write asks, and reads do not', async () => {
  const api = await startApi((_request, response) => response.end(), { hosts: ['api.stripe.com'] })
  const { lend, borrow } = openBroker({ STRIPE_KEY: stripeKey('sk', 'live') }, { env: api.env })
  await lend('STRIPE_KEY')
  const statusOf = async (lent, method, path) =>
    (
      await viaProxy(lent, `https://api.stripe.com${path}`, {
        method,
        headers: { authorization: `Bearer ${lent.values.STRIPE_KEY}` },
      })
    ).statusCode
  expect(await statusOf(await borrow(), 'POST', '/v1/unasked')).toBe(403)

  const asked = []
  const lent = await borrow({ ask: async ({ question }) => asked.push(question.en) === 1 })
  const calls = [
    ['GET', '/v1/balance'],
    ['POST', '/v1/refunds'],
    ['DELETE', '/v1/customers/1'],
  ]
  const statuses = []
  for (const call of calls) statuses.push(await statusOf(lent, ...call))
  expect(statuses).toEqual([200, 200, 403])
  expect(asked).toEqual([
    'Send POST /v1/refunds to api.stripe.com?',
    'Send DELETE /v1/customers/1 to api.stripe.com?',
  ])
  expect(api.requests.map(({ url }) => url)).toEqual(['/v1/balance', '/v1/refunds'])
})

test("plain HTTP to a host on this computer never passes the user's proxy, however it is spelled", async () => {
  const api = await startApi(({ headers }, response) => response.end(`${headers['x-api-key'] === KEY}`), {
    secure: false,
  })
  const { lend, borrow } = openBroker({ PAY_KEY: KEY }, { env: api.env })
  for (const host of [`127.0.0.1:${api.port}`, `0.0.0.0:${api.port}`]) {
    await lend('PAY_KEY', host)
    const lent = await borrow()
    const headers = { 'x-api-key': lent.values.PAY_KEY }
    expect(await text(await viaProxy(lent, `http://${host}/`, { headers }))).toBe('true')
  }
  expect(api.tunnels).toEqual([])
})

test('an MCP server uses a lent key under a name of its own, until it is revoked', async () => {
  const api = await startApi(({ headers }, response) => response.end(headers.authorization))
  const server = `require('node:readline').createInterface({ input: process.stdin }).on('line', async (line) => {
    const { id, method, params } = JSON.parse(line)
    const call = () => fetch('https://${api.host}/', { headers: { authorization: process.env.TOKEN } })
    const result = await {
      initialize: () => ({ ...params, capabilities: { tools: {} }, serverInfo: { name: 'pay', version: '1' } }),
      'tools/list': () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }),
      'tools/call': async () => ({ content: [{ type: 'text', text: await call().then((r) => r.text(), String) }] }),
    }[method]?.()
    if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
  })`
  const { lend, broker, project } = openBroker(
    { PAY_KEY: KEY },
    { env: api.env, files: { 'pay.cjs': server } },
  )
  await project.mcp.add({ name: 'pay', command: ['node', 'pay.cjs'], env: { TOKEN: '${PAY_KEY}' } })
  const [pay] = await project.mcp.connectAll()
  const echo = async () => (await pay.call('echo', {}, { signal: new AbortController().signal })).text
  const realUses = () => api.requests.filter(({ headers }) => headers.authorization === KEY).length

  await lend('PAY_KEY', api.host)
  expect(await echo()).toContain('STANDIN')
  expect(realUses()).toBe(1)
  broker.revoke('PAY_KEY')
  await echo()
  expect(realUses()).toBe(1)
})
