import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createApp } from '../../desktop/api/app.ts'
import { currentModel, modelStatus } from '../../desktop/core/models/choice.ts'
import { chooseModel, removeProvider } from '../../desktop/core/models/saved.ts'
import { TOOLS } from '../../desktop/core/tools/index.ts'
import { canary } from '../support/canary.ts'
import { MODELS, NO_MODEL, providerSession, startProvider } from '../support/providers/server.ts'
import { openSession } from '../support/session.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

// `currentModel` makes no request, so these tests may name the providers' real addresses.
const hostWith = (env = {}) => workspace().open(env).cofre.host
const local = (port) => ({
  provider: 'openai-compatible',
  baseUrl: `http://127.0.0.1:${port}/v1`,
  model: 'm',
})

describe('the environment', () => {
  test.for([
    [{ COFRE_PROVIDER: ' OpenAI ' }, 'openai', 'https://api.openai.com/v1'],
    [
      { COFRE_PROVIDER: 'google', COFRE_MODEL_URL: 'http://127.0.0.1:1/' },
      'google',
      'http://127.0.0.1:1/v1beta',
    ],
    [
      {
        COFRE_PROVIDER: 'azure',
        COFRE_MODEL_URL: 'https://shop.openai.azure.com/openai/responses?api-version=1',
      },
      'azure',
      'https://shop.openai.azure.com/openai/v1',
    ],
    [{ COFRE_MODEL_URL: 'https://api.openai.com/v1' }, 'openai-compatible', 'https://api.openai.com/v1'],
  ])('%j', async ([env, provider, baseUrl]) => {
    const model = await currentModel(hostWith({ COFRE_MODEL: 'm', COFRE_MODEL_KEY: 'made-up', ...env }))
    expect(model).toMatchObject({ provider, baseUrl, key: 'made-up' })
  })

  test.for([
    [{ COFRE_PROVIDER: 'gemini', COFRE_MODEL: 'm' }, /one of: anthropic, openai, google/],
    [{ COFRE_PROVIDER: 'openai' }, /name in COFRE_MODEL/],
    [{ COFRE_PROVIDER: 'azure', COFRE_MODEL: 'm' }, /COFRE_MODEL_URL must be/],
    [{ COFRE_PROVIDER: 'openai', COFRE_MODEL: 'm', OPENAI_API_KEY: 'made-up' }, /needs an API key/],
  ])('%j is refused', async ([env, cause]) => {
    await expect(currentModel(hostWith(env))).rejects.toThrow(cause)
  })

  test('COFRE_MODEL_KEY does not follow a switch to another provider', async () => {
    const host = hostWith({ COFRE_MODEL_KEY: 'made-up' })
    const keys = []
    for (const port of [1, 2, 1]) {
      await chooseModel(host, local(port))
      keys.push((await currentModel(host)).key)
    }
    expect(keys).toEqual(['made-up', undefined, 'made-up'])
  })
})

describe('several providers', () => {
  test('each keeps its model and key, until it is removed', async () => {
    const host = hostWith()
    await chooseModel(host, local(1), canary(1))
    await chooseModel(host, local(2), canary(2))
    await chooseModel(host, { ...local(1), model: 'next' })
    expect((await modelStatus(host)).saved).toEqual([
      { choice: { ...local(1), model: 'next' }, hasKey: true },
      { choice: local(2), hasKey: true },
    ])
    await removeProvider(host, local(1))
    expect(await modelStatus(host)).toMatchObject({
      choice: undefined,
      saved: [{ choice: local(2), hasKey: true }],
    })
    expect(allTextUnder(host.home)).not.toContain(canary(1))
  })

  test('the key of one that is not in use is scrubbed too', async () => {
    const space = workspace()
    await chooseModel(space.open().cofre.host, local(1), canary('idle'))
    const { say, server } = await providerSession('openai', [], { space })
    expect(await say(`Is it ${canary('idle')}?`)).toBe('finished')
    expect(server.received()).not.toContain(canary('idle'))
  })
})

