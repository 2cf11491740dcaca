import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { getCACertificates, setDefaultCACertificates } from 'node:tls'
import { _electron } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { workspace } from '../../test/support/workspace.ts'
import { hasDisplay } from '../core/base/host.ts'
import { packageRoot } from '../core/base/installation.ts'
import { matchTerminal } from './environment.ts'
import { APP_URL, isOwn, isReachable, mayHavePermission, mayOpenOutside, projectArgument } from './rules.ts'

test('only web and mail links open outside', () => {
  const links = ['https://a.example', 'mailto:a@b.example', 'file:///bin/sh', 'javascript:1', 'smb://a', 'x']
  expect(links.filter(mayOpenOutside)).toEqual(links.slice(0, 2))
})

test('only our own page may write to the clipboard, and do no more', () => {
  expect(isOwn('cofre://app.example/')).toBe(false)
  expect(mayHavePermission('clipboard-sanitized-write', APP_URL)).toBe(true)
  expect(mayHavePermission('clipboard-sanitized-write', 'https://a.example/')).toBe(false)
  expect(mayHavePermission('clipboard-read', APP_URL)).toBe(false)
})

test('a window last seen on an unplugged screen is not put back there', () => {
  const screens = [{ x: 0, y: 0, width: 1440, height: 900 }]
  expect(isReachable({ x: 100, y: 50, width: 1200, height: 800 }, screens)).toBe(true)
  expect(isReachable({ x: 1500, y: 50, width: 1200, height: 800 }, screens)).toBe(false)
})

test("the project is found among Chromium's own arguments", () => {
  expect(projectArgument(['cofre', '--no-zygote', '--project=/a b/c=d', '.'])).toBe('/a b/c=d')
})

test('the packaged app finds npm on the login PATH, and trusts the extra certificates', async () => {
  const space = workspace({ 'tools/npm': '#!/bin/sh\necho from the login PATH\n' })
  chmodSync(join(space.project, 'tools/npm'), 0o755)
  writeFileSync(join(space.home, '.profile'), `PATH=${space.project}/tools:$PATH\n`)
  const usual = getCACertificates()
  onTestFinished(() => setDefaultCACertificates(usual))
  setDefaultCACertificates(usual.slice(0, 1))
  writeFileSync(join(space.home, 'extra.pem'), `# Ours\n${usual[1]}\n${usual[2]}\n`)
  const desktop = { PATH: '/usr/bin:/bin', SHELL: '/bin/bash', TERM: '', SHLVL: '' }
  const { host } = space.open({ ...desktop, NODE_EXTRA_CA_CERTS: join(space.home, 'extra.pem') }).project

  await matchTerminal(host)
  expect(String(execFileSync('npm', { env: host.env }))).toBe('from the login PATH\n')
  expect(getCACertificates()).toHaveLength(3)
})

// Electron writes this file when it downloads its program.
const canOpen = existsSync(join(packageRoot, 'node_modules/electron/path.txt')) && hasDisplay(process.env)

test.runIf(canOpen || process.env.COFRE_TEST_WINDOW)(
  'the window opens sandboxed, reaches the API and cannot navigate',
  async () => {
    const space = workspace()
    const env = { ...process.env, COFRE_HOME: space.data, COFRE_KEY_STORE: 'file' }
    const app = await _electron.launch({ args: [packageRoot, `--project=${space.project}`], env })
    onTestFinished(() => app.close())
    const page = await app.firstWindow()
    await page.waitForURL(APP_URL)
    expect(await page.evaluate(async () => (await fetch('/api/app')).json())).toMatchObject({
      shell: 'electron',
    })
    expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined'])
    await page.evaluate(() => location.assign('cofre://app/icon.svg'))
    expect(
      await app.evaluate(({ webContents }) => webContents.getAllWebContents().map((each) => each.getURL())),
    ).toEqual([APP_URL])
  },
)
