import { Hono } from 'hono'
import * as z from 'zod'
import { findFiles } from '../../core/tools/search/find-files.ts'
import { valid, type ProjectEnv } from '../context.ts'

export const fileRoutes = new Hono<ProjectEnv>().get(
  '/',
  valid('query', z.object({ q: z.string().max(200).default('') })),
  async (c) =>
    c.json({ files: await findFiles(await c.var.project.permissions.paths(), c.req.valid('query').q) }),
)
