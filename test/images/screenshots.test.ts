import { expect, test } from 'vitest'
import { canary } from '../support/canary.ts'
import { findChromium } from '../support/chromium.ts'
import { imagesIn } from '../support/images.ts'
import { startServer } from '../support/platform.ts'
import { openSession } from '../support/session.ts'

const VALUE = canary('on a page')
const FILES = {
  '.env': `DB_PASSWORD=${VALUE}\n`,
  'package.json': '{ "scripts": { "dev": "node server.cjs" } }',
  // It draws its password on a canvas, where no text shows it, and adds the page that it is asked for.
  'server.cjs': `process.loadEnvFile()
    const server = require('http').createServer(async (request, response) => {
      const query = new URL(request.url, 'http://a').searchParams
      const more = query.has('proxy') ? await (await fetch(query.get('proxy'))).text() : query.get('html')
      const codes = [...process.env.DB_PASSWORD].map((letter) => letter.charCodeAt(0) * 7)
      response.setHeader('content-type', 'text/html').end('<canvas id=c></canvas>' + (more ?? '') +
        '<script>c.getContext("2d").fillText(String.fromCharCode(...[' + codes + '].map((code) => code / 7)), 9, 9)</script>')
    })
    server.listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port))`,
}

async function setUp() {
  const opened = await openSession([], { files: FILES })
  const { cofre, model, project, session, say, answerWith } = opened
  // These tests start browser after browser, so they take the lightest.
  cofre.host.settings.update((settings) => ({ ...settings, browserPath: findChromium() }))
  answerWith(() => ({ allow: true }))
  const server = await project.workbench.devServer()
  await server.startForUser('stand-ins')
  const own = async (query = {}) => `${(await server.settled(30_000)).url}?${new URLSearchParams(query)}`
  /** What the model gets of a screenshot after these pages: an image, or the reason for none. */
  async function shoot(...urls) {
    const before = imagesIn(model.requests.at(-1) ?? {}).length
    const visits = urls.map((url) => ({ tool: 'browser_navigate', args: { url } }))
    model.add({ calls: [...visits, { tool: 'browser_screenshot' }] }, 'Done.')
    await say()
    return imagesIn(model.requests.at(-1)).length > before ? 'an image' : model.results().at(-1)
  }
  return { ...opened, server, own, shoot, newBrowser: () => project.workbench.closeBrowser(session.id) }
}

test('a page of a server with stand-ins is shown, but no value that it passes on and no other source', async () => {
  const { own, shoot, newBrowser } = await setUp()
  const halves = `<b>${VALUE.slice(0, 8)}</b><i>${VALUE.slice(8, 16)}</i><u>${VALUE.slice(16)}</u>`
  const pages = {
    '/split': `<p aria-hidden=true>${halves}</p>`,
    '/shadow': `<div><template shadowrootmode=closed><input value=${VALUE}></template></div>`,
  }
  const outside = await startServer(({ url }, response) => response.end(pages[url] ?? 'Hello'))

  expect(await shoot(await own({ html: '<iframe src="/"></iframe>' }))).toBe('an image')
  expect(await shoot(await own({ proxy: `${outside.url}/split` }))).toContain('holds a secret value')
  const inner = (await own({ proxy: `${outside.url}/shadow` })).replace('127.0.0.1', 'localhost')
  expect(await shoot(await own({ html: `<iframe src="${inner}"></iframe>` }))).toContain(
    'holds a secret value',
  )
  expect(await shoot(await own({ html: '<input type=password value=mine>' }))).toContain('did not type')
  expect(await shoot(await own())).toBe('an image')

  expect(await shoot(await own({ html: `<iframe src="${outside.url}"></iframe>` }))).toContain(
    'outside Cofre',
  )
  expect(await shoot(await own())).toContain('outside Cofre')
  await newBrowser()
  expect(await shoot(outside.url.replace('127.0.0.1', 'shop.localhost'))).toContain('from shop.localhost')
})

test('none is shown after real values or with a loan', async () => {
  const { server, own, shoot, newBrowser, project } = await setUp()
  await server.startForUser('real')
  expect(await shoot(await own())).toContain('had real values')
  await server.startForUser('stand-ins')
  expect(await shoot(await own())).toContain('had real values')

  await newBrowser()
  await project.broker.lend({ name: 'DB_PASSWORD', host: 'api.shop.test' })
  await server.followLoans()
  expect(await shoot(await own())).toContain('lent credentials')
})
