import { hash } from 'node:crypto'
import { expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { openSession } from '../../../../test/support/session.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { accepts } from './ports.ts'

const VALUE = canary('background')
const FILES = {
  '.env': `DB_PASSWORD=${VALUE}\n`,
  'api.cjs': `process.loadEnvFile()
    console.log('digest', require('crypto').hash('sha256', process.env.DB_PASSWORD))
    const server = require('http').createServer((_, response) => response.end(process.env.SHOP ?? 'none'))
    server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port))`,
}
const start = (name, command, waitSeconds = 60) => ({
  tool: 'start_process',
  args: { name, command, waitSeconds },
})
const logs = (name) => ({ tool: 'read_process_logs', args: { name } })

test('several run side by side, each after a prompt, with stand-ins and a log of its own', async () => {
  const calls = [
    start('api', 'node api.cjs'),
    start('worker', 'sleep 1000', 0),
    start('broken', 'echo No such table; exit 3'),
    start('once', 'echo Built'),
    start('reader', 'tail -f .env'),
    logs(),
    logs('nope'),
    { tool: 'stop_process', args: { name: 'worker' } },
    logs('worker'),
    { tool: 'read_dev_server_logs' },
  ]
  const { say, model, answerWith, of, project } = await openSession([{ calls }], { files: FILES })
  answerWith(() => ({ allow: true }))
  await say()
  expect(of('approval')).toHaveLength(4)
  expect(model.results()).toEqual([
    expect.stringMatching(/^The process api is running at http:.*\ndigest \w{64}\n/),
    'The process worker is running.',
    'The process broken exited with code 3.\nNo such table',
    expect.stringMatching(/^The process once is not running.\nBuilt\n.*code 0/),
    expect.stringMatching(/^Refused/),
    expect.stringMatching(
      /api is running.*\n.*worker is running.\n.*broken exited.*\n.*once is not running.$/,
    ),
    expect.stringContaining('api, worker, broken, once'),
    'The process worker has stopped.',
    expect.stringMatching(/^The process worker is not running.\n.*sleep 1000/),
    expect.stringMatching(/^No dev server is running/),
  ])
  expect(model.received()).not.toContain(hash('sha256', VALUE))

  const { url } = (await project.workbench.processes()).get('api').status()
  await project.close()
  expect(await accepts(Number(new URL(url).port))).toBe(false)
})

test('one restarts when .env or the loans change, never gets real values, and stops with the network', async () => {
  const space = workspace(FILES)
  const { cofre, project } = space.open()
  const processes = await project.workbench.processes()
  await processes.start('api', 'node api.cjs', 'ask')
  const api = processes.get('api')
  const served = async () => (await fetch((await api.settled(30_000)).url)).text()
  expect(await served()).toBe('none')
  space.write('.env', `DB_PASSWORD=${canary('new')}\nSHOP=open\n`)
  await expect.poll(() => served().catch(String), { timeout: 30_000 }).toBe('open')
  await project.broker.lend({ name: 'DB_PASSWORD', host: 'api.shop.test' })
  await project.workbench.followLoans(new AbortController().signal)
  expect(api.liveRun.holds).toBe('loans')
  await expect(api.startForUser('real')).rejects.toThrow('Only the dev server')

  cofre.host.settings.update((settings) => ({ ...settings, network: false }))
  await expect
    .poll(() => api.status().problem?.en, { timeout: 30_000 })
    .toMatch(/process api was stopped: the network/)
  await expect(processes.start('other', 'sleep 1000', 'ask')).rejects.toThrow('network is off')
})

test('past the limit, one that has ended makes room', async () => {
  const processes = await workspace().open().project.workbench.processes()
  for (const name of 'abcdefgh') await processes.start(name, 'sleep 1000', 'ask')
  await expect(processes.start('i', 'sleep 1000', 'ask')).rejects.toThrow('limit')
  await processes.get('c').stop()
  await processes.start('i', 'sleep 1000', 'ask')
  expect([...processes.all.keys()].join('')).toBe('abdefghi')
})
