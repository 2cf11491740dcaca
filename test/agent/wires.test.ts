import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { LLMock } from '@copilotkit/aimock'
import { expect, onTestFinished, test } from 'vitest'
import { chooseModel } from '../../desktop/core/models/choice.ts'
import { canary } from '../support/canary.ts'
import { chunk } from '../support/model-server.ts'
import { isPaired, openSession } from '../support/session.ts'

const NO_MODEL = { COFRE_MODEL_URL: '', COFRE_MODEL: '' }

// aimock is someone else's reading of both formats.
test.each(['anthropic', 'openai-compatible'])(
  '%s: text, parallel calls and their results',
  async (provider) => {
    const mock = new LLMock({ port: 0, host: '127.0.0.1' })
    const calls = ['a.txt', 'b.txt'].map((path) => ({
      name: 'read_file',
      arguments: JSON.stringify({ path }),
    }))
    mock.on({ hasToolResult: true }, { content: 'Azulejos são azuis.' }, { chunkSize: 3 })
    mock.on({ userMessage: 'Read both' }, { toolCalls: calls }, { chunkSize: 3 })
    const url = await mock.start()
    onTestFinished(() => mock.stop())
    const { cofre, say, of } = await openSession([], {
      files: { 'a.txt': 'first', 'b.txt': 'second' },
      env: NO_MODEL,
    })
    await chooseModel(cofre.host, { provider, baseUrl: `${url}/v1`, model: 'any' }, 'made-up-key')

    expect(await say('Read both')).toBe('finished')
    expect(of('text').map(({ text }) => text)).toEqual(['Azulejos são azuis.'])
    const results = mock.getLastRequest().body.messages.filter(({ role }) => role === 'tool')
    expect(results.map(({ content }) => content)).toEqual([
      expect.stringContaining('first'),
      expect.stringContaining('second'),
    ])
  },
)

async function anthropicServer(replies) {
  const requests = []
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers, ...(await json(request)) })
    if (replies[0].error) return response.writeHead(400).end(JSON.stringify(replies.shift()))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(
      replies
        .shift()
        .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
        .join(''),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { requests, baseUrl: `http://127.0.0.1:${server.address().port}/v1` }
}

const start = (content_block) => ({ type: 'content_block_start', content_block })
const delta = (fields) => ({ type: 'content_block_delta', delta: fields })
const end = (stop_reason) => ({ type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 9 } })

test('Anthropic gets cache marks and its thinking back; the next model gets neither', async () => {
  const { requests, baseUrl } = await anthropicServer([
    [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }],
    [
      { type: 'message_start', message: { usage: { input_tokens: 10, cache_read_input_tokens: 90 } } },
      { type: 'ping' },
      start({ type: 'thinking', thinking: '' }),
      delta({ thinking: 'Look first.' }),
      delta({ signature: 'signed' }),
      start({ type: 'tool_use', id: 'toolu_1', name: 'list_env_names', input: {} }),
      end('tool_use'),
    ],
    [start({ type: 'text', text: '' }), delta({ text: 'None.' }), end('end_turn')],
  ])
  const { cofre, say, of, model } = await openSession([], { env: NO_MODEL })
  await chooseModel(cofre.host, { provider: 'anthropic', baseUrl, model: 'claude' }, 'made-up-key')
  expect(await say()).toBe('finished')

  const { headers, system, messages } = requests[2]
  expect(headers).toMatchObject({ 'x-api-key': 'made-up-key', 'anthropic-version': '2023-06-01' })
  expect([system[0], messages[2].content[0]].map(({ cache_control }) => cache_control.type)).toEqual([
    'ephemeral',
    'ephemeral',
  ])
  expect(messages[1].content).toEqual([
    { type: 'thinking', thinking: 'Look first.', signature: 'signed' },
    { type: 'tool_use', id: 'toolu_1', name: 'list_env_names', input: {} },
  ])
  expect(of('usage')[0]).toMatchObject({ input: 100, cached: 90, output: 9 })

  await chooseModel(cofre.host, { provider: 'openai-compatible', baseUrl: model.url, model: 'other' })
  expect(await say('And now?')).toBe('finished')
  expect(isPaired(model.requests[0])).toBe(true)
  expect(model.received()).not.toMatch(/signed|Look first|made-up-key/)
})

