import { Hono } from 'hono'
import * as z from 'zod'
import type { Project } from '../../core/project.ts'
import { freeNameFor, renameSealedSource } from '../../core/secrets/sealed-source.ts'
import { findFiles } from '../../core/tools/search/find-files.ts'
import { valid, type ProjectEnv } from '../context.ts'

const SealedSource = z.object({ path: z.string().min(1).max(4096) })

async function freshPaths({ secrets, permissions }: Project) {
  await secrets.refresh()
  return permissions.paths()
}

export const fileRoutes = new Hono<ProjectEnv>()
  .get('/', valid('query', z.object({ q: z.string().max(200).default('') })), async (c) =>
    c.json({ files: await findFiles(await c.var.project.permissions.paths(), c.req.valid('query').q) }),
  )
  .get('/rename', valid('query', SealedSource), async (c) => {
    const { project } = c.var
    const name = freeNameFor(await freshPaths(project), project.secrets, c.req.valid('query').path)
    return c.json({ name: name ?? null })
  })
  .post('/rename', valid('json', SealedSource.extend({ name: z.string().trim().max(4096) })), async (c) => {
    const { project } = c.var
    const { path, name } = c.req.valid('json')
    return c.json({ path: renameSealedSource(await freshPaths(project), project.secrets, path, name) })
  })
