import { Hono } from 'hono'
import * as z from 'zod'
import { RuleAction, RulePattern } from '../../../shared-schema/rules.ts'
import { RuleBook } from '../../core/permissions/rules/rule-book.ts'
import { valid, type AppEnv } from '../context.ts'

const RuleId = z.object({ id: z.string() })

const view = async (book: RuleBook) => ({ rules: await book.view(), isDefault: book.isDefault })

export const ruleRoutes = new Hono<AppEnv>()
  .get('/', async (c) => c.json(await view(new RuleBook(c.var.cofre.host))))
  .post(
    '/',
    valid('json', z.object({ pattern: RulePattern, action: RuleAction.default('ask') })),
    async (c) => {
      const book = new RuleBook(c.var.cofre.host)
      const { pattern, action } = c.req.valid('json')
      await book.add(pattern, action)
      return c.json(await view(book), 201)
    },
  )
  .post('/reset', async (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.reset()
    return c.json(await view(book))
  })
  // With no project open, a command is tried in an empty one.
  .post('/check', valid('json', z.object({ command: z.string() })), async (c) => {
    const { verdict, reason } = await new RuleBook(c.var.cofre.host).judge(c.req.valid('json').command)
    return c.json({ verdict, reason, granted: false })
  })
  .patch('/:id', valid('param', RuleId), valid('json', z.object({ action: RuleAction })), async (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.change(c.req.valid('param').id, c.req.valid('json').action)
    return c.json(await view(book))
  })
  .delete('/:id', valid('param', RuleId), async (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.change(c.req.valid('param').id, 'removed')
    return c.json(await view(book))
  })
