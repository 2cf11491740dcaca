import { once } from 'node:events'
import { createServer } from 'node:http'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { looksPrivate } from '../../desktop/core/workbench/web/address.ts'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { openSession } from '../support/session.ts'

// No name is really looked up: `inside.example` is this computer, and any other is unknown.
vi.mock('node:dns/promises', () => ({
  lookup: async (name) => {
    if (['127.0.0.1', 'inside.example'].includes(name)) return [{ address: '127.0.0.1', family: 4 }]
    throw new Error('unknown')
  },
}))

const canaries = { stripe: canary('stripe') }
const KEY = `sk_test_${canaries.stripe}`
const fetching = (url, offset) => ({ tool: 'fetch_url', args: { url, offset } })

/** A site that is also the proxy for every other host, and forwards nothing. */
async function site(steps) {
  const requests = []
  const server = createServer((request, response) => {
    requests.push(request)
    const { pathname, searchParams } = new URL(request.url, origin)
    const send = (type, body, headers) =>
      response.writeHead(200, { 'content-type': type, ...headers }).end(body)
    if (pathname === '/go')
      return response.writeHead(302, { location: searchParams.get('to') ?? request.url }).end()
    if (pathname === '/long') return send('text/plain', 'a'.repeat(40_000) + 'the end')
    if (pathname === '/bomb')
      return send('text/plain', gzipSync(Buffer.alloc(20_000_000)), { 'content-encoding': 'gzip' })
    if (pathname === '/picture') return send('image/png', 'x')
    if (pathname === '/leak')
      return send(
        'text/html',
        `<p>${[...KEY].map((char) => `&#${char.charCodeAt(0)};`).join('')} <a href="/?k=${KEY}">here</a>`,
      )
    send(
      'text/html; charset=latin1',
      Buffer.from('<h1>Olá</h1><script>hidden()</script><p>See <a href="../b">b</a>.', 'latin1'),
      { 'set-cookie': 'a=1' },
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${server.address().port}`
  const files = { '.env': `STRIPE_SECRET_KEY=${KEY}\n`, 'src/queryKeys.ts': '' }
  const opened = await openSession(steps(origin), {
    files,
    env: { HTTP_PROXY: origin, NO_PROXY: 'inside.example' },
  })
  const prompts = () =>
    opened.of('approval').map(({ verdict, preview }) => `${verdict} ${preview.summary.en}`)
  return { ...opened, origin, requests, prompts }
}

test('a page comes as Markdown, and each host asks once, also in plan mode and after a redirect', async () => {
  const pages = ['http://docs.example/a/page', 'http://docs.example/go?to=http://other.example/long']
  const { session, say, answerWith, model, requests, prompts } = await site(() => [
    ...pages.map((url) => fetching(url)),
    fetching('http://other.example/long', 40_000),
  ])
  session.setMode({ plan: true })
  answerWith(() => ({ allow: true }))
  await say()
  expect(prompts()).toEqual(['ask Fetch pages from docs.example', 'ask Fetch pages from other.example'])
  const [page, start, end] = model.results()
  expect(page).toBe('http://docs.example/a/page (HTTP 200)\n\n# Olá\n\nSee [b](http://docs.example/b).')
  expect([start.slice(-25), end.slice(-9)]).toEqual([' Go on with offset 40000.]'.slice(-25), '\n\nthe end'])
  expect(requests.flatMap(({ headers }) => headers.cookie ?? headers.authorization ?? [])).toEqual([])
})

test('a private address always asks: by its spelling, after a redirect, and by what its name turns out to be', async () => {
  const { session, say, answerWith, origin, requests, prompts } = await site((own) => [
    fetching(`${own}/a`),
    fetching(`http://docs.example/go?to=${own}/b`),
    fetching(`${own.replace('127.0.0.1', 'inside.example')}/c`),
  ])
  session.setMode({ approveAll: true })
  answerWith(() => ({ allow: false }))
  await say()
  expect(prompts()).toEqual([
    `forced Fetch ${origin}/a`,
    `forced Fetch ${origin}/b`,
    expect.stringMatching(/^forced Fetch http:..inside.example/),
  ])
  expect(requests.map(({ url }) => new URL(url).pathname)).toEqual(['/go'])
})

test('every spelling of a private address is known without a lookup', () => {
  const hosts = [
    'localhost.',
    'a.localhost',
    '0x7f.1',
    '2130706433',
    '[::1]',
    '[::ffff:10.0.0.1]',
    '0.0.0.0',
    '100.64.0.1',
    '169.254.1.1',
    'printer',
    'db.internal',
  ]
  expect(
    [...hosts, 'example.com', '8.8.8.8'].filter((host) => looksPrivate(new URL(`http://${host}`))),
  ).toEqual(hosts)
})

test('what cannot be read names its cause, and a page gives away no secret and no sealed file', async () => {
  const { say, answerWith, model } = await site((own) =>
    [
      'file:///etc/passwd',
      'http://me:pw@docs.example',
      `${own}/src/queryKeys.ts`,
      `${own.replace('127.0.0.1', 'inside.example')}/src/queryKeys.ts`,
      ...['go', 'bomb', 'picture', 'leak'].map((path) => `http://docs.example/${path}`),
    ].map((url) => fetching(url)),
  )
  answerWith(() => ({ allow: true }))
  await say()
  const causes = [
    'http://',
    'holds a login',
    'Refused',
    'Refused',
    'more than 5 times',
    'over 2 MB',
    'image/png',
    '[secret STRIPE_SECRET_KEY]',
  ]
  expect(model.results()).toEqual(causes.map((cause) => expect.stringContaining(cause)))
  expect(leaked(model.received(), canaries)).toEqual([])
})
