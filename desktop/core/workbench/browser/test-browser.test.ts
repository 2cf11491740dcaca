import { once } from 'node:events'
import { chmodSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { previewOf } from '../../permissions/effects.ts'
import { TOOLS } from '../../tools/index.ts'
import { findBrowser } from './find-browser.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'

async function serve(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` }
}

const page = (html) => (_, response) =>
  response.setHeader('content-type', 'text/html; charset=utf-8').end(html)

async function setUp(files = {}) {
  const space = workspace(files)
  const { project } = space.open()
  await project.secrets.refresh()
  const context = {
    ...project,
    session: { id: 's', dir: join(space.data, 's') },
    signal: new AbortController().signal,
    record() {},
  }
  const tool = (name) => TOOLS.find((candidate) => candidate.name === name)
  const run = (name, args = {}) => tool(name).run(args, context)
  return {
    space,
    project,
    run,
    text: async (name, args) => (await run(name, args)).text,
    effects: async (name, args = {}) => tool(name).effects(args, context),
  }
}

const refOf = (snapshot, element) => new RegExp(`${element}.*\\[ref=(\\w+)\\]`).exec(snapshot)[1]

test('fills in a form, with a forced prompt that names each element, and ends in a report', async () => {
  const { space, run, text, effects } = await setUp()
  const { url } = await serve((request, response) => {
    // A slow server: it answers later than a page with no open request counts as settled.
    if (request.url === '/order') return setTimeout(() => response.end('Paid'), 400)
    if (request.url === '/receipt') return response.setHeader('content-disposition', 'attachment').end('x')
    page(`<title>Shop</title><form><input aria-label="E-mail"><select aria-label="Size"><option>S<option>L</select>
      <button>Pay</button></form><input type=file aria-label="Photo"><a href=/receipt>Receipt</a><output></output><script>
      const { 0: email, 1: size } = document.forms[0]
      onsubmit = async (event) => {
        event.preventDefault()
        document.querySelector('output').value = [await (await fetch('/order')).text(), email.value, size.value].join(' ')
        console.error('Analytics is down')
      }</script>`)(request, response)
  })
  await expect(run('browser_snapshot')).rejects.toThrow('No page is open')
  const snapshot = await text('browser_navigate', { url })
  const [email, size, pay] = ['textbox "E-mail"', 'combobox "Size"', 'button "Pay"'].map((name) =>
    refOf(snapshot, name),
  )
  for (const [name, args, summary] of [
    ['browser_navigate', { url }, `Open ${url}/`],
    ['browser_select', { ref: size, option: 'L' }, 'Choose "L" in combobox "Size"'],
    ['browser_type', { ref: email, text: 'ana@example.com' }, 'Type "ana@example.com" into textbox "E-mail"'],
    ['browser_press_key', { key: 'End' }, 'Press End on textbox "E-mail"'],
    ['browser_click', { ref: pay }, 'Click button "Pay"'],
  ]) {
    expect(await effects(name, args)).toMatchObject([{ verdict: 'forced', summary: { en: summary } }])
    if (name !== 'browser_navigate' && name !== 'browser_click') await run(name, args)
  }
  expect(await text('browser_click', { ref: pay })).toMatch(/New console errors: 1[^]*Paid ana@example.com L/)
  expect(await text('browser_console')).toContain('[error] Analytics is down')
  expect(await text('browser_click', { ref: refOf(snapshot, '"Photo"') })).toContain(
    'file chooser was refused',
  )
  expect(await text('browser_click', { ref: refOf(snapshot, '"Receipt"') })).toContain('download was refused')
  await expect(run('browser_type', { ref: pay, text: 'x' })).rejects.toThrow('Element is not an <input>')
  await expect(run('browser_click', { ref: 'e999' })).rejects.toThrow('no ref e999')
  await expect(effects('browser_press_key', { key: 'ControlOrMeta+v' })).rejects.toThrow('clipboard')

  for (const name of ['browser_snapshot', 'browser_console', 'browser_screenshot'])
    expect(await effects(name)).toEqual([])
  const shot = await run('browser_screenshot')
  expect([shot.text, shot.images]).toEqual([expect.stringMatching(/^Only the user/), undefined])
  expect(readFileSync(join(space.data, 's', shot.view.file), 'latin1')).toMatch(/^.PNG/)

  const steps = [
    { step: 'Pay', passed: true },
    { step: 'Receipt', passed: false },
  ]
  expect((await run('report_test_result', { steps })).view).toMatchObject({
    kind: 'report',
    passed: false,
    steps,
  })
  await expect(run('browser_snapshot')).rejects.toThrow('No page is open')
})

test('a report does not pass when no page was opened', async () => {
  const { run } = await setUp()
  const { text, view } = await run('report_test_result', {
    steps: [{ step: 'Pay', passed: true, actions: [1] }],
  })
  expect(view).toMatchObject({ passed: false, opened: false, steps: [{ seen: [] }] })
  expect(text).toContain('no page was opened')
})

test('one prompt covers a short list on one page, and the report ties steps to what was done', async () => {
  const { run, text, effects } = await setUp()
  const { url } = await serve((request, response) =>
    page(
      request.url === '/'
        ? `<p>Choose a password</p><form action=/next><input aria-label="E-mail" name=to>
           <input type=password aria-label="New password"><button>Sign up</button></form>`
        : `<ul><li>Milk <button onclick="parentNode.remove()">Delete</button><li><a href=#>Eggs</a> <button>Delete</button></ul>
           <button>Same</button><button>Same</button>`,
    )(request, response),
  )
  const form = await text('browser_navigate', { url })
  const [email, password, signUp] = ['"E-mail"', '"New password"', '"Sign up"'].map((name) =>
    refOf(form, name),
  )
  const fill = [
    { action: 'type', ref: email, text: 'ana@example.com' },
    { action: 'type', ref: password, text: 'password' },
  ]
  const click = (ref) => ({ action: 'click', ref })
  const asked = await effects('browser_actions', { actions: [...fill, click(signUp)] })
  expect(asked.map(({ verdict }) => verdict)).toEqual(['forced', 'forced', 'forced'])
  expect(previewOf(asked)).toMatchObject({
    summary: { en: expect.stringMatching(/ana@example.com.*"password".*Sign up/) },
    steps: { length: 3, 2: { en: 'Click button "Sign up"' } },
    detail: `${url}/`,
  })
  await expect(
    effects('browser_actions', { actions: [{ action: 'press', ref: email, key: 'Control+v' }] }),
  ).rejects.toThrow('clipboard')
  await expect(effects('browser_actions', { actions: [...fill, click('e999')] })).rejects.toThrow(
    'no ref e999',
  )

  const filled = await text('browser_actions', { actions: fill })
  expect(filled).toMatch(/for the report: 2, 3[^]*Choose a password[^]*"New password".*: ••••/)

  const left = await run('browser_actions', { actions: [click(signUp), fill[0]] })
  expect(left).toMatchObject({
    failed: true,
    text: expect.stringMatching(/for the report: 4[^]*1 of 2.*another page/),
  })
  const buttons = [...left.text.matchAll(/button "(?:Delete|Same)".*ref=(\w+)/g)].map(([, ref]) => click(ref))
  expect(previewOf(await effects('browser_actions', { actions: buttons })).steps.map(({ en }) => en)).toEqual(
    [
      'Click button "Delete" ("Milk")',
      'Click button "Delete" ("Eggs")',
      'Click button "Same" (1/2)',
      'Click button "Same" (2/2)',
    ],
  )
  const twice = await run('browser_actions', { actions: [buttons[0], buttons[0]] })
  expect(twice.text).toMatch(/1 of 2.*has changed or gone/)

  const steps = [
    { step: 'Sign up', passed: true, actions: [2, 4, 99] },
    { step: 'Pay', passed: true },
  ]
  const { view } = await run('report_test_result', { steps })
  const summaries = (actions) => actions.map(({ summary }) => summary.en)
  expect(view.steps.map(({ seen }) => summaries(seen))).toEqual([
    ['Type "ana@example.com" into textbox "E-mail"', 'Click button "Sign up"'],
    [],
  ])
  expect(summaries(view.others)).toEqual([
    `Open ${url}/`,
    expect.stringContaining('New password'),
    expect.stringContaining('Milk'),
  ])
})

test('scrubs before cutting, bounds a huge page, and does not act on an element that has changed', async () => {
  const { run, text, effects } = await setUp({ '.env': `API_PASSWORD=${CANARY}\n` })
  let rename
  const { url } = await serve((request, response) => {
    if (request.url === '/rename') return (rename = () => response.end('Delete everything'))
    page(`<title>${'. '.repeat(95)}${CANARY}</title><button>Cancel</button><label>Password <input type=password value=typed-by-hand></label><button>${'. '.repeat(55)}${CANARY}</button>
      <p>${'. '.repeat(995)}${CANARY}</p>${'<p>A line of a very long page</p>'.repeat(1500)}<script>
      console.log({ value: '${'. '.repeat(20)}${CANARY}${'. '.repeat(80)}' })
      const events = new EventSource('/rename')
      events.onerror = () => { document.querySelector('button').textContent = 'Delete everything'; console.log('renamed') }
      </script>`)(request, response)
  })
  const snapshot = await text('browser_navigate', { url })
  const prompt = JSON.stringify(await effects('browser_click', { ref: refOf(snapshot, 'button "\\.') }))
  const log = await text('browser_console')
  expect(log).toContain('[secret API_PASSWORD]')
  expect(snapshot + prompt + log).not.toContain(CANARY.slice(0, 6))
  expect(snapshot).toMatch(/textbox "Password".*••••/)
  expect(snapshot).not.toContain('typed-by-hand')
  expect(snapshot.length).toBeLessThan(25_000)
  expect(await text('browser_snapshot', { from: Number(/from=(\d+)/.exec(snapshot)[1]) })).not.toContain(
    'Cancel',
  )

  rename()
  await expect.poll(() => text('browser_console')).toContain('renamed')
  await expect(run('browser_click', { ref: refOf(snapshot, 'button "Cancel"') })).rejects.toThrow(
    'has changed',
  )
})

test("never reaches Cofre's own port: by address, redirect, link, frame, popup, fetch, socket or worker", async () => {
  const { project, run, text, effects } = await setUp()
  const own = await serve(page('Cofre'))
  let connections = 0
  own.server.on('connection', () => connections++)
  const spellings = [
    '127.0.0.1',
    'localhost',
    'LOCALHOST.',
    'app.localhost',
    '127.1',
    '0x7f000001',
    '[::ffff:127.0.0.1]',
  ]
  const addresses = spellings.map((host) => `http://${host}:${own.port}/`)
  const { url } = await serve((request, response) => {
    if (request.url === '/away') return response.writeHead(302, { location: own.url }).end()
    page(`<a href="${own.url}">Link</a><button onclick="window.open('${own.url}')">Popup</button><iframe src="/away"></iframe><script>
      for (const address of ${JSON.stringify(addresses)}) {
        fetch(address, { mode: 'no-cors' }).catch(() => {})
        new WebSocket(address.replace('http', 'ws'))
        new Worker(URL.createObjectURL(new Blob(['fetch("' + address + '").catch(() => {})'])))
      }</script>`)(request, response)
  })
  // The same page does get through while the port is not Cofre's.
  await run('browser_navigate', { url })
  expect(connections).toBeGreaterThan(0)
  await project.workbench.closeBrowser('s')
  project.host.ownPorts.add(own.port)
  connections = 0

  for (const address of addresses)
    await expect(effects('browser_navigate', { url: address })).rejects.toThrow("Cofre's own")
  await expect(run('browser_navigate', { url: `${url}/away` })).rejects.toThrow("Cofre's own")
  for (const element of ['link "Link"', 'button "Popup"']) {
    const snapshot = await text('browser_navigate', { url })
    expect(snapshot).toContain("Cofre's own")
    await run('browser_click', { ref: refOf(snapshot, element) })
  }
  expect(connections).toBe(0)
})

