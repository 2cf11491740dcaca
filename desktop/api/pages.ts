import { readFile } from 'node:fs/promises'
import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { getMimeType } from 'hono/utils/mime'
import type { Host } from '../core/base/host.ts'
import { builtFile } from '../core/base/installation.ts'
import type { AppEnv } from './context.ts'

const self = ["'self'"]
const none = ["'none'"]

function themeOf({ settings }: Host): string {
  try {
    return settings.read().theme
  } catch {
    // The page must still load, to say what is wrong with the settings.
    return 'system'
  }
}

/** The built UI. The page can load and contact nothing but Cofre itself. */
export const pages = new Hono<AppEnv>()
  .use(
    secureHeaders({
      strictTransportSecurity: false,
      xFrameOptions: 'DENY',
      contentSecurityPolicy: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        imgSrc: [...self, 'blob:'],
        fontSrc: self,
        connectSrc: self,
        baseUri: none,
        formAction: none,
        frameAncestors: none,
      },
    }),
  )
  .get('/*', async (c) => {
    const file = c.req.path === '/' ? 'index.html' : /^\/((assets\/)?\w[\w.-]*)$/.exec(c.req.path)?.[1]
    const content = file && (await readFile(builtFile('ui', file)).catch(() => undefined))
    if (!file || !content) return c.notFound()
    if (file === 'index.html') {
      // Set before the first paint, so that the system's theme does not flash.
      return c.html(String(content).replace('<html ', `<html data-theme="${themeOf(c.var.cofre.host)}" `))
    }
    return c.body(content, 200, { 'content-type': getMimeType(file) ?? 'application/octet-stream' })
  })
