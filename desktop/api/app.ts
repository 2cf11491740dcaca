import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { HTTPException } from 'hono/http-exception'
import { MAX_IMAGE_BYTES } from '../../shared-schema/images.ts'
import { CofreError, textOf } from '../core/base/errors.ts'
import { projectId } from '../core/base/host.ts'
import { version } from '../core/base/installation.ts'
import type { Cofre } from '../core/cofre.ts'
import { typedPath } from '../core/files/folder-picker.ts'
import type { AppEnv, Shell } from './context.ts'
import { pages } from './pages.ts'
import { adminRoutes } from './routes/admin.ts'
import { commandRoutes } from './routes/commands.ts'
import { devServerRoutes } from './routes/dev-server.ts'
import { envRoutes } from './routes/env.ts'
import { eventRoutes } from './routes/events.ts'
import { fileRoutes } from './routes/files.ts'
import { firebaseRoutes } from './routes/firebase.ts'
import { folderRoutes } from './routes/folders.ts'
import { loanRoutes } from './routes/loans.ts'
import { mcpRoutes } from './routes/mcp.ts'
import { modelRoutes } from './routes/model.ts'
import { permissionRoutes } from './routes/permissions.ts'
import { platformRoutes } from './routes/platform.ts'
import { processRoutes } from './routes/processes.ts'
import { projectSandboxRoutes } from './routes/project-sandbox.ts'
import { projectRoutes, withProject } from './routes/projects.ts'
import { ruleRoutes } from './routes/rules.ts'
import { sandboxRoutes } from './routes/sandbox.ts'
import { sessionRoutes } from './routes/sessions.ts'
import { settingsRoutes } from './routes/settings.ts'

const MAX_BODY_BYTES = 4_000_000
const limits = {
  json: bodyLimit({ maxSize: MAX_BODY_BYTES }),
  image: bodyLimit({ maxSize: MAX_IMAGE_BYTES }),
}
const STATUS = { invalid: 400, 'not-found': 404, conflict: 409, failed: 422 } as const

const api = new Hono<AppEnv>()
  .basePath('/api')
  .get('/app', (c) => {
    const { cofre, shell } = c.var
    const initialProjectId = shell.initialFolder && projectId(shell.initialFolder)
    return c.json({ version, shell: shell.kind, initialProjectId, home: typedPath(cofre.host, '~') })
  })
  .route('/events', eventRoutes)
  .route('/settings', settingsRoutes)
  .route('/model', modelRoutes)
  .route('/rules', ruleRoutes)
  .route('/sandbox', sandboxRoutes)
  .route('/platform', platformRoutes)
  .route('/admin', adminRoutes)
  .route('/folders', folderRoutes)
  .route('/projects', projectRoutes)
  .use('/projects/:projectId/*', withProject)
  .route('/projects/:projectId/sessions', sessionRoutes)
  .route('/projects/:projectId/env', envRoutes)
  .route('/projects/:projectId/loans', loanRoutes)
  .route('/projects/:projectId/firebase', firebaseRoutes)
  .route('/projects/:projectId/dev-server', devServerRoutes)
  .route('/projects/:projectId/processes', processRoutes)
  .route('/projects/:projectId/permissions', permissionRoutes)
  .route('/projects/:projectId/sandbox', projectSandboxRoutes)
  .route('/projects/:projectId/files', fileRoutes)
  .route('/projects/:projectId/commands', commandRoutes)
  .route('/projects/:projectId/mcp', mcpRoutes)

export type Api = typeof api

function failure(error: Error, c: Context<AppEnv>): Response {
  if (error instanceof CofreError) return c.json({ error: error.text, code: error.code }, STATUS[error.kind])
  if (error instanceof HTTPException) {
    const text = {
      en: 'The request is malformed or too large.',
      pt: 'A solicitação é inválida ou grande demais.',
    }
    return c.json({ error: text }, error.status)
  }
  c.var.cofre.host.log.error('request failed', error)
  return c.json({ error: textOf(new Error(c.var.cofre.scrub(error.message))) }, 500)
}

/** The UI and its API. It trusts its caller, so each mount decides who may call. */
export function createApp(cofre: Cofre, shell: Shell) {
  return new Hono<AppEnv>()
    .use(async (c, next) => {
      c.set('cofre', cofre)
      c.set('shell', shell)
      await next()
    })
    .use(
      '/api/*',
      (c, next) => limits[c.req.path.endsWith('/images') ? 'image' : 'json'](c, next),
      async (c, next) => {
        await next()
        c.header('cache-control', 'no-store')
      },
    )
    .route('/', api)
    .route('/', pages)
    .onError(failure)
}
