import { Hono } from 'hono'
import * as z from 'zod'
import { RuleAction, RulePattern, type RuleView } from '../../../shared-schema/rules.ts'
import { foldersOf, Paths } from '../../core/files/paths.ts'
import { judgeCommand } from '../../core/permissions/command-verdict.ts'
import { RuleBook } from '../../core/permissions/rules/rule-book.ts'
import { valid, type AppEnv } from '../context.ts'

const RuleId = z.object({ id: z.string() })

function view(book: RuleBook): { rules: RuleView[]; isDefault: boolean } {
  const rules = book
    .list()
    .map(({ id, pattern, reason, action, custom }) => ({ id, pattern, reason, action, custom }))
  return { rules, isDefault: book.isDefault }
}

export const ruleRoutes = new Hono<AppEnv>()
  .get('/', (c) => c.json(view(new RuleBook(c.var.cofre.host))))
  .post('/', valid('json', z.object({ pattern: RulePattern, action: RuleAction.default('ask') })), (c) => {
    const book = new RuleBook(c.var.cofre.host)
    const { pattern, action } = c.req.valid('json')
    book.add(pattern, action)
    return c.json(view(book), 201)
  })
  .post('/reset', (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.reset()
    return c.json(view(book))
  })
  // With no project open, a command is tried in an empty one.
  .post('/check', valid('json', z.object({ command: z.string() })), async (c) => {
    const { host } = c.var.cofre
    const paths = new Paths(foldersOf(host, '/empty/project'), [])
    const { verdict, reason } = await judgeCommand(c.req.valid('json'), paths, new RuleBook(host).list())
    return c.json({ verdict, reason, granted: false })
  })
  .patch('/:id', valid('param', RuleId), valid('json', z.object({ action: RuleAction })), (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.change(c.req.valid('param').id, c.req.valid('json').action)
    return c.json(view(book))
  })
  .delete('/:id', valid('param', RuleId), (c) => {
    const book = new RuleBook(c.var.cofre.host)
    book.change(c.req.valid('param').id, 'removed')
    return c.json(view(book))
  })
