import type { Browser } from 'playwright-core'
import { hasDisplay, type Host } from '../../base/host.ts'
import { findBrowser } from './find-browser.ts'

/** What a browser needs to find its screen, fonts and language. Nothing else is passed on. */
const PASSED =
  /^(?:PATH|HOME|TMPDIR|TEMP|TMP|TZ|LANG|LANGUAGE|LC_\w+|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_\w+|SYSTEMROOT|LOCALAPPDATA|USERPROFILE)$/i

/** Starts the user's browser with a fresh profile, unable to reach any of `closedPorts`. */
export async function launchBrowser(host: Host, root: string, closedPorts: number[]): Promise<Browser> {
  const executablePath = findBrowser(host, root)
  if (!executablePath) {
    const chosen = host.settings.read().browserPath
    throw new Error(
      chosen
        ? `The browser named in Settings, ${chosen}, is not a program. Ask the user to correct it.`
        : 'No Chrome, Edge or Chromium was found. Ask the user to install one, or to name it in Settings.',
    )
  }
  const { chromium } = await import('playwright-core')
  // The network stack applies these rules to every connection, by name or by number: redirects,
  // frames, workers and WebSockets too, some of which request interception never sees.
  const rules = closedPorts.map((port) => `MAP *:${port} ~NOTFOUND`).join(',')
  return chromium.launch({
    executablePath,
    headless: !hasDisplay(host.env),
    // Chromium cannot sandbox itself as root.
    chromiumSandbox: process.getuid?.() !== 0,
    env: Object.fromEntries(Object.entries(host.env).filter(([name]) => PASSED.test(name))),
    args: ['--disable-quic', ...(rules ? [`--host-resolver-rules=${rules}`] : [])],
    // Cofre closes the browser itself, and the browser exits when its pipe to Cofre breaks.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 60_000,
  })
}
