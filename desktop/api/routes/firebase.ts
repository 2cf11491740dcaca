import { Hono } from 'hono'
import * as z from 'zod'
import { EnvName } from '../../../shared-schema/credentials.ts'
import { acceptProjectId } from '../../core/platform/copies.ts'
import { provisionAuth } from '../../core/platform/provision.ts'
import { firebaseStatus } from '../../core/platform/status.ts'
import { type ProjectEnv, valid } from '../context.ts'

/** `replace` holds the names that the user has agreed to overwrite. */
const SetUp = z.object({
  replace: z.array(EnvName).max(20).default([]),
  ownTenant: z.boolean().default(false),
})

export const firebaseRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => c.json(await firebaseStatus(c.var.project)))
  .post('/opened', async (c) => {
    const { platform, secrets } = c.var.project
    await platform.local.startFor(await secrets.names())
    return c.json({})
  })
  .post('/keep-sharing', (c) => {
    acceptProjectId(c.var.cofre.host, c.var.project.root)
    return c.json({})
  })
  .post('/', valid('json', SetUp), async (c) => {
    const { replace, ownTenant } = c.req.valid('json')
    const mayReplace = (names: string[]) => names.every((name) => replace.includes(name))
    return c.json(await provisionAuth(c.var.project, { mayReplace, ownTenant }))
  })
