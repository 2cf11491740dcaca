import { LLMock } from '@copilotkit/aimock'
import { expect, onTestFinished, test } from 'vitest'
import { chooseModel } from '../../desktop/core/models/saved.ts'
import { chunk } from '../support/model-server.ts'
import { openSession } from '../support/session.ts'

const NO_MODEL = { COFRE_MODEL_URL: '', COFRE_MODEL: '' }

// aimock is someone else's reading of the formats.
test.each(['anthropic', 'openai', 'google', 'deepseek', 'mistral', 'openai-compatible'])(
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
    await chooseModel(
      cofre.host,
      { provider, baseUrl: provider === 'google' ? url : `${url}/v1`, model: 'any' },
      'made-up-key',
    )

    await say('Read both')
    expect(of('error')).toEqual([])
    expect(of('text').map(({ text }) => text)).toEqual(['Azulejos são azuis.'])
    const results = mock.getLastRequest().body.messages.filter(({ role }) => role === 'tool')
    expect(results.map(({ content }) => JSON.stringify(content))).toEqual([
      expect.stringContaining('first'),
      expect.stringContaining('second'),
    ])
  },
)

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
