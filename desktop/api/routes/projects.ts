import { Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import * as z from 'zod'
import { CofreError } from '../../core/base/errors.ts'
import {
  describeProject,
  forgetProject,
  recentProjects,
  rememberProject,
} from '../../core/base/recent-projects.ts'
import { requireOwnFolder, typedPath } from '../../core/files/folder-picker.ts'
import { relocateProject } from '../../core/relocate.ts'
import { type AppEnv, type ProjectEnv, valid } from '../context.ts'

const folder = valid('json', z.object({ path: z.string().min(1) }))

export const projectRoutes = new Hono<AppEnv>()
  .get('/', (c) => c.json(recentProjects(c.var.cofre.host)))
  .post('/', folder, (c) => {
    const { cofre } = c.var
    const { root } = cofre.project(typedPath(cofre.host, c.req.valid('json').path))
    requireOwnFolder(cofre.host, root)
    rememberProject(cofre.host, root)
    return c.json(describeProject(root))
  })
  .put('/:projectId', folder, async (c) => {
    const { cofre } = c.var
    const path = typedPath(cofre.host, c.req.valid('json').path)
    return c.json(describeProject(await relocateProject(cofre, c.req.param('projectId'), path)))
  })
  .delete('/:projectId', async (c) => {
    forgetProject(c.var.cofre.host, c.req.param('projectId'))
    await c.var.cofre.closeProject(c.req.param('projectId'))
    return c.json({ ok: true })
  })

/** Only a project that the user has opened can be named in a route. */
export const withProject = createMiddleware<ProjectEnv>(async (c, next) => {
  const known = recentProjects(c.var.cofre.host).find(({ id }) => id === c.req.param('projectId'))
  if (!known) {
    throw new CofreError(
      { en: 'That project is not open.', pt: 'Esse projeto não está aberto.' },
      { kind: 'not-found' },
    )
  }
  c.set('project', c.var.cofre.project(known.path))
  await next()
})
