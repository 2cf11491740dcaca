import { hash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { timingSafeEqual } from 'hono/utils/buffer'
import type { EventOf } from '../../../shared-schema/session.ts'
import { CofreError, textOf } from '../../core/base/errors.ts'
import type { Project } from '../../core/project.ts'
import type { Session } from '../../core/sessions/session.ts'
import { cardPage, type Language, messagePage, SCRIPT, STYLE } from './view.ts'

const MAX_BODY_BYTES = 4_000_000
const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    `style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
    `script-src 'sha256-${hash('sha256', SCRIPT, 'base64')}'`,
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; '),
  'cache-control': 'no-store',
  'referrer-policy': 'same-origin',
  connection: 'close',
}

export interface CardPage {
  url: string
  close(): void
}

/** Serves one card on 127.0.0.1 until it is answered. Commands can reach the port, but lack the link. */
export async function serveCard(
  { host, secrets }: Project,
  { prompts }: Session,
  card: EventOf<'credentials'>,
): Promise<CardPage> {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  const origin = `http://127.0.0.1:${port}`
  const path = `/${randomBytes(32).toString('base64url')}`
  host.ownPorts.add(port)

  function languageOf(c: Context): Language {
    const { language } = host.settings.read()
    return (language === 'system' ? c.req.header('accept-language') : language)?.startsWith('pt')
      ? 'pt'
      : 'en'
  }

  const app = new Hono()
    .use(async (c, next) => {
      const fromHere =
        `http://${c.req.header('host')}` === origin && (c.req.header('origin') ?? origin) === origin
      if (!fromHere || !(await timingSafeEqual(c.req.path, path))) return c.text('Forbidden', 403)
      for (const [name, value] of Object.entries(HEADERS)) c.header(name, value)
      return next()
    })
    .get(path, (c) => c.html(cardPage(languageOf(c), card)))
    .post(path, bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c) => {
      const language = languageOf(c)
      const form = new URLSearchParams(await c.req.text())
      // A form sends every line break as CRLF.
      const valueOf = (id: string) => form.get(id)?.replaceAll('\r\n', '\n') ?? ''
      const values = Object.fromEntries(card.fields.map(({ id }) => [id, valueOf(id)]))
      const ticked = { acceptWarnings: form.has('acceptWarnings'), untrack: form.has('untrack') }
      try {
        if (form.has('cancel')) {
          prompts.cancelCard(card.id)
          return c.html(messagePage(language, { en: 'Nothing was saved', pt: 'Nada foi salvo' }))
        }
        const { warnings } = await prompts.submitCard(card.id, { values, ...ticked })
        return c.html(messagePage(language, { en: 'Saved', pt: 'Salvo' }, warnings))
      } catch (error) {
        const tracked = error instanceof CofreError && error.code === 'env-tracked'
        const { concerns } = (await secrets.editor()).preview({ ...card, askedBy: 'agent' }, { values })
        const consent = tracked
          ? 'untrack'
          : concerns.some(({ level }) => level === 'warning')
            ? 'acceptWarnings'
            : undefined
        const given = Object.keys(ticked).filter((name) => form.has(name))
        return c.html(cardPage(language, card, { values, problem: textOf(error), consent, given }), 422)
      }
    })
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }))
  return {
    url: origin + path,
    close() {
      host.ownPorts.delete(port)
      server.close()
    },
  }
}
