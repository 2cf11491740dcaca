import { Hono } from 'hono'
import { sandboxStatus } from '../../core/sandbox/process/status.ts'
import type { AppEnv } from '../context.ts'

export const sandboxRoutes = new Hono<AppEnv>().get('/', async (c) =>
  c.json(await sandboxStatus(c.var.cofre.host)),
)
