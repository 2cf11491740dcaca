import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { openSession } from '../support/session.ts'

const canaries = { db: canary('db') }
const files = {
  '.env': `DB_PASSWORD=${canaries.db}\n`,
  'log.txt': `signed in with ${canaries.db}\n`,
  '.npmrc': 'fund=false\n',
}
const explore = (task) => ({ tool: 'explore', args: { task } })
const call = (tool, args) => ({ tool, args })

test('subagents run side by side, and only their reports reach the main agent', async () => {
  const both = Promise.withResolvers()
  let started = 0
  async function subagent({ messages }) {
    if (messages.length > 2) return `Report on ${messages[1].content}`
    // Neither is answered until both have asked.
    if (++started === 2) both.resolve()
    await both.promise
    return call('read_file', { path: 'log.txt' })
  }
  const { say, model, of } = await openSession(
    [{ calls: [explore('carts'), explore('users')] }, ...Array(4).fill(subagent)],
    { files },
  )
  await say()
  expect(model.results()).toEqual(['Report on carts', 'Report on users'])
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('signed in')
  expect(of('usage').filter((usage) => usage.subagent)).toHaveLength(4)
  expect(model.received()).toContain('signed in with [secret DB_PASSWORD]')
  expect(leaked(model.received(), canaries)).toEqual([])
})

test('a subagent meets the same gate, and changes nothing even under "Approve all"', async () => {
  const calls = [
    call('read_file', { path: '.env' }),
    call('read_file', { path: '.npmrc' }),
    call('run_command', { command: 'touch made' }),
    call('write_file', { path: 'made', content: '' }),
    explore('deeper'),
  ]
  const { say, session, model, of, answerWith, space } = await openSession(
    [explore('look'), { calls }, 'Nothing.'],
    { files },
  )
  session.setMode({ approveAll: true })
  answerWith(() => ({ allow: false }))
  await say()
  const told = model.requests[2].messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
  expect(told).toEqual(
    ['Refused', 'declined', 'Refused', 'no tool called', 'no tool called'].map((words) =>
      expect.stringContaining(words),
    ),
  )
  expect(existsSync(join(space.project, 'made'))).toBe(false)
  expect(of('approval')).toMatchObject([{ verdict: 'forced', callId: of('tool_call')[0].callId }])
  expect(of('evidence').flatMap(({ names }) => names)).toContain('.env')
})

test('a subagent that never ends is stopped', async () => {
  const endless = Array.from({ length: 41 }, (_, at) => call('glob', { pattern: `${at}/*` }))
  const { say, model } = await openSession([explore('look'), ...endless])
  expect(await say()).toBe('finished')
  expect(model.results()[0]).toContain('stopped after 40 steps')
})
