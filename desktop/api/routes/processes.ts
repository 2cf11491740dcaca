import { type Context, Hono } from 'hono'
import { DevServerStart } from '../../../shared-schema/dev-server.ts'
import { type ProjectEnv, valid } from '../context.ts'
import { LINES_SHOWN } from './dev-server.ts'

const processOf = async (c: Context<ProjectEnv>) =>
  (await c.var.project.workbench.processes()).get(c.req.param('name') ?? '')

export const processRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => {
    const { all } = await c.var.project.workbench.processes()
    return c.json([...all].map(([name, process]) => ({ name, ...process.status() })))
  })
  .get('/:name', async (c) => {
    const process = await processOf(c)
    return c.json({ ...process.status(), log: process.log.forUser(LINES_SHOWN) })
  })
  .delete('/:name', async (c) => {
    await (await c.var.project.workbench.processes()).remove(c.req.param('name'))
    return c.json({ ok: true })
  })
  .get('/:name/start', async (c) => c.json(await (await processOf(c)).preview()))
  .post('/:name/start', valid('json', DevServerStart.pick({ confirmed: true })), async (c) => {
    const process = await processOf(c)
    await process.startForUser('stand-ins', c.req.valid('json').confirmed)
    return c.json(process.status())
  })
  .post('/:name/stop', async (c) => {
    const process = await processOf(c)
    await process.stop()
    return c.json(process.status())
  })
