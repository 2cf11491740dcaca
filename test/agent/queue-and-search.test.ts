import { expect, test } from 'vitest'
import { openSession } from '../support/session.ts'
import { allTextUnder } from '../support/workspace.ts'

const write = { tool: 'write_file', args: { path: 'src/cart.ts', content: 'x' } }
const asked = ({ requests }) =>
  requests.at(-1).messages.flatMap(({ role, content }) => (role === 'user' ? content : []))

/** A session whose first call waits for approval. */
async function waiting(steps, options = {}) {
  const opened = await openSession(steps, options)
  const approval = opened.next('approval')
  await opened.session.send('First')
  return { ...opened, approval: await approval }
}

test('a queued message outlasts Cofre, scrubbed, and is then sent only by the user', async () => {
  const value = 'Zq7vKx2mPw9LtB4nRc8YdF3h'
  const { session, cofre, space, model } = await waiting([write], {
    files: { '.env': `DB_PASSWORD=${value}\n` },
  })
  await session.send(`Then use ${value}`)
  const reopen = () => space.open(model.env).project.sessions.get(session.id)
  expect(allTextUnder(session.dir)).toContain('Then use [secret DB_PASSWORD]')
  await cofre.close()

  const again = reopen()
  const [message] = again.state.queue
  expect(message).toMatchObject({ text: 'Then use [secret DB_PASSWORD]', held: true })
  await again.send('Something else')
  await again.idle()
  expect(asked(model)).toEqual(['First', 'Something else'])
  again.unqueue(message.id)
  expect(reopen().state.queue).toEqual([])
})

test('a rewind hands back what was queued before a failure', async () => {
  const failing = async () => (await session.send('Queued'), { status: 400 })
  const { session, say, of, model } = await openSession([failing])
  expect(await say('First')).toBe('failed')
  const result = await session.rewind(of('user')[0].id)
  await say('Next')
  expect([asked(model), result.unsent]).toEqual([['Next'], ['Queued']])
})

test.each([
  ['a prompt', write, 'approval'],
  ['a command', { tool: 'run_command', args: { command: 'echo started; sleep 60' } }, 'tool_output'],
])('after a quit during %s, the record does not say that the user stopped it', async (_, step, event) => {
  const { session, cofre, next, of } = await openSession([step])
  const reached = next(event)
  await session.send('Go')
  await reached
  await cofre.close()
  expect(of('tool_result')[0].text).toContain('Cofre was closed')
})

test('turning a switch on answers the prompt that it skips, and no other', async () => {
  const danger = { tool: 'run_command', args: { command: 'rm -rf src' } }
  const { session, next, space } = await waiting([write, danger])
  session.setMode({ plan: true, approveAll: true })
  expect(session.state.waiting).toBe(true)
  const second = next('approval')
  session.setMode({ plan: false })
  expect(session.state.waiting).toBe(false)
  await second
  session.setMode({ autoApproveDiffs: true })
  expect([session.state.waiting, space.read('src/cart.ts')]).toEqual([true, 'x'])
})

test('a rewound message is neither the title nor found, but a title that the user gave stays', async () => {
  const { session, project, say, of } = await openSession([])
  await say('Paint the azulejos')
  await session.rewind(of('user')[0].id)
  expect(await project.sessions.list('azulejos')).toEqual([])
  await say('Fix the cart')
  expect(await project.sessions.list()).toMatchObject([{ title: 'Fix the cart' }])
  session.rename('Mine')
  await session.rewind(of('user')[1].id)
  expect(await project.sessions.list()).toMatchObject([{ title: 'Mine' }])
})

test('search finds text as the chat shows it', async () => {
  const reply = 'The **cart total** is\nin `sum_up()`; see [the docs](https://example.com/a) first.'
  const { session, project, say } = await openSession([write, reply])
  session.setMode({ approveAll: true })
  await say()
  const found = async (query) => (await project.sessions.list(query)).length
  for (const query of ['the cart total is in sum_up()', 'see the docs first', '**cart', 'src/cart.ts'])
    expect(await found(query), query).toBe(1)
  for (const query of ['basket', '###']) expect(await found(query), query).toBe(0)
})
