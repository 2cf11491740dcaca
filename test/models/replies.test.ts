import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { canary } from '../support/canary.ts'
import { ONE_OF_EACH_FORMAT, providerSession } from '../support/providers/server.ts'

const write = { tool: 'write_file', args: { path: 'made.txt', content: 'Whole.' } }
const names = { tool: 'list_env_names' }

describe.each(ONE_OF_EACH_FORMAT)('%s', (provider) => {
  test('a refused or filtered reply says so, and its calls do not run', async () => {
    const steps = ['refused', 'filtered'].map((ending) => ({ text: 'I cannot.', calls: [write], ending }))
    const { say, of, space, answerWith, server } = await providerSession(provider, steps)
    answerWith(() => ({ allow: true }))
    for (let turn = 0; turn < 3; turn++) await say()
    expect(of('notice').map(({ message }) => /refused, or its provider filtered/.test(message.en))).toEqual([
      true,
      true,
    ])
    expect([...of('tool_call'), ...of('retry'), ...of('error'), ...server.rejected]).toEqual([])
    expect(existsSync(join(space.project, 'made.txt'))).toBe(false)
  })

  test('the last event ends a reply, though the connection stays open', async () => {
    const { say, of } = await providerSession(provider, [
      { ...names, staysOpen: true },
      { text: 'Both.', staysOpen: true },
    ])
    expect(await say()).toBe('finished')
    expect(of('text').at(-1).text).toBe('Both.')
  })

  // Gemini sends each call whole.
  if (provider === 'google') return

  test('a call that was cut off does not run', async () => {
    const cut = { tool: 'write_file', args: '{"path":"made.txt","content":"Hal', ending: 'cut' }
    const { say, of, space, answerWith, server } = await providerSession(provider, [cut])
    answerWith(() => ({ allow: true }))
    await say()
    expect(await say()).toBe('finished')
    expect(of('notice')[0].message.en).toContain('cut off')
    expect(existsSync(join(space.project, 'made.txt'))).toBe(false)
    expect(server.rejected).toEqual([])
  })
})

test.for(['openai-compatible', 'groq', 'openai'])('%s: arguments may come as an object', async (provider) => {
  const steps = [{ tool: 'read_file', args: { path: 'a.txt' }, objectArgs: true }]
  const { say, server } = await providerSession(provider, steps, { files: { 'a.txt': 'Blue tiles' } })
  await say()
  expect(server.results()).toEqual([expect.stringContaining('Blue tiles')])
})

const stream =
  (...events) =>
  (_, response) =>
    void response.end(
      events.map((event) => `data: ${event === '[DONE]' ? event : JSON.stringify(event)}\n\n`).join(''),
    )

test.for(['openai-compatible', 'deepseek', 'mistral'])(
  '%s: [DONE] needs no finish reason before it',
  async (provider) => {
    const { say, of } = await providerSession(provider, [
      stream({ choices: [{ delta: { content: 'Hi' } }] }, '[DONE]'),
    ])
    expect(await say()).toBe('finished')
    expect(of('retry')).toEqual([])
  },
)

test('a refusal that Responses sends whole is shown as one', async () => {
  const item = { type: 'message', id: 'msg_1', content: [{ type: 'refusal', refusal: 'No.' }] }
  const { say, of } = await providerSession('openai', [
    stream(
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: { status: 'completed' } },
    ),
  ])
  await say()
  expect(of('notice')[0].message.en).toContain('refused')
})

test('a prompt that Gemini blocks is shown as refused', async () => {
  const blocked = stream({ promptFeedback: { blockReason: 'OTHER' } })
  const { say, of } = await providerSession('google', [blocked])
  await say()
  expect(of('notice')[0].message.en).toContain('filtered the reply (OTHER)')
})

test('a refusal is never taken for a summary', async () => {
  const steps = ['One.', 'Two.', { text: 'I cannot.', ending: 'refused' }]
  const { say, of, errors, session } = await providerSession('openai', steps)
  for (const text of ['First', 'Second']) await say(text)
  session.compact()
  await session.idle()
  expect(errors()).toEqual([expect.stringContaining('refused')])
  expect(of('compaction')).toEqual([])
})

describe('signed reasoning', () => {
  test.for(['anthropic', 'openai', 'google', 'openrouter'])(
    '%s: goes back only while all that came before it is unchanged',
    async (provider) => {
      const value = canary('later')
      const steps = Array.from({ length: 3 }, () => [names, 'Said.']).flat()
      const { say, session, space, server } = await providerSession(provider, steps)
      await say(`Note ${value}`)
      session.setMode({ plan: true })
      await say()
      space.write('.env', `API_PASSWORD=${value}\n`)
      await say()
      expect(server.signatures()).toEqual([0, 1, 0, 1, 0, 1])
      expect(server.rejected).toEqual([])
      expect(server.requests.at(-1).body).not.toContain(value)
    },
  )

  test('is left out once it was scrubbed, or the provider has turned it down', async () => {
    const value = canary('thought')
    const steps = [{ text: 'a', thought: value }, 'b', { text: 'c', signature: 'forged' }]
    const { say, server } = await providerSession('anthropic', steps, {
      files: { '.env': `API_PASSWORD=${value}\n` },
    })
    for (let turn = 0; turn < 4; turn++) expect(await say()).toBe('finished')
    expect(server.signatures()).toEqual([0, 0, 1, 0])
    expect(server.rejected).toEqual([expect.stringContaining('Invalid `signature`')])
    expect(server.received()).not.toContain(value)
  })
})

describe('the catalogue', () => {
  test('gives the context window and the cost', async () => {
    const { say, of } = await providerSession('anthropic', [])
    await say()
    // 100 tokens at $2 a million, 900 from the cache at $0.10, and 50 out at $10.
    expect(of('usage')).toMatchObject([
      { input: 1000, cached: 900, output: 50, contextWindow: 1_000_000, cost: expect.closeTo(0.00079, 8) },
    ])
  })

  test.for([
    ['anthropic', 'max', (body) => body.output_config.effort, 'max'],
    ['openai', undefined, (body) => body.reasoning.effort, 'medium'],
    ['google', 'max', (body) => body.generationConfig.thinkingConfig.thinkingLevel, 'HIGH'],
    ['deepseek', 'off', (body) => body.thinking.type, 'disabled'],
  ])('%s is asked for the effort nearest to %s', async ([provider, effort, sent, expected]) => {
    const { say, server } = await providerSession(provider, [], { choice: { effort } })
    await say()
    expect(sent(server.bodies()[0])).toBe(expected)
  })

  test.for(['anthropic', 'openai', 'google', 'deepseek', 'mistral'])(
    '%s: a model that it lacks works, with no cost and no effort',
    async (provider) => {
      const { say, of, server } = await providerSession(provider, [names, names], {
        choice: { model: 'next-year' },
      })
      expect(await say()).toBe('finished')
      expect(server.rejected).toEqual([])
      expect(of('usage')[0].cost).toBeUndefined()
      expect(server.requests[0].body).not.toMatch(/"(thinking|thinkingConfig|reasoning|reasoning_effort)":/)
      // Without this, Responses makes every optional argument required: github.com/vercel/ai/pull/15889
      if (provider === 'openai') expect(server.bodies()[0].tools[0].strict).toBe(false)
    },
  )
})
