import { Hono } from 'hono'
import { DevCommandChoice, DevServerStart } from '../../../shared-schema/dev-server.ts'
import { type ProjectEnv, valid } from '../context.ts'

export const LINES_SHOWN = 500

export const devServerRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => {
    const server = await c.var.project.workbench.devServer()
    return c.json({ ...server.status(), log: server.log.forUser(LINES_SHOWN) })
  })
  .get('/start', valid('query', DevCommandChoice), async (c) =>
    c.json(await (await c.var.project.workbench.devServer()).preview(c.req.valid('query').use)),
  )
  .post('/start', valid('json', DevServerStart), async (c) => {
    const server = await c.var.project.workbench.devServer()
    const { values, confirmed, use } = c.req.valid('json')
    await server.startForUser(values, confirmed, use)
    return c.json(server.status())
  })
  .get('/values', async (c) => c.json({ values: await c.var.project.workbench.values() }))
  .delete('/values', async (c) => {
    const server = await c.var.project.workbench.devServer()
    await server.leaveRealValues()
    return c.json(server.status())
  })
  .post('/stop', async (c) => {
    const server = await c.var.project.workbench.devServer()
    await server.stop()
    return c.json(server.status())
  })
