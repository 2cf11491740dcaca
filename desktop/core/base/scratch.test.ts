import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { scratch } from '../../../test/support/workspace.ts'
import { Scratch } from './scratch.ts'

test('the short folder of a process that died is removed, and that of a living one stays', async () => {
  const parent = scratch()
  const script = `const { Scratch } = await import(process.argv[1])
    process.stdout.write(new Scratch(process.argv[2]).shortFolder('real'))`
  const source = new URL('scratch.ts', import.meta.url).href
  const args = ['--input-type=module', '-e', script, source, parent]
  const left = execFileSync(process.execPath, args, { encoding: 'utf8' })
  const living = new Scratch(parent)
  onTestFinished(() => living.clear())
  const folders = [left, living.shortFolder('tmp')]
  expect(folders.map(existsSync)).toEqual([true, true])
  await new Scratch(parent).clear()
  expect(folders.map(existsSync)).toEqual([false, true])
})
