import { linkSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { canary } from '../../../test/support/canary.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { rememberProject } from '../../core/base/recent-projects.ts'
import { createApp } from '../app.ts'

test('GET files finds paths with their classes, and checks its query', async () => {
  const { cofre, project } = workspace({ 'src/ação & cia.ts': '', '.env': '' }).open()
  rememberProject(cofre.host, project.root)
  const app = createApp(cofre, { kind: 'electron' })
  const find = (q) => app.request(`/api/projects/${project.id}/files?${new URLSearchParams({ q })}`)
  expect(await (await find('ação &')).json()).toEqual({
    files: [{ path: 'src/ação & cia.ts', class: 'open' }],
  })
  expect(await (await find('.env')).json()).toEqual({ files: [{ path: '.env', class: 'sealed' }] })
  expect((await find('a'.repeat(201))).status).toBe(400)
})

test('only sealed source with no secret and no other name is renamed, and only to a free name', async () => {
  const space = workspace({
    '.env': 'DB_PASSWORD=girassol\n',
    'src/VerifyToken.ts': 'export {}\n',
    'src/VerifyTicket.ts': 'taken',
    'src/apiKey.ts': `export default '${canary(1)}'`,
    'src/dbKeys.ts': "connect('girassol')",
    'src/linkedKeys.ts': '',
    'secrets/index.ts': '',
    'tokens.json': '{}',
  })
  symlinkSync('../.env', join(space.project, 'src/envKeys.ts'))
  linkSync(join(space.project, 'src/linkedKeys.ts'), join(space.project, 'copy.ts'))
  const { cofre, project } = space.open()
  rememberProject(cofre.host, project.root)
  const app = createApp(cofre, { kind: 'electron' })
  const route = `/api/projects/${project.id}/files/rename`
  const offered = async (path) =>
    (await (await app.request(`${route}?${new URLSearchParams({ path })}`)).json()).name
  const rename = (path, name) =>
    app.request(route, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ path, name }),
    })

  const kept =
    '.env src/apiKey.ts src/dbKeys.ts src/envKeys.ts src/linkedKeys.ts secrets/index.ts tokens.json src/newKeys.ts'
  for (const path of kept.split(' ')) {
    expect([await offered(path), (await rename(path, 'free.ts')).status], path).toEqual([null, 409])
  }
  expect(await offered('src/VerifyToken.ts')).toBe('VerifyTicket2.ts')
  for (const name of ['VerifyTicket.ts', 'myToken.ts', '../up.ts', '..', '', 'a'.repeat(256)]) {
    expect((await rename('src/VerifyToken.ts', name)).status, name).toBe(400)
  }
  expect(await (await rename('src/VerifyToken.ts', 'Verify.ts')).json()).toEqual({ path: 'src/Verify.ts' })
  expect([space.read('src/Verify.ts'), space.read('src/VerifyTicket.ts')]).toEqual(['export {}\n', 'taken'])
})
