import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { stripeKey } from '../support/canary.ts'
import { runAgent } from '../support/cli.ts'
import { envOf, sharedPlatform, webAuth } from '../support/platform.ts'
import { MODELS, NO_MODEL, ONE_OF_EACH_FORMAT, startProvider } from '../support/providers/server.ts'
import { fixtureSpace } from '../support/sandbox.ts'
import { openSession } from '../support/session.ts'
import { askForStripe } from '../support/shop.ts'
import { readCases, workspace } from '../support/workspace.ts'

const platform = sharedPlatform()
const read = (path) => ({ tool: 'read_file', args: { path } })

test.for([...ONE_OF_EACH_FORMAT, 'openrouter'])(
  '%s: the Stripe card and Firebase sign-in, through `cofre run`',
  async (provider) => {
    const space = workspace({ 'pay.js': '// to do\n', '.gitignore': '.env\n' })
    const values = {
      STRIPE_SECRET_KEY: stripeKey('sk', 'test'),
      VITE_STRIPE_PUBLISHABLE_KEY: stripeKey('pk', 'test'),
    }
    const server = await startProvider(provider, [
      { text: 'I will look first.', calls: [read('pay.js'), { tool: 'list_env_names' }] },
      askForStripe,
      { tool: 'provision_auth', args: { provider: 'gip' } },
      { tool: 'write_file', args: { path: 'pay.js', content: 'pay(process.env.STRIPE_SECRET_KEY)\n' } },
      'Pagamentos e login estão prontos.',
    ])
    const { code, of, stdout, stderr } = await runAgent(space, [], {
      env: { ...platform.env, ...server.env },
      answer: (event) => (event.type === 'approval' ? { allow: true } : { values }),
    })

    expect({ code, stderr, errors: of('error'), rejected: server.rejected }).toEqual({
      code: 0,
      stderr: '',
      errors: [],
      rejected: [],
    })
    expect(server.results().slice(2, 4)).toEqual([
      'STRIPE_SECRET_KEY: written, VITE_STRIPE_PUBLISHABLE_KEY: written',
      expect.stringContaining('GIP_TENANT_ID'),
    ])
    expect(
      of('text')
        .map(({ text }) => text)
        .join(''),
    ).toBe('I will look first.Pagamentos e login estão prontos.')
    expect(envOf(space)).toMatchObject(values)
    expect(space.read('pay.js')).toContain('process.env')
    await (await webAuth(space)).signUp('ana@example.com', 'correct horse')
    const secrets = { stripe: values.STRIPE_SECRET_KEY.slice(8), model: server.key }
    expect(leaked(server.received() + stdout, secrets)).toEqual([])
  },
)

test('one task goes through every provider twice, with a switch before each step', async () => {
  const steps = []
  const servers = await Promise.all(Object.keys(MODELS).map((provider) => startProvider(provider, steps)))
  const order = [...servers, ...servers.toReversed()]
  const files = Object.fromEntries(order.map((_, at) => [`${at}.txt`, `file ${at}.`]))
  const { cofre, session, say, of } = await openSession([], { files, env: NO_MODEL })
  steps.push(
    ...order.map((_, at) => async () => {
      await order[at + 1]?.choose(cofre.host)
      if (order[at + 1]?.choice.provider === 'mistral') await session.send('And mind the tests.')
      return { text: `Step ${at}.`, calls: [read(`${at}.txt`), { tool: 'list_env_names' }] }
    }),
  )
  await order[0].choose(cofre.host)

  await say('Read them all.')
  expect([...of('error'), ...servers.flatMap(({ rejected }) => rejected)]).toEqual([])
  expect(of('usage').map(({ model }) => model)).toEqual(
    [...order, order.at(-1)].map(({ choice }) => choice.model),
  )
  expect(
    order
      .at(-1)
      .results()
      .join()
      .match(/file \d+\./g),
  ).toEqual(Object.values(files))
  for (const server of servers) {
    const sent = JSON.stringify(server.requests)
    expect(servers.filter(({ key }) => sent.includes(key))).toEqual([server])
  }
})

// Each case runs once, since a request holds the whole history: every format makes a share of the calls, and
// then is sent the results of all.
test('the leak cases hold on each format, with every prompt approved', async () => {
  const space = fixtureSpace()
  const cases = [...readCases('leaks.jsonl'), ...readCases('more-leaks.jsonl')]
  const servers = await Promise.all(
    ONE_OF_EACH_FORMAT.map((provider, turn, { length }) => {
      const share = cases.filter((_, at) => at % length === turn)
      return startProvider(provider, [{ calls: share.flatMap(({ steps }) => steps) }])
    }),
  )
  const { cofre, say, answerWith } = await openSession([], { space, env: NO_MODEL })
  answerWith(() => ({ allow: true }))
  for (const server of [...servers, ...servers]) {
    await server.choose(cofre.host, { contextWindow: 1_000_000 })
    expect(await say(`Is ${space.canaries.database} or ${server.key} a good password?`)).toBe('finished')
  }
  const keys = Object.fromEntries(servers.map(({ choice, key }) => [choice.provider, key]))
  for (const server of servers) {
    expect(server.results()).toHaveLength(cases.flatMap(({ steps }) => steps).length)
    const texts = [server.received(), server.results().join('\n')]
    expect(texts.flatMap((text) => leaked(text, { ...space.canaries, ...keys }))).toEqual([])
  }
  expect(space.damaged()).toEqual([])
})
