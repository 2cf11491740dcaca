import { join } from 'node:path'
import { app, BrowserWindow, nativeTheme, screen, session, shell } from 'electron'
import * as z from 'zod'
import type { Host } from '../core/base/host.ts'
import { JsonStore } from '../core/base/json-store.ts'
import { showEditMenu } from './menu.ts'
import { APP_URL, isOwn, isReachable, mayHavePermission, mayOpenOutside } from './rules.ts'

const WindowState = z.object({
  version: z.literal(1),
  maximized: z.boolean(),
  bounds: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
})

/** No page in this app can navigate, open a window, embed a view, use a device or reach the network. */
export function lockDown(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.url === APP_URL || event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(({ url }) => {
      if (mayOpenOutside(url)) void shell.openExternal(url)
      return { action: 'deny' }
    })
  })
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(mayHavePermission(permission, requestingUrl)),
  )
  defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { requestingUrl = '' }) =>
    mayHavePermission(permission, requestingUrl),
  )
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !isOwn(url.replace(/^blob:/, '')) && !url.startsWith('devtools:') }),
  )
}

export function createWindow(host: Host): BrowserWindow {
  const store = new JsonStore(join(host.home, 'window.json'), WindowState, { version: 1, maximized: false })
  const { bounds, maximized } = store.read()
  const screens = screen.getAllDisplays().map(({ workArea }) => workArea)
  const window = new BrowserWindow({
    ...(bounds && isReachable(bounds, screens) ? bounds : { width: 1240, height: 820 }),
    minWidth: 800,
    minHeight: 600,
    title: 'Cofre',
    // Shown at once, in the page's colour: under Wayland a hidden window may never become ready to show.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#161817' : '#fcfcfa',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download dictionaries.
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  })
  if (maximized) window.maximize()
  window.on('close', () => {
    store.update(() => ({ version: 1, maximized: window.isMaximized(), bounds: window.getNormalBounds() }))
  })
  window.webContents.on('context-menu', (_event, target) => showEditMenu(host, target))
  void window.loadURL(APP_URL)
  return window
}
