import { Hono } from 'hono'
import * as z from 'zod'
import { NamedProvider, recognised } from '../../../shared-schema/providers.ts'
import { ModelChoice, ModelEndpoint } from '../../../shared-schema/settings.ts'
import { catalogue } from '../../core/models/catalogue.ts'
import { connect, modelStatus, toModel } from '../../core/models/choice.ts'
import { findOllama, listModels, testModel } from '../../core/models/discovery.ts'
import { chooseModel, removeKey, removeProvider } from '../../core/models/saved.ts'
import { type AppEnv, valid } from '../context.ts'

const withKey = { key: z.string().trim().max(10_000).optional() }

async function toolSpecs() {
  const { specOf } = await import('../../core/tools/spec.ts')
  const { TOOLS } = await import('../../core/tools/index.ts')
  const { EXPLORE } = await import('../../core/agent/explore.ts')
  return [...TOOLS, EXPLORE].map(specOf)
}

export const modelRoutes = new Hono<AppEnv>()
  .get('/', async (c) => c.json(await modelStatus(c.var.cofre.host)))
  .put('/', valid('json', ModelChoice.extend(withKey)), async (c) => {
    const { key, ...choice } = c.req.valid('json')
    await chooseModel(c.var.cofre.host, choice, key)
    return c.json(await modelStatus(c.var.cofre.host))
  })
  .delete('/key', valid('json', ModelEndpoint), async (c) => {
    await removeKey(c.var.cofre.host, c.req.valid('json'))
    return c.json({ ok: true })
  })
  .delete('/provider', valid('json', ModelEndpoint), async (c) => {
    await removeProvider(c.var.cofre.host, c.req.valid('json'))
    return c.json({ ok: true })
  })
  .get('/catalogue/:provider', valid('param', z.object({ provider: NamedProvider })), async (c) =>
    c.json(await catalogue(c.req.valid('param').provider)),
  )
  .post('/list', valid('json', ModelEndpoint.extend(withKey)), async (c) => {
    const { key, ...endpoint } = c.req.valid('json')
    return c.json({ models: await listModels(await connect(c.var.cofre.host, endpoint, key)) })
  })
  .post('/test', valid('json', ModelChoice.extend(withKey)), async (c) => {
    const { key, ...choice } = c.req.valid('json')
    const model = await toModel(c.var.cofre.host, recognised(choice), key)
    await testModel(model, await toolSpecs(), c.req.raw.signal)
    return c.json({ ok: true })
  })
  .get('/ollama', async (c) => c.json(await findOllama(c.var.cofre.host)))
