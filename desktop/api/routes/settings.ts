import { Hono } from 'hono'
import { Preferences } from '../../../shared-schema/settings.ts'
import { typedBrowser } from '../../core/workbench/browser/find-browser.ts'
import { type AppEnv, valid } from '../context.ts'

export const settingsRoutes = new Hono<AppEnv>()
  .get('/', (c) => c.json(Preferences.parse(c.var.cofre.host.settings.read())))
  .patch('/', valid('json', Preferences.partial()), (c) => {
    const { host } = c.var.cofre
    const change = c.req.valid('json')
    if (change.browserPath) change.browserPath = typedBrowser(host, change.browserPath)
    const settings = host.settings.update((current) => ({ ...current, ...change }))
    host.events.emit({ type: 'changed', topic: 'settings' })
    return c.json(Preferences.parse(settings))
  })
