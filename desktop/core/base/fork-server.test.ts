import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openInheritable } from '../../../test/support/sandbox.ts'
import { scratch } from '../../../test/support/workspace.ts'
import { ForkServer } from './fork-server.ts'
import { statusOf } from './processes.ts'

function open() {
  // Longer than a socket's path may be.
  const folder = join(scratch(), 'a'.repeat(120))
  mkdirSync(folder)
  const server = new ForkServer(folder, 'sub companion { print uc <STDIN> }')
  onTestFinished(() => server.close())
  async function start(script, name = 'output') {
    writeFileSync(join(folder, name), '')
    const started = await server.start(['/bin/sh', '-c', script], join(folder, name))
    started.input.resume()
    onTestFinished(() => [started.side, started.channel].forEach((socket) => socket.destroy()))
    return { ...started, output: () => readFileSync(join(folder, name), 'utf8') }
  }
  return { server, start }
}

describe.runIf(process.platform === 'linux')('the fork server', () => {
  test('gives programs that start together their own connections and exit codes', async () => {
    const { start } = open()
    const script = 'read -r n; echo "out $n"; echo "channel $n" >&5; exit $n'
    const programs = await Promise.all([0, 1, 2].map((n) => start(script, `output-${n}`)))
    for (const [n, { input, side, channel, ended, output }] of [...programs.entries()].reverse()) {
      input.write(`${n}\n`)
      side.end(`side ${n}`)
      const results = await Promise.all([text(side), text(channel), ended])
      expect([...results, output()]).toEqual([`SIDE ${n}`, `channel ${n}\n`, n, `out ${n}\n`])
    }
  })

  test("keeps its own descriptors, the companion's and Node's from a program", async () => {
    await open().server.close()
    openInheritable()
    const { ended, output } = await open().start(
      "find /proc/$$/fd/ -type l ! -lname /dev/null -printf '%f\\n'; true",
    )
    await ended
    expect(output()).toBe('0\n1\n2\n3\n5\n')
  })

  test('gives the exit code of a program that ends at once', async () => {
    const { start } = open()
    for (let n = 0; n < 50; n++) expect(await (await start(`exit ${n}`)).ended).toBe(n)
  })

  test('ends a program that closes its input, so that none goes on unwatched', async () => {
    const { ended, pid } = await open().start('exec sleep 600 <&- 3<&-')
    expect(await ended).toBeNull()
    expect(statusOf(pid)).toBeUndefined()
  })

  test('takes its programs with it', async () => {
    const { server, start } = open()
    const { pid, ended } = await start('exec sleep 600')
    await server.close()
    expect([await ended, server.usable]).toEqual([null, false])
    await expect.poll(() => statusOf(pid)).toBeUndefined()
  })

  test('takes no more programs after a failed start, and lets those that run go on', async () => {
    const { server, start } = open()
    const { input, ended } = await start('read -r n; exit $n')
    await expect(server.start(['/bin/sh'], join(scratch(), 'missing'))).rejects.toThrow(
      'output: No such file',
    )
    await expect(start('true', 'later')).rejects.toThrow('connect:')
    input.write('7\n')
    expect([await ended, server.usable]).toEqual([7, false])
  })
})
