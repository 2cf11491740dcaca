import { Hono } from 'hono'
import * as z from 'zod'
import { listFolders, typedPath } from '../../core/files/folder-picker.ts'
import { type AppEnv, valid } from '../context.ts'

export const folderRoutes = new Hono<AppEnv>()
  .get('/', valid('query', z.object({ path: z.string().optional() })), (c) =>
    c.json(listFolders(typedPath(c.var.cofre.host, c.req.valid('query').path ?? ''))),
  )
  .post('/pick', async (c) => c.json({ path: await c.var.shell.pickFolder?.() }))
