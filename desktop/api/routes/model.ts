import { Hono } from 'hono'
import * as z from 'zod'
import { ModelChoice, ModelEndpoint } from '../../../shared-schema/settings.ts'
import { chooseModel, connect, modelStatus, toModel } from '../../core/models/choice.ts'
import { findOllama, listModels, testModel } from '../../core/models/discovery.ts'
import { type AppEnv, valid } from '../context.ts'

const withKey = { key: z.string().trim().max(10_000).optional() }

export const modelRoutes = new Hono<AppEnv>()
  .get('/', async (c) => c.json(await modelStatus(c.var.cofre.host)))
  .put('/', valid('json', ModelChoice.extend(withKey)), async (c) => {
    const { key, ...choice } = c.req.valid('json')
    await chooseModel(c.var.cofre.host, choice, key)
    return c.json(await modelStatus(c.var.cofre.host))
  })
  .post('/list', valid('json', ModelEndpoint.extend(withKey)), async (c) => {
    const { key, ...endpoint } = c.req.valid('json')
    return c.json({ models: await listModels(await connect(c.var.cofre.host, endpoint, key)) })
  })
  .post('/test', valid('json', ModelChoice.extend(withKey)), async (c) => {
    const { key, ...choice } = c.req.valid('json')
    await testModel(await toModel(c.var.cofre.host, choice, key))
    return c.json({ ok: true })
  })
  .get('/ollama', async (c) => c.json(await findOllama(c.var.cofre.host)))
