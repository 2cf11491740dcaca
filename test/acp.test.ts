import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import * as acp from '@agentclientprotocol/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { leaked } from './cases/fixture.mjs'
import { canary } from './support/canary.ts'
import { startCofre } from './support/cli.ts'
import { imagesIn, look, png } from './support/images.ts'
import { startModel } from './support/model-server.ts'
import { workspace } from './support/workspace.ts'

const { session } = acp.methods.agent
const canaries = { stripe: canary('stripe'), old: canary('old') }
const ENV = `DB_PASSWORD=${canaries.old}\n`

/** The official SDK's client as an editor that offers files and terminals, and picks `choose` at each prompt. */
async function editor(space, steps, choose = () => 'allow_once') {
  const model = await startModel(steps)
  onTestFinished(model.close)
  const { child, output, exited } = startCofre(space, ['acp'], model.env)
  const [updates, asked] = [[], []]
  const input = Readable.toWeb(child.stdout).pipeThrough(new TextEncoderStream())
  const { agent } = acp
    .client({ name: 'test' })
    .onNotification(acp.methods.client.session.update, ({ params }) => void updates.push(params.update))
    .onRequest(acp.methods.client.session.requestPermission, async ({ params }) => {
      asked.push(params)
      const kind = await choose(params)
      return {
        outcome: {
          outcome: 'selected',
          optionId: params.options.find((option) => option.kind === kind).optionId,
        },
      }
    })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), input))
  const clientCapabilities = { fs: { readTextFile: true, writeTextFile: true }, terminal: true }
  await agent.request(acp.methods.agent.initialize, {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities,
  })
  const place = { cwd: space.project, mcpServers: [] }
  const said = (kind = 'agent_message_chunk') =>
    updates.flatMap((update) => (update.sessionUpdate === kind ? [update.content.text] : [])).join('')
  const prompt = (sessionId, text, ...more) =>
    agent.request(session.prompt, { sessionId, prompt: [{ type: 'text', text }, ...more] })
  const start = async () => (await agent.request(session.new, place)).sessionId
  return { agent, place, model, child, output, exited, updates, asked, said, prompt, start }
}

test('an editor sees the reply, a diff and the prompts, and can load the session later', async () => {
  const space = workspace({ 'a.ts': 'const price = 10\n' })
  const steps = [
    { tool: 'update_todos', args: { todos: [{ content: 'Raise it', status: 'in_progress' }] } },
    { tool: 'edit_file', args: { path: 'a.ts', oldText: '10', newText: '12' } },
    { tool: 'run_command', args: { command: 'touch made' } },
    'The price is now 12.',
  ]
  const first = await editor(space, steps, ({ toolCall }) =>
    toolCall.title === 'touch made' ? 'reject_once' : 'allow_once',
  )
  const sessionId = await first.start()
  expect(await first.prompt(sessionId, 'Raise the price')).toEqual({ stopReason: 'end_turn' })
  expect(first.said()).toBe('The price is now 12.')
  expect(first.asked[0].toolCall.content).toEqual([
    {
      type: 'diff',
      path: join(space.project, 'a.ts'),
      oldText: 'const price = 10\n',
      newText: 'const price = 12\n',
    },
  ])
  expect(first.updates.find(({ sessionUpdate }) => sessionUpdate === 'plan').entries).toMatchObject([
    { content: 'Raise it' },
  ])
  expect([space.read('a.ts'), existsSync(join(space.project, 'made'))]).toEqual(['const price = 12\n', false])
  expect(first.output.stdout).not.toMatch(/"method":"(fs|terminal)\//)
  first.child.stdin.end()
  expect((await first.exited).code).toBe(0)

  const second = await editor(space, [{ tool: 'delete_file', args: { path: 'a.ts' } }])
  expect((await second.agent.request(session.list, second.place)).sessions).toMatchObject([
    { sessionId, title: 'Raise the price' },
  ])
  await second.agent.request(session.load, { ...second.place, sessionId })
  expect([second.said('user_message_chunk'), second.said()]).toEqual([
    'Raise the price',
    'The price is now 12.',
  ])
  await second.agent.request(session.setMode, { sessionId, modeId: 'plan' })
  await second.prompt(sessionId, 'Now remove it')
  expect(second.model.received()).toContain('Raise the price')
  expect(second.model.results().at(-1)).toContain('Plan mode')
})

test('cancel ends a turn that waits at a prompt, and a failure is an error that names its cause', async () => {
  const steps = [
    { tool: 'run_command', args: { command: 'touch made' } },
    { status: 400, message: 'No such model' },
  ]
  const { agent, prompt, start } = await editor(workspace(), steps, ({ sessionId }) => {
    void agent.notify(session.cancel, { sessionId })
    return new Promise(() => {})
  })
  const sessionId = await start()
  expect(await prompt(sessionId, 'Go')).toEqual({ stopReason: 'cancelled' })
  await expect(prompt(sessionId, 'Again')).rejects.toThrow('No such model')
  await expect(prompt('nothing', 'Go')).rejects.toThrow('not open')
})

test('a card is a one-time page, so no value passes through the editor; nor does a file that it embeds', async () => {
  const space = workspace({ '.env': ENV, 'api_token.txt': 'plain words only\n' })
  const fields = [{ id: 'STRIPE_SECRET_KEY', label: '<b>Secret</b> key' }]
  const { prompt, start, said, output, model } = await editor(space, [
    { tool: 'request_credentials', args: { serviceName: 'Stripe', fields } },
  ])
  const embedded = {
    type: 'resource',
    resource: { uri: `file://${space.project}/api_token.txt`, text: 'plain words only' },
  }
  const turn = prompt(await start(), 'Add Stripe', embedded)
  await expect.poll(() => said()).toMatch(/<http:.*>/)
  const link = /<(http:.*)>/.exec(said())[1]
  const post = (value, headers) =>
    fetch(link, { method: 'POST', headers, body: new URLSearchParams({ STRIPE_SECRET_KEY: value }) })
  const key = `sk_test_${canaries.stripe}`

  expect(await (await fetch(link)).text()).toContain('&lt;b&gt;Secret')
  expect((await fetch(new URL('/', link))).status).toBe(403)
  expect((await post(key, { origin: 'http://localhost:5173' })).status).toBe(403)
  expect((await post('')).status).toBe(422)
  expect(await (await post(key)).text()).toContain('Saved')
  await turn
  await expect(fetch(link)).rejects.toThrow()

  expect(space.read('.env')).toBe(`${ENV}STRIPE_SECRET_KEY=${key}\n`)
  expect(model.results()[0]).toContain('STRIPE_SECRET_KEY: written')
  expect(leaked(output.stdout + output.stderr + model.received(), canaries)).toEqual([])
  expect(model.received()).not.toMatch(new RegExp(`plain words only|${new URL(link).pathname}`))
})

test("a pasted image reaches the model, but not the editor's copy of a sealed one", async () => {
  const space = workspace({ 'api-key.png': png() })
  const { start, prompt, model } = await editor(space, [])
  const image = (bytes, uri) => ({
    type: 'image',
    mimeType: 'image/png',
    data: bytes.toString('base64'),
    uri,
  })
  const sealed = image(png(), `file://${join(space.project, 'api-key.png')}`)
  const sessionId = await start()
  await prompt(sessionId, 'Look', image(png({ size: [4, 4] })), sealed)
  expect(imagesIn(model.requests).map(({ bytes }) => look(bytes))).toEqual(['4×4, red at top left'])
  await expect(prompt(sessionId, 'And', image(Buffer.from(ENV)))).rejects.toThrow('not a PNG')
})
