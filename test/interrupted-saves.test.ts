import { execFile, execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { canary } from './support/canary.ts'
import { cofre } from './support/cli.ts'
import { shortLived } from './support/short-lived-node.ts'
import { allTextUnder, workspace } from './support/workspace.ts'

test('a save that is killed leaves nothing that git would stage', async () => {
  const space = workspace({ '.env': 'A=1\n', '.gitignore': '.env\n' })
  space.git('init', '-q')
  const hook = join(space.root, 'kill.cjs')
  writeFileSync(
    hook,
    `const fs = require('node:fs'), { renameSync } = fs
    fs.renameSync = (from, to) => to.endsWith('/.env') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to)
    require('node:module').syncBuiltinESMExports()`,
  )
  await cofre(space, ['env', 'set', 'KEY'], { input: canary(1), env: { NODE_OPTIONS: `--require ${hook}` } })
  expect(space.read('.env')).toBe('A=1\n')
  expect(allTextUnder(space.project)).toContain(canary(1))
  space.git('add', '-A')
  expect(space.git('ls-files')).toBe('.gitignore\n')
})

describe.runIf(process.platform === 'linux')('a full disk', () => {
  const PAGE = 4096

  function onFullDisk(job) {
    const space = workspace()
    const disk = ['--dev-bind', '/', '/', '--size', `${16 * PAGE}`, '--tmpfs', space.project]
    const script = join(import.meta.dirname, 'support/on-full-disk.ts')
    const args = [...disk, '--chdir', space.project, process.execPath, script]
    return JSON.parse(execFileSync('bwrap', args, { env: space.env, input: JSON.stringify(job) }).toString())
  }

  test('leaves whole each file that the file tools could not write', () => {
    const files = { '.gitignore': 'dist\n', 'plain.txt': 'old\n', 'linked.txt': 'old\n' }
    const content = 'new\n'.repeat(PAGE)
    const tools = [...Object.keys(files), 'new.txt'].map((path) => ['write_file', { path, content }])
    const result = onFullDisk({ files, links: { 'other.txt': 'linked.txt' }, tools, freeBytes: PAGE })
    expect(result.files).toEqual({ ...files, 'other.txt': 'old\n' })
    expect(result.messages).toEqual(tools.map(() => expect.stringMatching(/disk is full/)))
  })

  test.each([
    ['the rule does not fit', `#${'-'.repeat(PAGE - 4)}\n`, 0],
    ['the values do not fit', '.env\n/copy\n', 2 * PAGE],
  ])('leaves .env, its hard link and .gitignore whole when %s', (_case, rules, freeBytes) => {
    const files = { '.env': 'A=1\n', '.gitignore': rules }
    const values = [['KEY', canary(1, 3 * PAGE)]]
    const result = onFullDisk({ files, links: { copy: '.env' }, values, freeBytes })
    expect(result.files).toEqual({ ...files, copy: 'A=1\n' })
    expect(result.messages).toEqual([expect.stringMatching(/disk is full/)])
  })
})

test('apps that start together lose no project from the settings', async () => {
  const space = workspace()
  const quoted = (path) => JSON.stringify(join(import.meta.dirname, path))
  const script = `
    import { Cofre } from ${quoted('support/load-core.js')}
    import { rememberProject } from ${quoted('../desktop/core/base/recent-projects.ts')}
    const { host } = new Cofre(process.env)
    process.stdin.on('end', () => {
      for (let n = 0; n < 40; n++) rememberProject(host, '/' + process.pid + '/' + n)
    }).resume()
    console.log('ready')`
  const apps = [1, 2].map(() =>
    promisify(execFile)(process.execPath, [...shortLived(), '--input-type=module', '-e', script], {
      env: space.env,
    }),
  )
  await Promise.all(apps.map(({ child }) => new Promise((ready) => child.stdout.once('data', ready))))
  for (const { child } of apps) child.stdin.end()
  await Promise.all(apps)
  expect(JSON.parse(readFileSync(join(space.data, 'settings.json'), 'utf8')).projects).toHaveLength(80)
})
