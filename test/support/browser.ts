import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { borrowProfile } from './chromium.ts'
import { startCofre } from './cli.ts'
import { startModel } from './model-server.ts'

/** A page in an empty profile. An uncaught error, a console error or a CSP violation fails the test. */
export async function newPage({ locale = 'en-US', theme = 'light', size = [1280, 800], scale = 1 } = {}) {
  const { context, giveBack } = await borrowProfile(locale, scale)
  const problems = []
  const onError = (failure) => problems.push(failure.error().stack)
  function onMessage(message) {
    // Chromium logs every failed API request, though the app shows those to the user.
    const fromApi =
      message.text().startsWith('Failed to load resource') && message.location().url.includes('/api/')
    if (message.type() === 'error' && !fromApi) problems.push(message.text())
  }
  context.on('weberror', onError).on('console', onMessage)
  onTestFinished(async () => {
    await giveBack()
    context.off('weberror', onError).off('console', onMessage)
    expect(problems).toEqual([])
  })
  const page = await context.newPage()
  await page.setViewportSize({ width: size[0], height: size[1] })
  await page.emulateMedia({ colorScheme: theme })
  return page
}

/** An `OLLAMA_HOST` with nothing behind it, so that a test never finds a real Ollama. */
export async function noOllama() {
  const server = createServer((_request, response) => response.writeHead(404).end())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `127.0.0.1:${server.address().port}`
}

const PACKAGED_APP = join(import.meta.dirname, 'electron/packaged-app.js')

/** Chromium keeps compiled scripts by their address, so each app tries the port of the one before. */
let lastPort

/**
 * Starts `cofre --browser`, or with `electron` the window's own main process, and waits for its link.
 * `folder: null` starts it with no project.
 */
export async function serveApp(space, { folder = space.project, env = {}, electron } = {}) {
  const port = lastPort ? ['--port', lastPort] : []
  const args = electron ? [`--project=${folder}`] : ['--browser', ...port, ...(folder ? [folder] : [])]
  // Started in the home folder, since it would open any other as a project.
  const cofre = startCofre(
    { ...space, project: space.home },
    args,
    { OLLAMA_HOST: await noOllama(), ...env },
    electron && PACKAGED_APP,
  )
  const link = await new Promise((resolve) => {
    cofre.child.stdout.on('data', () => {
      const found = cofre.output.stdout.match(/(http:\S+)\s/)
      if (found) resolve(found[1])
    })
    void cofre.exited.then(() => resolve())
  })
  const { stderr } = cofre.output
  if (!link && !/Port \d+ is in use/.test(stderr)) throw new Error(`cofre ended without a link: ${stderr}`)
  lastPort = link && new URL(link).port
  return link ? { cofre, link } : serveApp(space, { folder, env, electron })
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
      const options = { preload: false, selectors: false, resultTypes: ['violations'], ...rules }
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
