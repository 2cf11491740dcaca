import { randomBytes } from 'node:crypto'
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { issueReport } from '../../desktop/core/reports.ts'
import { logPath, readLog } from '../../desktop/core/sessions/log-file.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { isPaired, openSession } from '../support/session.ts'
import { workspace } from '../support/workspace.ts'

const write = (content) => ({ tool: 'write_file', args: { path: 'a.txt', content } })

test('after kill -9 and a torn line, a session resumes with all that was shown', async () => {
  const space = workspace()
  const killed = await runAgent(space, [{ text: 'Shown before the end.', calls: [write('x')] }], {
    answer: () => ({}),
    onEvent: (event, child) => event.type === 'approval' && child.kill('SIGKILL'),
  })
  const { project } = space.open()
  appendFileSync(join(project.dataDir, 'sessions', killed.sessionId, 'log.jsonl'), '{"type":"text","re')

  const resumed = await runAgent(space, ['Back.'], { flags: ['--resume', killed.sessionId] })
  expect(resumed.code).toBe(0)
  expect(resumed.of('done')).toEqual([{ type: 'done', sessionId: killed.sessionId, outcome: 'finished' }])
  expect(isPaired(resumed.model.requests[0])).toBe(true)
  const { stdout } = await cofre(space, ['export', killed.sessionId])
  expect(stdout).toMatch(/Shown before the end\.[^]*Answer: expired[^]*Back\./)
})

test('two processes cannot work in one session', async () => {
  const { session, next, space } = await openSession([write('x')])
  const asked = next('approval')
  await session.send('Go on.')
  await asked
  const second = await runAgent(space, [], { flags: ['--resume', session.id] })
  expect([second.code, second.stderr]).toEqual([1, expect.stringContaining('Another Cofre process')])
  expect((await session.snapshot()).state.waiting).toBe(true)
})

test('sessions run side by side, and are searched, renamed and deleted', async () => {
  const { session, project, next } = await openSession([write('x'), 'Os azulejos estão prontos.'])
  const asked = next('approval')
  await session.send('First job')
  await asked
  const other = project.sessions.create()
  await other.send('Second job')
  expect(await other.idle()).toBe('finished')
  other.rename('Tiles')

  expect(await project.sessions.list('first')).toMatchObject([
    { id: session.id, running: true, waiting: true },
  ])
  expect(await project.sessions.list('ESTAO')).toMatchObject([{ title: 'Tiles' }])
  await project.sessions.delete(session.id)
  expect(await project.sessions.list()).toHaveLength(1)
  expect(() => project.sessions.get(session.id)).toThrow('There is no session')
})

test("rewinding takes files and chat back together, but not over the user's later edit", async () => {
  const { session, say, of, space, model } = await openSession([write('one'), 'Done.', write('two'), 'Done.'])
  session.setMode({ autoApproveDiffs: true })
  await say('First')
  await say('Second')
  const turn = of('user')[1].id
  space.write('a.txt', 'mine')
  expect(await session.rewind(turn)).toMatchObject({ rewound: false, conflicts: ['a.txt'] })
  expect(space.read('a.txt')).toBe('mine')

  await session.rewind(turn, 'overwrite')
  expect(space.read('a.txt')).toBe('one')
  await say('Third')
  expect(
    model.requests
      .at(-1)
      .messages.filter(({ role }) => role === 'user')
      .map(({ content }) => content),
  ).toEqual(['First', 'Third'])
})

test("exports and the report are scrubbed again with today's values", async () => {
  const value = randomBytes(16).toString('hex')
  const { session, say, space, project } = await openSession([`I saw ${value}`])
  await say()
  expect((await cofre(space, ['export', session.id])).stdout).toContain(value)
  space.write('.env', `API_PASSWORD=${value}\n`)
  const exported = await Promise.all(
    ['md', 'json'].map((format) => cofre(space, ['export', session.id, '--format', format])),
  )
  for (const text of [...exported.map(({ stdout }) => stdout), await issueReport(project, session)]) {
    expect(text).toContain('I saw [secret API_PASSWORD]')
  }
  expect(JSON.parse(exported[1].stdout)).toMatchObject({ version: 1, id: session.id })
})

test('a log of format 1 opens whole, and one of a later format is left alone', async () => {
  const sample = join(import.meta.dirname, 'session-v1.jsonl')
  const lines = readFileSync(sample, 'utf8').trim().split('\n')
  const { id } = JSON.parse(lines[0])
  const space = workspace()
  const { project } = space.open()
  const log = join(project.dataDir, 'sessions', id, 'log.jsonl')
  cpSync(sample, log)
  expect(project.sessions.get(id).transcript.events).toEqual(lines.slice(1).map((line) => JSON.parse(line)))

  writeFileSync(log, lines[0].replace('"version":1', '"version":2'))
  expect((await cofre(space, ['export', id])).stderr).toContain('newer Cofre')
})

test('the report has the logs of the dev server, each process and the local platform, scrubbed', async () => {
  const value = randomBytes(16).toString('hex')
  const { session, say, space, project } = await openSession([])
  await say()
  expect(await issueReport(project, session)).not.toMatch(/Dev server|Local platform/)
  const server = await project.workbench.devServer()
  server.log.writeLine(`server saw ${value}`)
  const processes = await project.workbench.processes()
  await processes.start('api', 'true', 'ask')
  processes.get('api').log.writeLine(`process saw ${value}`)
  space.write('../data/local-platform/log.txt', `platform saw ${value}\n`)
  space.write('.env', `API_PASSWORD=${value}\n`)
  const report = await issueReport(project, session)
  for (const who of ['server', 'process', 'platform'])
    expect(report).toContain(`${who} saw [secret API_PASSWORD]`)
})

test('a streamed reply reads back as it was shown, up to a torn piece', async () => {
  const { session, say, of } = await openSession(['A "quoted"} reply,\nin several \\ pieces."}', 'Another.'])
  await say()
  await say()
  expect(readLog(session.dir).events).toEqual(session.transcript.events)
  const piece = (text) => JSON.stringify({ type: 'text', replyId: of('text')[1].replyId, text })
  appendFileSync(logPath(session.dir), `${piece('Kept')}\n${piece('torn"}').slice(0, -2)}`)
  expect(readLog(session.dir).events.at(-1).text).toBe('Kept')
})
