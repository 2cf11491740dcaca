import { Hono } from 'hono'
import * as z from 'zod'
import {
  CredentialSubmission,
  type DotenvFile,
  DotenvName,
  DotenvPath,
  Mark,
  UserCard,
} from '../../../shared-schema/credentials.ts'
import { valid, type ProjectEnv } from '../context.ts'

const Card = UserCard.extend({ submission: CredentialSubmission })
const AnyCard = Card.extend({ askedBy: z.enum(['agent', 'user']).default('user') })
const InFile = z.object({ file: DotenvPath.optional() })
const Variable = InFile.extend({ name: DotenvName })

const editorOf = (c: { var: ProjectEnv['Variables'] }) => c.var.project.secrets.editor()

/** Values come in by these routes, and never go out. `file` is `.env` unless given. */
export const envRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => {
    const { secrets } = c.var.project
    await secrets.refresh()
    const editor = await editorOf(c)
    const files = await Promise.all(
      (await secrets.dotenvFiles()).map(async (file): Promise<DotenvFile> => {
        const matters = file.path === '.env' || file.variables.some(({ state }) => state === 'secret')
        return { ...file, exposed: matters && (await editor.isTracked(file.path)) }
      }),
    )
    const { variables, exposed: tracked } = files[0]!
    const secretFiles = await secrets.secretFiles()
    return c.json({ variables, tracked, files, secretFiles, warnings: secrets.warnings() })
  })
  .get('/file', valid('query', InFile), async (c) =>
    c.json({ file: (await editorOf(c)).choose(c.req.valid('query').file) }),
  )
  .post('/', valid('json', Card), async (c) => {
    const { submission, ...card } = c.req.valid('json')
    return c.json(await (await editorOf(c)).saveCard({ ...card, askedBy: 'user' }, submission))
  })
  .post('/preview', valid('json', AnyCard), async (c) => {
    const { submission, ...card } = c.req.valid('json')
    return c.json((await editorOf(c)).preview(card, submission))
  })
  .post('/check', valid('json', AnyCard), async (c) => {
    const { submission, ...card } = c.req.valid('json')
    return c.json((await editorOf(c)).preview(card, submission).concerns)
  })
  .post('/mark', valid('json', Variable.extend({ mark: Mark })), async (c) => {
    const { name, mark, file } = c.req.valid('json')
    await (await editorOf(c)).mark(name, mark, file)
    return c.json({ name, mark })
  })
  .post('/remove', valid('json', Variable), async (c) => {
    const { name, file } = c.req.valid('json')
    const warnings = await (await editorOf(c)).remove(name, file)
    c.var.project.broker.revoke(name)
    return c.json({ warnings })
  })
  .post('/start', valid('json', InFile), async (c) =>
    c.json({ warnings: await (await editorOf(c)).start(c.req.valid('json').file) }),
  )
  .post('/template', valid('json', InFile), async (c) =>
    c.json(await (await editorOf(c)).createTemplate(c.req.valid('json').file)),
  )
  .post('/untrack', valid('query', InFile), async (c) => {
    await (await editorOf(c)).untrack(c.req.valid('query').file)
    return c.json({ tracked: false })
  })
