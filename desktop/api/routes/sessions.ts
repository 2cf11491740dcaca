import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Context, Hono } from 'hono'
import * as z from 'zod'
import { CredentialSubmission } from '../../../shared-schema/credentials.ts'
import { IMAGE_FILE } from '../../../shared-schema/images.ts'
import { ApprovalAnswer, ModeChange, NewMessage } from '../../../shared-schema/session.ts'
import { mediaTypeOf, saveImage } from '../../core/files/images/store.ts'
import { exportSession, issueReport } from '../../core/reports.ts'
import { turnsFrom } from '../../core/sessions/history.ts'
import { type ProjectEnv, valid } from '../context.ts'
import { userCommandRoutes } from './user-command.ts'

const sessionOf = (c: Context<ProjectEnv>) => c.var.project.sessions.get(c.req.param('sessionId') ?? '')

const ok = { ok: true }
const Rewind = z.object({
  conflicts: z.enum(['keep', 'overwrite']).optional(),
  keep: z.array(z.string()).optional(),
})
const Turn = z.object({ sessionId: z.string(), turnId: z.uuid() })
const ImageFile = z.object({ sessionId: z.string(), file: z.string().regex(IMAGE_FILE) })

export const sessionRoutes = new Hono<ProjectEnv>()
  .get('/', valid('query', z.object({ q: z.string().optional() })), async (c) =>
    c.json(await c.var.project.sessions.list(c.req.valid('query').q)),
  )
  .post('/', valid('json', ModeChange), (c) => {
    const session = c.var.project.sessions.create()
    session.setMode(c.req.valid('json'))
    return c.json({ id: session.id })
  })
  .get('/:sessionId', async (c) => c.json(await sessionOf(c).snapshot()))
  .patch('/:sessionId', valid('json', z.object({ title: z.string().trim().min(1).max(1000) })), async (c) => {
    await c.var.project.secrets.refresh()
    sessionOf(c).rename(c.req.valid('json').title)
    return c.json(ok)
  })
  .delete('/:sessionId', async (c) => {
    await c.var.project.sessions.delete(c.req.param('sessionId'))
    c.var.project.broker.endSession(c.req.param('sessionId'))
    return c.json(ok)
  })
  .post('/:sessionId/messages', valid('json', NewMessage), async (c) => {
    const session = sessionOf(c)
    const { text, images } = c.req.valid('json')
    return c.json(await session.send(text, images))
  })
  .post('/:sessionId/images', async (c) =>
    c.json(await saveImage(sessionOf(c).dir, new Uint8Array(await c.req.arrayBuffer()))),
  )
  .delete('/:sessionId/queue/:id', (c) => {
    sessionOf(c).unqueue(c.req.param('id'))
    return c.json(ok)
  })
  .post('/:sessionId/stop', async (c) => c.json({ unsent: await sessionOf(c).stop() }))
  .patch('/:sessionId/mode', valid('json', ModeChange), (c) => {
    const session = sessionOf(c)
    session.setMode(c.req.valid('json'))
    return c.json(session.mode)
  })
  .post('/:sessionId/approvals/:id', valid('json', ApprovalAnswer), (c) => {
    sessionOf(c).prompts.answer(c.req.param('id'), c.req.valid('json'))
    return c.json(ok)
  })
  .post('/:sessionId/cards/:id', valid('json', CredentialSubmission), async (c) =>
    c.json(await sessionOf(c).prompts.submitCard(c.req.param('id'), c.req.valid('json'))),
  )
  .delete('/:sessionId/cards/:id', (c) => {
    sessionOf(c).prompts.cancelCard(c.req.param('id'))
    return c.json(ok)
  })
  .route('/:sessionId/user-command', userCommandRoutes)
  .post('/:sessionId/compact', (c) => {
    sessionOf(c).compact()
    return c.json(ok)
  })
  .get('/:sessionId/turns/:turnId/diff', valid('param', Turn), async (c) =>
    c.json(
      await c.var.project.checkpoints.diff({
        sessionId: sessionOf(c).id,
        turnId: c.req.valid('param').turnId,
      }),
    ),
  )
  .get('/:sessionId/turns/:turnId/rewind', async (c) => {
    const session = sessionOf(c)
    const turns = turnsFrom(session.transcript.events, c.req.param('turnId'))
    return c.json(await c.var.project.checkpoints.changedByCommands(session.id, turns))
  })
  .post('/:sessionId/turns/:turnId/rewind', valid('json', Rewind), async (c) => {
    const { conflicts, keep } = c.req.valid('json')
    return c.json(await sessionOf(c).rewind(c.req.param('turnId'), conflicts, keep))
  })
  .get('/:sessionId/export', valid('query', z.object({ format: z.enum(['md', 'json']) })), async (c) => {
    const session = sessionOf(c)
    const { format } = c.req.valid('query')
    const text = await exportSession(c.var.project, session, format)
    return c.json({ fileName: `cofre-${session.id.slice(0, 8)}.${format}`, text })
  })
  .get('/:sessionId/report', async (c) => {
    const session = sessionOf(c)
    const text = await issueReport(c.var.project, session)
    return c.json({ fileName: `cofre-report-${session.id.slice(0, 8)}.md`, text })
  })
  .get('/:sessionId/files/:file', valid('param', ImageFile), async (c) => {
    const { file } = c.req.valid('param')
    return c.body(await readFile(join(sessionOf(c).dir, file)), 200, { 'content-type': mediaTypeOf(file) })
  })
