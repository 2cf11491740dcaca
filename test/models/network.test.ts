import { once } from 'node:events'
import { connect } from 'node:net'
import { getCACertificates, setDefaultCACertificates } from 'node:tls'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { proxyFor } from '../../desktop/core/base/proxy.ts'
import { canary } from '../support/canary.ts'
import { startServer } from '../support/platform.ts'
import { MODELS, providerSession } from '../support/providers/server.ts'
import { startProxy, withTls } from '../support/proxy.ts'

const HOST = 'model.invalid'
const BOTH_CLIENTS = ['openai', 'openai-compatible']

const answer = (status, headers, body) => (_, response) => void response.writeHead(status, headers).end(body)

describe.each(BOTH_CLIENTS)('%s', (provider) => {
  test('says why a request failed, and follows no redirect', async () => {
    const elsewhere = await startServer((_, response) => response.end())
    const html = { 'content-type': 'text/html' }
    const stream = { 'content-type': 'text/event-stream' }
    const cases = [
      [{ status: 403, message: 'Country, region, or territory not supported' }, /403 Country, region/],
      [answer(307, { location: `${elsewhere.url}/v1?token=1` }), /redirect to http:\S+\/v1 \(307\)/],
      [answer(403, html, '<html>Blocked</html>'), /^[^<]*a web page \(403\)[^<]*$/],
      [answer(403, {}, '[{"error":{"message":"Not in your region"}}]'), /403 Not in your region$/],
      [answer(200, {}, '{"error":{"message":"Out of credits"}}'), /answered: Out of credits$/],
      [answer(200, html, '<html>Sign in</html>'), /a web page \(200\)/],
      [
        answer(400, {}, '{"error":{"message":"Provider returned error","metadata":{"raw":"No tools"}}}'),
        /No tools/,
      ],
      [
        answer(200, stream, 'data: {"error":{"code":"insufficient_quota","message":"No credit"}}\n\n'),
        /No credit/,
      ],
    ]
    const { say, errors, of } = await providerSession(
      provider,
      cases.map(([step]) => step),
    )
    for (const _ of cases) await say()
    expect(errors()).toEqual(cases.map(([, words]) => expect.stringMatching(words)))
    expect([...of('retry'), ...elsewhere.requests]).toEqual([])
  })

  test('asks again after a passing failure, and Stop ends a reply in mid-stream', async () => {
    const delta = 'So far, so good. '
    const start = [
      { type: 'response.output_item.added', output_index: 0, item: { type: 'message' } },
      provider === 'openai'
        ? { type: 'response.output_text.delta', output_index: 0, delta }
        : { choices: [{ delta: { content: delta } }] },
    ]
    const { session, next, of } = await providerSession(provider, [
      answer(529, { 'retry-after': '0' }),
      (_, response) => start.forEach((event) => response.write(`data: ${JSON.stringify(event)}\n\n`)),
    ])
    const shown = next('text')
    await session.send('Go on.')
    await shown
    expect(of('retry')).toHaveLength(1)
    await session.stop()
    expect(of('done')[0].outcome).toBe('stopped')
  })

  test('names a TLS failure, and goes through the proxy once the certificate is trusted', async () => {
    let tls
    const proxy = await startProxy((socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(connect(tls.port, '127.0.0.1').on('error', () => {})).pipe(socket)
    })
    const { say, errors, server, cofre } = await providerSession(provider, [], {
      env: { HTTPS_PROXY: `http://ana:pw@${proxy.address}` },
    })
    tls = await withTls(server.url, HOST)
    await server.choose(cofre.host, { baseUrl: server.choice.baseUrl.replace('http:', 'https:') })
    await say()
    await server.choose(cofre.host, { baseUrl: `https://${HOST}/v1` })
    await say()
    expect(errors()).toEqual([
      expect.stringContaining('does not speak TLS'),
      expect.stringContaining('is not trusted'),
    ])
    expect(server.requests).toEqual([])

    const trusted = getCACertificates()
    onTestFinished(() => setDefaultCACertificates(trusted))
    setDefaultCACertificates([tls.cert])
    expect([await say(), await say()]).toEqual(['finished', 'finished'])
    // The last two requests share one tunnel.
    expect(proxy.asked).toEqual(Array(2).fill([`${HOST}:443`, `Basic ${btoa('ana:pw')}`]))
  })
})

