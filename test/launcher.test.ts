import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { explainFailure } from '../desktop/cli/window-failure.ts'
import { quote } from '../desktop/core/base/quote.ts'
import { workspace } from './support/workspace.ts'

const bin = (name) => join(import.meta.dirname, '../bin', name)

test.each([
  ['cofre.cjs', 'doctor'],
  ['task.js', 'start'],
])('on Windows %s refuses at once, with the way to WSL2', (file, command) => {
  const windows = "data:text/javascript,Object.defineProperty(process, 'platform', { value: 'win32' })"
  const { status, stderr } = spawnSync(process.execPath, ['--import', windows, bin(file), command], {
    env: workspace().env,
    encoding: 'utf8',
  })
  expect(stderr).toContain('wsl --install')
  expect(status).toBe(1)
})

/** Asks for bubblewrap as an ordinary user, on a system where sudo would need no password. */
function installAsUser(typed) {
  const space = workspace({
    'bin/apt-get': '#!/bin/sh\n',
    'bin/sudo': '#!/bin/sh\necho "$@" >> "$LOG"\n',
    'install.mjs': `process.getuid = () => 1000
      process.env.PATH = import.meta.dirname + '/bin'
      const { ensureSystemPackages } = await import(${JSON.stringify(bin('system-packages.js'))})
      await ensureSystemPackages(['bubblewrap'])`,
  })
  chmodSync(join(space.project, 'bin/sudo'), 0o755)
  const log = join(space.project, 'sudo.log')
  const line = `${quote(process.execPath)} install.mjs 2>&1`
  // `script` gives the line a terminal.
  const [program, ...args] = typed === undefined ? ['sh', '-c', line] : ['script', '-qec', line, '/dev/null']
  const options = { cwd: space.project, env: { ...space.env, LOG: log }, input: typed, encoding: 'utf8' }
  const { stdout } = spawnSync(program, args, options)
  return { stdout, asked: existsSync(log) ? space.read('sudo.log') : '' }
}

test.runIf(process.platform === 'linux')('sudo runs only after a yes at a terminal', () => {
  expect(installAsUser('y\n').asked).toMatch(/SYSTEMD_OFFLINE=1 .*apt-get install .*--no-remove bubblewrap/)
  for (const typed of ['\n', 'no\n', undefined]) {
    const { stdout, asked } = installAsUser(typed)
    expect(asked).toBe('')
    expect(stdout).toContain('sudo apt-get install bubblewrap')
  }
})

test('a window that cannot start says why, and what mends it', () => {
  const said =
    '[FATAL:setuid_sandbox_host.cc:166] The SUID sandbox helper binary was found, but is not configured correctly.'
  const onUbuntu = explainFailure('/home/ana/my apps/electron', said, () => '1\n')
  expect(onUbuntu.cause).toContain('AppArmor')
  expect(onUbuntu.fix).toContain(
    'profile cofre-electron "/home/ana/my apps/electron" flags=(unconfined) { userns, }',
  )
  expect(explainFailure('/electron', said, () => '').fix).toContain('cofre doctor')
  const noLibrary =
    'electron: error while loading shared libraries: libnss3.so: cannot open shared object file'
  expect(explainFailure('/electron', noLibrary, () => '1').cause).toContain('libnss3.so')
  expect(explainFailure('/electron', 'Segmentation fault', () => '1')).toBeUndefined()
})
