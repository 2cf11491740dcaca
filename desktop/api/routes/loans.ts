import { Hono } from 'hono'
import * as z from 'zod'
import { LoanName, NewLoan } from '../../../shared-schema/loans.ts'
import { type ProjectEnv, valid } from '../context.ts'

export const loanRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => {
    const { broker, secrets } = c.var.project
    const [loans, offers] = [await broker.list(), await broker.offers()]
    // A command chooses the paths that it asks for.
    const uses = broker.uses
      .list()
      .map((use) => ({ ...use, request: use.request && secrets.scrubber.scrub(use.request) }))
    return c.json({ loans, offers, uses })
  })
  .get('/lent', async (c) => c.json(await c.var.project.broker.list()))
  .post('/', valid('json', NewLoan), async (c) => {
    const { broker, sessions } = c.var.project
    const loan = c.req.valid('json')
    return c.json(
      await broker.lend({ ...loan, sessionId: loan.sessionId && sessions.get(loan.sessionId).id }),
    )
  })
  .delete('/:name', valid('param', z.object({ name: LoanName })), (c) =>
    c.json({ revoked: c.var.project.broker.revoke(c.req.valid('param').name) }),
  )
