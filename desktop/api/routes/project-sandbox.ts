import { type Context, Hono } from 'hono'
import { stream } from 'hono/streaming'
import { OutsideRequest, MovedFile } from '../../../shared-schema/sandbox.ts'
import { MovedAside } from '../../core/files/moved-aside.ts'
import { runOutside } from '../../core/workbench/run-outside.ts'
import { type ProjectEnv, valid } from '../context.ts'

const movedAside = ({ var: { project } }: Pick<Context<ProjectEnv>, 'var'>) =>
  new MovedAside(project.host, project)
const byId = valid('param', MovedFile.pick({ id: true }))

export const projectSandboxRoutes = new Hono<ProjectEnv>()
  .get('/moved', (c) => c.json({ files: movedAside(c).list() }))
  .post('/moved/:id/restore', byId, async (c) => {
    await c.var.project.sandbox.quiesce(async () => movedAside(c).restore(c.req.valid('param').id))
    return c.json({ files: movedAside(c).list() })
  })
  .delete('/moved/:id', byId, (c) => {
    movedAside(c).discard(c.req.valid('param').id)
    return c.json({ files: movedAside(c).list() })
  })
  // The answer is one `OutsideEvent` a line. Dropping the request stops the command.
  .post('/run-outside', valid('json', OutsideRequest), async (c) => {
    const dropped = new AbortController()
    const signal = AbortSignal.any([dropped.signal, c.req.raw.signal])
    const events = await runOutside(c.var.project, c.req.valid('json'), { signal })
    c.header('content-type', 'application/x-ndjson')
    return stream(c, async (body) => {
      body.onAbort(() => dropped.abort())
      for await (const event of events) await body.writeln(JSON.stringify(event))
    })
  })
