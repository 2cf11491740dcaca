import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { scratch } from '../../../test/support/workspace.ts'
import { lock, tryLock } from './lock.ts'

const script = (code) => ['-e', `const { lock } = require('${import.meta.dirname}/lock.ts'); ${code}`]

test('processes take turns, and leave nothing behind', async () => {
  const cwd = scratch()
  writeFileSync(join(cwd, 'count'), '0')
  const add = script(`(async () => { for (let n = 0; n < 30; n++) {
    const unlock = await lock('lock'), count = Number(await fs.promises.readFile('count'))
    await fs.promises.writeFile('count', String(count + 1)); unlock() } })()`)
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, add, { cwd })))
  expect(readFileSync(join(cwd, 'count'), 'utf8')).toBe('90')
  expect(readdirSync(cwd)).toEqual(['count'])
})

test("a living holder is named, and a killed one's lock is free at once", async () => {
  const cwd = scratch()
  const hold = script(`lock('lock').then(() => console.log('held')); process.stdin.resume()`)
  const child = spawn(process.execPath, hold, { cwd })
  onTestFinished(() => void child.kill())
  await once(child.stdout, 'data')
  await expect(lock(join(cwd, 'lock'), 20)).rejects.toThrow('Another Cofre still holds')
  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(tryLock(join(cwd, 'lock'))).toBeTypeOf('function')
})