test('calls that share an index or an id, as some servers send them, stay apart', async () => {
  const call = (id, path) =>
    chunk({
      tool_calls: [{ index: 0, id, function: { name: 'read_file', arguments: `{"path":"${path}"}` } }],
    })
  const send =
    (...chunks) =>
    (_body, response) =>
      void response.end(`${chunks.join('')}data: [DONE]\n\n`)
  const { say, model } = await openSession([send(call('x', 'a'), call('y', 'b')), send(call('x', 'c'))], {
    files: { a: 'one', b: 'two', c: 'three' },
  })
  await say()
  expect(model.results().map((text) => /one|two|three/.exec(text)[0])).toEqual(['one', 'two', 'three'])
})

test('a stored key is never sent to another address', async () => {
  const { cofre, session } = await openSession([], { env: NO_MODEL })
  await chooseModel(
    cofre.host,
    { provider: 'anthropic', baseUrl: 'http://127.0.0.1:1/v1', model: 'm' },
    'made-up-key',
  )
  await chooseModel(cofre.host, { provider: 'anthropic', baseUrl: 'http://127.0.0.1:2/v1', model: 'm' })
  await expect(session.send('Hello')).rejects.toThrow('needs an API key')
})

const thought = (signature, thinking = 'Hm.') => [
  start({ type: 'thinking', thinking: '' }),
  delta({ thinking }),
  delta({ signature }),
  start({ type: 'text', text: 'Said.' }),
  end('end_turn'),
]

async function thinkingSession(replies, options) {
  const { requests, baseUrl } = await anthropicServer(replies)
  const opened = await openSession([], { env: NO_MODEL, ...options })
  await chooseModel(opened.cofre.host, { provider: 'anthropic', baseUrl, model: 'claude' }, 'made-up-key')
  const signatures = () =>
    requests.map(({ messages }) =>
      messages.flatMap(({ content }) => content.flatMap((block) => block.signature ?? [])),
    )
  return { ...opened, signatures }
}

test('thinking goes back only while all that came before it is unchanged', async () => {
  const value = canary('later')
  const { say, session, space, signatures } = await thinkingSession(
    [...'abcdef'].map((name) => thought(name)),
  )
  await say(`Note ${value}`)
  await say()
  session.setMode({ plan: true })
  await say()
  await say()
  space.write('.env', `API_PASSWORD=${value}\n`)
  await say()
  await say()
  expect(signatures()).toEqual([[], ['a'], [], ['c'], [], ['e']])
})

test('thinking that was scrubbed, or that the API turns down, is left out', async () => {
  const value = canary('thought')
  const refusal = { error: { message: 'messages.3.content.0: Invalid `signature` in `thinking` block.' } }
  const { say, signatures } = await thinkingSession(
    [thought('a', value), thought('b'), refusal, thought('c')],
    {
      files: { '.env': `API_PASSWORD=${value}\n` },
    },
  )
  for (let turn = 0; turn < 3; turn++) expect(await say()).toBe('finished')
  expect(signatures()).toEqual([[], [], ['b'], []])
})

test('a request has no half character, and no bound that a grammar cannot hold', async () => {
  const { say, model } = await openSession([])
  await say('Cut \ud83d here, whole 😀, spelled \\ud83d')
  expect(model.requests[0].messages[1].content).toBe('Cut \ufffd here, whole 😀, spelled \\ud83d')
  expect(JSON.stringify(model.requests[0].tools)).not.toMatch(/"max(Length|Items)"|9007199254740991/)
})

test.each([
  [[{ error: { message: 'No such region' } }]],
  [{ object: 'error', message: 'No such region' }],
  [{ detail: 'No such region' }],
])('the cause in %j is shown', async (body) => {
  const { say, of } = await openSession([
    (_, response) => void response.writeHead(400).end(JSON.stringify(body)),
  ])
  await say()
  expect(of('error')[0].message.en).toContain('No such region')
})
