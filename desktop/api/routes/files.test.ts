import { expect, test } from 'vitest'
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
