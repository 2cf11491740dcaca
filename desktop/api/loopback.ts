import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { timingSafeEqual } from 'hono/utils/buffer'
import * as z from 'zod'
import { hasCode } from '../core/base/errors.ts'
import type { Cofre } from '../core/cofre.ts'
import { createApp } from './app.ts'

const Link = z.object({ code: z.string() })

const NOT_LINKED = {
  error: {
    en: 'This link has been used. Press Enter in the terminal that runs Cofre for a new one.',
    pt: 'Este link já foi usado. Pressione Enter no terminal que executa o Cofre para obter outro.',
  },
  code: 'not-linked',
}

const random = () => randomBytes(32).toString('base64url')

export interface Loopback {
  /** A link that lets one browser in, once. It voids the link before it. */
  newLink(): string
  close(): void
}

/**
 * Serves the app on 127.0.0.1. Sandboxed commands can reach this port too, so the API needs a token.
 * That travels in a header: a cookie would also go to a dev server on another port of this host.
 */
export async function serveOnLoopback(
  cofre: Cofre,
  options: { initialFolder?: string; port?: number },
): Promise<Loopback> {
  const server = createServer()
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw hasCode(error, 'EADDRINUSE')
      ? new Error(`Port ${options.port} is in use. Choose another, or leave out --port.`)
      : error
  })
  const { port } = server.address() as AddressInfo
  cofre.host.ownPorts.add(port)

  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`]
  const token = random()
  let code: string | undefined
  const app = createApp(cofre, { kind: 'browser', initialFolder: options.initialFolder })

  const guarded = new Hono()
    .use(async (c, next) => {
      // Host stops DNS rebinding, and Origin stops other pages.
      const { host = '', origin } = c.req.header()
      if (!hosts.includes(host) || (origin && origin !== `http://${host}`)) return c.text('Forbidden', 403)
      return next()
    })
    .post('/api/link', bodyLimit({ maxSize: 1000 }), async (c) => {
      const given = Link.safeParse(await c.req.json().catch(() => undefined)).data?.code
      const expected = code
      if (!given || !expected || !(await timingSafeEqual(given, expected)) || code !== expected) {
        return c.json(NOT_LINKED, 401)
      }
      code = undefined
      return c.json({ token })
    })
    .use('/api/*', async (c, next) => {
      const allowed = await timingSafeEqual(c.req.header('authorization') ?? '', `Bearer ${token}`)
      return allowed ? next() : c.json(NOT_LINKED, 401)
    })
    .route('/', app)

  server.on('request', getRequestListener(guarded.fetch))
  return {
    newLink: () => `http://127.0.0.1:${port}/#code=${(code = random())}`,
    close: () => server.close().closeAllConnections(),
  }
}
