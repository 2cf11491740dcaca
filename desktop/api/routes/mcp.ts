import { Hono } from 'hono'
import { split } from 'shlex'
import * as z from 'zod'
import { McpName, McpToken, RemoteServer, StdioServer } from '../../../shared-schema/mcp.ts'
import { CofreError, textOf } from '../../core/base/errors.ts'
import { importOffer, listOffers } from '../../core/mcp/offers.ts'
import { type ProjectEnv, valid } from '../context.ts'

const ok = { ok: true }

const NewServer = z.object({
  name: McpName,
  line: z.string().max(10_000).default(''),
  url: RemoteServer.shape.url.optional(),
  token: McpToken.optional(),
})

function wordsOf(line: string): string[] {
  try {
    return StdioServer.shape.command.parse(split(line))
  } catch {
    const text = {
      en: 'The command is empty, or has a quote that is not closed.',
      pt: 'O comando está vazio ou tem aspas sem fechar.',
    }
    throw new CofreError(text, { kind: 'invalid' })
  }
}

export const mcpRoutes = new Hono<ProjectEnv>()
  .get('/', async (c) => {
    const { project } = c.var
    const offered = await listOffers(project, project.mcp).then(
      (offers) => ({ offers, problem: null }),
      (error: unknown) => ({ offers: [], problem: textOf(error) }),
    )
    return c.json({ servers: await project.mcp.statuses(), ...offered })
  })
  .post('/', valid('json', NewServer), async (c) => {
    const { name, line, url, token } = c.req.valid('json')
    await (url
      ? c.var.project.mcp.add({ name, url }, token)
      : c.var.project.mcp.add({ name, command: wordsOf(line), env: {} }))
    return c.json(ok)
  })
  .post('/import', valid('json', z.object({ id: z.string() })), async (c) => {
    await importOffer(c.var.project, c.var.project.mcp, c.req.valid('json').id)
    return c.json(ok)
  })
  .delete('/servers/:name', async (c) => {
    await c.var.project.mcp.remove(c.req.param('name'))
    return c.json(ok)
  })
  .post('/servers/:name/start', async (c) => {
    await c.var.project.mcp.restart(c.req.param('name'))
    return c.json(ok)
  })
  .put('/servers/:name/token', valid('json', z.object({ token: McpToken })), async (c) => {
    await c.var.project.mcp.setToken(c.req.param('name'), c.req.valid('json').token)
    return c.json(ok)
  })
  .post('/servers/:name/sign-in', async (c) => {
    const { project } = c.var
    const name = c.req.param('name')
    const { url, done } = await (await import('../../core/mcp/sign-in.ts')).signIn(project, project.mcp, name)
    // If it failed, the new start says that a sign-in is still needed.
    done
      .catch((error: unknown) => project.host.log.error('MCP sign-in failed', error))
      .then(() => project.mcp.restart(name))
      .catch(() => {})
    return c.json({ url })
  })