describe('what version 0.1.0 stored', () => {
  const fixture = (name) => readFileSync(join(import.meta.dirname, 'released', name), 'utf8')

  test('an Anthropic session goes on, with its settings and key', async () => {
    const server = await startProvider('anthropic')
    const space = workspace()
    mkdirSync(space.data)
    for (const name of ['settings.json', 'keys.json'])
      writeFileSync(join(space.data, name), fixture(name).replace(/http:[/\d.:]+\d/, server.url))
    const [{ id }, ...events] = fixture('log.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const { project } = space.open()
    cpSync(
      join(import.meta.dirname, 'released/log.jsonl'),
      join(project.dataDir, 'sessions', id, 'log.jsonl'),
    )

    const session = project.sessions.get(id)
    const reasoning = (list) => list.filter(({ type }) => type === 'reasoning')
    expect(reasoning(session.transcript.events)).toEqual(reasoning(events))
    for (const text of ['Go on.', 'And then?']) {
      await session.send(text)
      expect(await session.idle()).toBe('finished')
    }
    expect(server.results()[0]).toContain('Blue tiles')
    // The old thinking is bound to the old system prompt, so only the new may go back.
    expect([server.rejected, server.signatures()]).toEqual([[], [0, 1]])
  })

  test("a name from Google's own list is found in the catalogue", async () => {
    const host = hostWith()
    const baseUrl = 'https://generativelanguage.googleapis.com/v1beta/openai'
    await chooseModel(
      host,
      { provider: 'openai-compatible', baseUrl, model: `models/${MODELS.google}` },
      'made-up',
    )
    expect(await currentModel(host)).toMatchObject({ model: MODELS.google, contextWindow: 1_048_576 })
  })

  test.for([
    ['https://api.openai.com/v1', 'openai', 'https://api.openai.com/v1'],
    ['https://api.deepseek.com/v1', 'deepseek', 'https://api.deepseek.com'],
    [
      'https://generativelanguage.googleapis.com/v1beta/openai',
      'google',
      'https://generativelanguage.googleapis.com/v1beta',
    ],
    ['https://shop.openai.azure.com/openai/v1', 'azure', 'https://shop.openai.azure.com/openai/v1'],
    ['http://127.0.0.1:11434/v1', 'ollama', 'http://127.0.0.1:11434/v1'],
    ['https://api.openai.com.example/v1', 'openai-compatible', 'https://api.openai.com.example/v1'],
  ])('the address %s is served as %s, with its key', async ([saved, provider, baseUrl]) => {
    const host = hostWith()
    await chooseModel(host, { provider: 'openai-compatible', baseUrl: saved, model: 'm' }, 'made-up')
    expect(await currentModel(host)).toMatchObject({ provider, baseUrl, key: 'made-up' })
  })
})

test('"Test connection" sends the real tools, and passes only if a model answered', async () => {
  const server = await startProvider('openai', [{ text: '' }, { text: 'No.', ending: 'refused' }, 'OK'])
  const app = createApp(workspace().open().cofre, {})
  const outcomes = []
  for (let tries = 0; tries < 3; tries++) {
    const body = JSON.stringify({ ...server.choice, key: server.key })
    const headers = { 'content-type': 'application/json' }
    const { ok, error } = await (
      await app.request('/api/model/test', { method: 'POST', headers, body })
    ).json()
    outcomes.push(ok ?? error.en)
  }
  expect(outcomes).toEqual([
    expect.stringContaining('said nothing'),
    expect.stringContaining('refused'),
    true,
  ])
  expect(server.bodies()[0].tools.map(({ name }) => name)).toEqual([
    ...TOOLS.map(({ name }) => name),
    'explore',
  ])
})

test.for([
  ['openai', 'Use /v1/responses'],
  ['deepseek', '`reasoning_content`'],
  ['mistral', "'user' after role 'tool'"],
  ['openrouter', 'reasoning details'],
])('the test server for %s turns down plain Chat Completions', async ([provider, rule]) => {
  const { cofre, session, say } = await openSession([], { env: NO_MODEL })
  const server = await startProvider(provider, [
    async () => {
      if (provider === 'mistral') await session.send('Also this')
      // Another model's reasoning is never sent back.
      await server.choose(cofre.host, { provider: 'openai-compatible', model: `${MODELS[provider]}-next` })
      return { tool: 'list_env_names' }
    },
  ])
  await server.choose(cofre.host, { provider: 'openai-compatible' })
  expect(await say()).toBe('failed')
  expect(server.rejected).toEqual([expect.stringContaining(rule)])
})
