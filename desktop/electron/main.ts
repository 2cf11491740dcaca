import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, type BrowserWindow, dialog, nativeTheme, protocol } from 'electron'
import { createApp } from '../api/app.ts'
import type { Shell } from '../api/context.ts'
import { messageOf } from '../core/base/errors.ts'
import { rememberProject } from '../core/base/recent-projects.ts'
import { Cofre } from '../core/cofre.ts'
import { matchTerminal } from './environment.ts'
import { setMenu } from './menu.ts'
import { notifyOfPrompts } from './notifications.ts'
import { isOwn, projectArgument, SCHEME } from './rules.ts'
import { createWindow, lockDown } from './window.ts'

const cofre = new Cofre(process.env)
const { host } = cofre
let window: BrowserWindow | undefined

const shell: Shell = {
  kind: 'electron',
  async pickFolder() {
    const { filePaths } = await dialog.showOpenDialog(showWindow(), {
      properties: ['openDirectory', 'createDirectory'],
    })
    return filePaths[0]
  },
}

function showWindow(): BrowserWindow {
  if (!window || window.isDestroyed()) return (window = createWindow(host))
  if (window.isMinimized()) window.restore()
  window.show()
  return window
}

function openProject(argv: string[]): void {
  const folder = projectArgument(argv)
  if (!folder) return
  const { id, root } = cofre.project(folder)
  rememberProject(host, root)
  shell.initialFolder = root
  host.events.emit({ type: 'show', projectId: id })
}

function applySettings(): void {
  nativeTheme.themeSource = host.settings.read().theme
  setMenu(host, showWindow)
}

async function start(): Promise<void> {
  await app.whenReady()
  lockDown()
  const api = createApp(cofre, shell)
  const environment = app.isPackaged && matchTerminal(host)
  // No port is opened: only this app's own window can make these requests.
  protocol.handle(SCHEME, async (request) => {
    await environment
    return isOwn(request.url) ? api.fetch(request) : new Response(null, { status: 404 })
  })
  applySettings()
  host.events.on((event) => event.type === 'changed' && event.topic === 'settings' && applySettings())
  notifyOfPrompts(host, showWindow)
  openProject(process.argv)
  showWindow()

  app.on('second-instance', (_event, argv) => {
    showWindow()
    openProject(argv)
  })
  app.on('activate', showWindow)
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void cofre.close().finally(() => app.exit(0))
  })
}

// Chromium's profile holds the single-instance lock, so there is one window for each data folder.
const profile = join(host.home, 'window')
mkdirSync(profile, { recursive: true })
app.setPath('userData', profile)
app.enableSandbox()
protocol.registerSchemesAsPrivileged([
  {
    scheme: SCHEME,
    privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true },
  },
])

if (app.requestSingleInstanceLock()) {
  // Not awaited: Electron becomes ready only after this module has finished loading.
  start().catch((error: unknown) => {
    dialog.showErrorBox('Cofre', messageOf(error))
    app.exit(1)
  })
} else app.quit()
