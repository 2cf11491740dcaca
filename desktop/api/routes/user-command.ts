import { type Context, Hono } from 'hono'
import { stream } from 'hono/streaming'
import * as z from 'zod'
import { OutsideRequest } from '../../../shared-schema/sandbox.ts'
import { runOutside } from '../../core/workbench/run-outside.ts'
import { type ProjectEnv, valid } from '../context.ts'

const commandOf = (c: Context<ProjectEnv>) =>
  c.var.project.sessions.get(c.req.param('sessionId') ?? '').userCommand

const ok = { ok: true }

/** "Run it myself" in a session. */
export const userCommandRoutes = new Hono<ProjectEnv>()
  .post('/', valid('json', OutsideRequest.extend({ promptId: z.string().optional() })), async (c) => {
    const { promptId, ...request } = c.req.valid('json')
    await commandOf(c).start(
      request.command,
      (options) => runOutside(c.var.project, request, options),
      promptId,
    )
    return c.json(ok)
  })
  // One `OutsideEvent` a line, from the start. Dropping the request leaves the command running.
  .get('/output', (c) => {
    const events = commandOf(c).follow()
    c.header('content-type', 'application/x-ndjson')
    return stream(c, async (body) => {
      for await (const event of events) {
        if (body.aborted) break
        await body.writeln(JSON.stringify(event))
      }
    })
  })
  .post('/input', valid('json', z.object({ text: z.string().max(100_000).nullable() })), (c) => {
    commandOf(c).type(c.req.valid('json').text)
    return c.json(ok)
  })
  .post('/stop', async (c) => {
    await commandOf(c).stop()
    return c.json(ok)
  })
  .post('/finish', valid('json', z.object({ share: z.boolean() })), (c) =>
    c.json({ answered: commandOf(c).finish(c.req.valid('json').share) }),
  )
