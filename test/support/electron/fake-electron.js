// As much of the `electron` module as the shell uses. A window is a link to its page, for Chromium to open.
import { EventEmitter } from 'node:events'
import { serve } from '@hono/node-server'

let handle

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  whenReady: async () => {},
  getLocale: () => 'en-US',
  setPath() {},
  enableSandbox() {},
  requestSingleInstanceLock: () => true,
  quit: () => app.emit('will-quit', { preventDefault() {} }),
  exit: (code) => process.exit(code),
})
process.on('SIGTERM', app.quit)

/** As under Wayland, a hidden window never becomes ready to show. */
export class BrowserWindow extends EventEmitter {
  static getFocusedWindow = () => null
  webContents = new EventEmitter()

  constructor({ show = true }) {
    super()
    this.shown = show
  }

  async loadURL(url) {
    if (!this.shown) return (dialog.showErrorBox('The window', 'stays hidden'), app.exit(1))
    const fetch = (request) => {
      const { pathname, search } = new URL(request.url)
      const { method, headers, body, signal } = request
      return handle(
        new Request(url + pathname.slice(1) + search, { method, headers, body, signal, duplex: 'half' }),
      )
    }
    const options = { fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false }
    serve(options, ({ port }) => console.log(`http://127.0.0.1:${port}/`))
  }
}

export const protocol = { registerSchemesAsPrivileged() {}, handle: (_scheme, handler) => (handle = handler) }
export const dialog = { showErrorBox: (title, text) => console.error(title, text) }
export const Menu = { buildFromTemplate: (template) => template, setApplicationMenu() {} }
export const Notification = { isSupported: () => false }
export const nativeTheme = {}
export const screen = { getAllDisplays: () => [] }
export const shell = {}
export const session = {
  defaultSession: {
    setPermissionRequestHandler() {},
    setPermissionCheckHandler() {},
    webRequest: { onBeforeRequest() {} },
  },
}
