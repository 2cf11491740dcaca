import { describe, expect, test } from 'vitest'
import { runOutside } from '../../desktop/core/workbench/run-outside.ts'
import { canary } from '../support/canary.ts'
import { isPaired, openSession } from '../support/session.ts'
import { allTextUnder } from '../support/workspace.ts'

const KEY = canary(1)
const files = { '.env': `PAY_API_KEY=${KEY}\nNODE_OPTIONS=--bad\n`, 'notes.md': 'the contents of the notes' }
const migrate = { tool: 'run_command', args: { command: 'touch migrated' } }

async function ended({ userCommand }) {
  const events = await Array.fromAsync(userCommand.follow())
  return { ...events.pop(), output: events.map(({ text }) => text).join('') }
}

async function open(steps, options) {
  const opened = await openSession(steps, options)
  const { session, project } = opened
  const start = (request, promptId) =>
    session.userCommand.start(request.command, (how) => runOutside(project, request, how), promptId)
  return { ...opened, start }
}

/** A session whose agent waits for approval of a command. */
async function waiting() {
  const opened = await open([migrate], { files })
  const asked = opened.next('approval')
  const idle = opened.say()
  return { ...opened, idle, promptId: (await asked).id }
}

describe('in place of a call', () => {
  test('the model is told that it ran, with its exit code and exactly the preview', async () => {
    const { session, start, promptId, idle, model, of, space } = await waiting()
    const command = `printf '\\033[31m%s\\033[0m%s\\n' "\${PAY_API_KEY:0:5}" "\${PAY_API_KEY:5}$NODE_OPTIONS"; exit 3`
    await start({ command, withEnv: true }, promptId)
    expect(() => session.prompts.answer(promptId, { allow: true })).toThrow(/not waiting/)
    const { output, scrubbed } = await ended(session)
    expect([output.includes(KEY.slice(5)), scrubbed]).toEqual([true, '[secret PAY_API_KEY]'])
    session.userCommand.finish(true)
    await idle
    expect(model.results()[0]).toMatch(
      /ran this command themselves.*Exit code: 3.*output:\n\n\[secret PAY_API_KEY\]$/s,
    )
    expect(of('evidence')).toContainEqual({ type: 'evidence', kind: 'scrubbed', names: ['PAY_API_KEY'] })
    expect(model.received() + allTextUnder(space.data)).not.toContain(KEY.slice(5))
    expect(() => space.read('migrated')).toThrow(/ENOENT/)
  })

  test('output that is not shared goes nowhere, and .env is added only when asked', async () => {
    const { session, start, promptId, idle, model, of, space } = await waiting()
    await start({ command: 'echo "<$PAY_API_KEY>" pri""vate' }, promptId)
    expect((await ended(session)).output).toBe('<> private\n')
    session.userCommand.finish(false)
    await idle
    expect(of('tool_result')).toMatchObject([
      { status: 'ok', text: expect.stringMatching(/Exit code: 0.*not shared/) },
    ])
    expect(model.received() + allTextUnder(space.data)).not.toContain('<> private')
  })

  test('stopping the agent leaves the command running, and its end is told with the next message', async () => {
    const { session, start, promptId, model, say } = await waiting()
    await start({ command: 'read -r answer; cat; exit "$answer"' }, promptId)
    await session.stop()
    expect(() => session.userCommand.finish(false)).toThrow(/still running/)
    session.userCommand.type('7\nmore\n')
    session.userCommand.type(null)
    expect(await ended(session)).toMatchObject({ exitCode: 7, output: 'more\n' })
    session.userCommand.finish(false)
    await say('And now?')
    const request = model.requests.at(-1)
    expect(model.results()[0]).toMatch(/had not ended/)
    expect(request.messages.at(-1).content).toMatch(/Exit code: 7.*And now\?$/s)
    expect(isPaired(request)).toBe(true)
  })

  test('a command that holds a marker is not run, and its prompt still waits', async () => {
    const { session, start, promptId } = await waiting()
    const starting = start({ command: 'echo "[secret PAY_API_KEY]" > out' }, promptId)
    await expect(starting).rejects.toMatchObject({ code: 'marker' })
    expect(session.state).toMatchObject({ waiting: true, userCommand: undefined })
  })
})

test('shared output is not searched for attachments', async () => {
  const { session, start, model, say } = await open([], { files })
  await start({ command: 'echo see @notes.md' })
  await ended(session)
  session.userCommand.finish(true)
  await say()
  expect(model.received()).toContain('output:\\n\\nsee @notes.md')
  expect(model.received()).not.toContain(files['notes.md'])
})

test('closing the project ends the command, and the session says so', async () => {
  const { start, project, of } = await open([])
  await start({ command: 'cat' })
  await project.close()
  expect(of('user_command').map(({ status }) => status)).toEqual(['running', 'stopped'])
})