test('opens only http(s), and no sealed file that a dev server would serve', async () => {
  const { space, project, effects } = await setUp({ 'src/queryKeys.ts': '', 'src/main.ts': '' })
  for (const url of [
    'file:///a.txt',
    'javascript:1',
    'data:text/html,x',
    'chrome://version',
    'view-source:http://localhost',
    '',
  ]) {
    await expect(effects('browser_navigate', { url })).rejects.toThrow('only full http')
  }
  const verdict = async (url) =>
    (await project.permissions.judge(await effects('browser_navigate', { url }))).verdict
  expect(await verdict('localhost:5173/src/main.ts')).toBe('forced')
  expect(await verdict('http://localhost:5173/api/token')).toBe('forced')
  expect(await verdict('http://localhost:5173/src/query%4Beys.ts?raw')).toBe('deny')
  expect(await verdict(`http://localhost:5173/@fs${space.project}/src/queryKeys.ts`)).toBe('deny')
})

test('takes the browser from Settings or PATH, but never from the project', async () => {
  const space = workspace({ 'bin/google-chrome': '' })
  const planted = join(space.project, 'bin/google-chrome')
  chmodSync(planted, 0o755)
  const { host } = space.open({ PATH: join(space.project, 'bin') }).project
  expect(findBrowser(host)).toBe(planted)
  expect(findBrowser(host, space.project)).not.toBe(planted)
  host.settings.update((settings) => ({ ...settings, browserPath: join(space.root, 'missing') }))
  expect(findBrowser(host)).toBeUndefined()
})
