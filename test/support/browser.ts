import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { startCofre } from './cli.ts'
import { startModel } from './model-server.ts'

/** The headless shell comes first: it opens a page with a third of the work. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
]

function findChromium() {
  const folders = process.env.PATH.split(delimiter)
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = [...paths, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync)
  if (!found) throw new Error(`The browser tests need one of these on PATH: ${NAMES.join(', ')}.`)
  return found
}

let launched

/** The one Chromium of this process, which ends with it. It can reach nothing but this machine. */
export const browser = () =>
  (launched ??= chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      // A page lives for seconds, which is too short to repay V8's optimising compilers and small first heap.
      '--js-flags=--max-opt=1 --min-semi-space-size=32 --single-threaded-gc',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  }))

/** A page in a fresh profile. An uncaught error, a console error or a CSP violation fails the test. */
export async function newPage({ locale = 'en-US', theme = 'light', size = [1280, 800], scale = 1 } = {}) {
  const context = await (
    await browser()
  ).newContext({
    locale,
    colorScheme: theme,
    viewport: { width: size[0], height: size[1] },
    deviceScaleFactor: scale,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  context.setDefaultTimeout(30_000)
  const problems = []
  context.on('weberror', (failure) => problems.push(failure.error().stack))
  context.on('console', (message) => {
    // Chromium logs every failed API request, though the app shows those to the user.
    const fromApi =
      message.text().startsWith('Failed to load resource') && message.location().url.includes('/api/')
    if (message.type() === 'error' && !fromApi) problems.push(message.text())
  })
  onTestFinished(async () => {
    await context.close()
    expect(problems).toEqual([])
  })
  return context.newPage()
}

/** An `OLLAMA_HOST` with nothing behind it, so that a test never finds a real Ollama. */
export async function noOllama() {
  const server = createServer((_request, response) => response.writeHead(404).end())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `127.0.0.1:${server.address().port}`
}

const PACKAGED_APP = join(import.meta.dirname, 'electron/packaged-app.js')

/**
 * Starts `cofre --browser`, or with `electron` the window's own main process, and waits for its link.
 * `folder: null` starts it with no project.
 */
export async function serveApp(space, { folder = space.project, env = {}, electron } = {}) {
  const args = electron ? [`--project=${folder}`] : ['--browser', ...(folder ? [folder] : [])]
  // Started in the home folder, since it would open any other as a project.
  const cofre = startCofre(
    { ...space, project: space.home },
    args,
    { OLLAMA_HOST: await noOllama(), ...env },
    electron && PACKAGED_APP,
  )
  const link = await new Promise((resolve, reject) => {
    cofre.child.stdout.on('data', () => {
      const found = cofre.output.stdout.match(/(http:\S+)\s/)
      if (found) resolve(found[1])
    })
    void cofre.exited.then(({ stderr }) => reject(new Error(`cofre ended without a link: ${stderr}`)))
  })
  return { cofre, link }
}

/**
 * Opens the built app on a workspace. `model` is a list of steps or a started model; without it none is
 * set up. The other options are those of `serveApp` and `newPage`.
 */
export async function openApp(space, { model: given, folder, env, electron, ...look } = {}) {
  const model = Array.isArray(given) ? await startModel(given) : given
  if (model !== given) onTestFinished(model.close)
  const { cofre, link } = await serveApp(space, { folder, electron, env: { ...model?.env, ...env } })
  const page = await newPage(look)
  await page.goto(link)
  await page.getByRole('navigation').waitFor()
  return { page, model, cofre, link }
}

/** Presses a button of the sidebar: "Credentials", "Dev server", "Tenants", "Settings", "New session". */
export const goTo = (page, name) =>
  page.getByRole('navigation').getByRole('button', { name, exact: true }).click()

export async function openSettings(page, tab) {
  await page.keyboard.press('ControlOrMeta+,')
  await page.getByRole('tab', { name: tab }).click()
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

/** Runs axe on the page as it is. A theme changes only colours, so the rules on colour run in both. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE)
  const violations = await page.evaluate(async () => {
    const { dataset } = document.documentElement
    const chosen = dataset.theme
    const found = []
    const onColour = window.axe.getRules(['cat.color']).filter(({ enabled }) => enabled)
    const runs = { light: {}, dark: { runOnly: onColour.map(({ ruleId }) => ruleId) } }
    for (const [theme, rules] of Object.entries(runs)) {
      dataset.theme = theme
      const options = { preload: false, resultTypes: ['violations'], ...rules }
      for (const { id, nodes } of (await window.axe.run(options)).violations) {
        found.push(
          ...nodes.map((node) => `${theme}, ${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
        )
      }
    }
    dataset.theme = chosen
    return found
  })
  expect(violations).toEqual([])
}