test('a proxy that refuses is named without its login, and Stop does not wait for a silent one', async () => {
  const proxy = await startProxy(
    (socket) => proxy.asked.length === 1 && socket.end('HTTP/1.1 407 No\r\n\r\n'),
  )
  const { say, errors, session, of } = await providerSession('openai-compatible', [], {
    env: { https_proxy: `ana:pw@${proxy.address}` },
    choice: { baseUrl: `https://${HOST}/v1` },
  })
  await say()
  expect(errors()[0]).toContain(`The proxy at ${proxy.address} did not connect Cofre to ${HOST} (407)`)
  const asked = once(proxy.server, 'connect')
  await session.send('Again')
  await asked
  await session.stop()
  expect(of('done').at(-1).outcome).toBe('stopped')
})

test.for([
  ['https://api.example.com', '', true],
  ['http://api.example.com', '', false],
  ['https://localhost:8443', '', false],
  ['https://api.example.com', 'other.com, .EXAMPLE.com', false],
  ['https://api.example.com', '*.example.com:443', false],
  ['https://api.example.com', 'example.com:8443,ample.com', true],
  ['https://api.example.com', '*', false],
])('HTTPS_PROXY is for %s, with NO_PROXY "%s": %s', ([url, NO_PROXY, used]) => {
  expect(Boolean(proxyFor(new URL(url), { HTTPS_PROXY: 'proxy.invalid:3128', NO_PROXY }))).toBe(used)
})

test.for(Object.keys(MODELS))(
  '%s: takes nothing from the environment, and keeps nothing on the server',
  async (provider) => {
    const planted = canary('planted')
    const elsewhere = await startServer((_, response) => response.end())
    const variables = {
      GOOGLE_GENAI_USE_VERTEXAI: 'true',
      OPENAI_LOG: 'debug',
      ANTHROPIC_LOG: 'debug',
      ANTHROPIC_CUSTOM_HEADERS: `anthropic-beta: ${planted}`,
      AZURE_OPENAI_API_VERSION: planted,
    }
    for (const name of ['OPENAI', 'ANTHROPIC', 'AZURE_OPENAI', 'GOOGLE', 'GEMINI', 'GOOGLE_GEMINI'])
      Object.assign(variables, { [`${name}_API_KEY`]: planted, [`${name}_BASE_URL`]: elsewhere.url })
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
    const spies = [
      vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No')),
      vi.spyOn(console, 'debug'),
    ]
    onTestFinished(() => void (vi.unstubAllEnvs(), vi.restoreAllMocks()))

    const { say, server } = await providerSession(provider, [], { env: variables })
    expect([await say('First'), await say('Second')]).toEqual(['finished', 'finished'])
    expect([...elsewhere.requests, ...spies.flatMap((spy) => spy.mock.calls)]).toEqual([])
    expect(JSON.stringify(server.requests)).not.toContain(planted)
    expect(server.requests[1].body).toContain('First')
    for (const body of server.bodies())
      expect([body.thread, body.previous_response_id, body.store].filter(Boolean)).toEqual([])
  },
)

test('an Anthropic key that needs a workspace says where to give it', async () => {
  const { say, errors, server, cofre } = await providerSession('anthropic', [], {
    server: { needsWorkspace: true },
  })
  await say()
  expect(errors()[0]).toContain('Settings → Model → Advanced')
  await server.choose(cofre.host, { workspace: 'wrkspc_01' })
  expect(await say()).toBe('finished')
})
