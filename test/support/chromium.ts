import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

/** The headless shell comes first: it opens a page with a third of the work. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
]

const FLAGS = [
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  // A profile's pages share one process, which has its fonts loaded and its scripts compiled.
  '--renderer-process-limit=1',
  '--disable-site-isolation-trials',
  // A page lives for seconds, which is too short to repay V8's optimising compilers and small first heap.
  '--js-flags=--max-opt=1 --min-semi-space-size=32 --no-flush-bytecode --single-threaded-gc',
]

export function findChromium() {
  const folders = process.env.PATH.split(delimiter)
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = [...paths, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync)
  if (!found) throw new Error(`The browser tests need one of these on PATH: ${NAMES.join(', ')}.`)
  return found
}

let launched

/** The one Chromium of this process, which ends with it. It can reach nothing but this machine. */
export const browser = () => (launched ??= chromium.launch({ executablePath: findChromium(), args: FLAGS }))

async function newProfile(locale, scale) {
  const context = await (
    await browser()
  ).newContext({
    locale,
    deviceScaleFactor: scale,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  context.setDefaultTimeout(30_000)
  // This tab keeps the profile's process alive between tests.
  const blank = await context.newPage()
  const devTools = await context.newCDPSession(blank)
  const origins = new Set()
  context.on(
    'request',
    (request) => request.isNavigationRequest() && origins.add(new URL(request.url()).origin),
  )

  async function empty() {
    for (const page of context.pages()) if (page !== blank) await page.close()
    for (const origin of origins)
      await devTools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })
    origins.clear()
    await context.clearCookies()
  }
  return { context, empty, locale, scale }
}

const idle = new Set()

/** A profile that nobody else is using, with nothing stored. `giveBack` closes its pages and empties it. */
export async function borrowProfile(locale, scale) {
  const spare = [...idle].find((profile) => profile.locale === locale && profile.scale === scale)
  idle.delete(spare)
  const profile = spare ?? (await newProfile(locale, scale))
  async function giveBack() {
    await profile.empty()
    idle.add(profile)
  }
  return { context: profile.context, giveBack }
}
