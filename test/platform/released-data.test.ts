// The archive holds a data folder and a project as version 0.1.0 left them, at /tmp/cofre-released: Firebase auth set
// up on the local platform with one app user, a quota, a secret mark, and a session that wrote two files with a grant.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createApp } from '../../desktop/api/app.ts'
import { projectId } from '../../desktop/core/base/host.ts'
import { cofre as run } from '../support/cli.ts'
import { envOf, webAuth } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'

const WRITTEN_AT = '/tmp/cofre-released/project'

function unpack() {
  const space = workspace()
  execFileSync('tar', [
    '-xzf',
    join(import.meta.dirname, '../fixtures/data-0.1.0.tar.gz'),
    '--no-same-owner',
    '-C',
    space.root,
  ])
  return space
}

function open(space) {
  const { cofre } = space.open()
  const app = createApp(cofre, { kind: 'electron' })
  async function api(route, body) {
    const [method, path] = route.split(' ')
    const headers = { 'content-type': 'application/json' }
    return (await app.request(`/api/${path}`, { method, headers, body: JSON.stringify(body) })).json()
  }
  return { cofre, api, id: projectId(space.project) }
}

async function expectProjectWhole(space, { cofre, api, id }) {
  const project = cofre.project(space.project)
  await project.secrets.refresh()
  expect(project.secrets.scrubber.scrub('corner-shop-made-up')).toBe('[secret SHOP_NAME]')
  expect(JSON.parse(readFileSync(join(project.dataDir, 'env-marks.json'))).names.SHOP_NAME).toBe('secret')
  expect(project.permissions.grants()).toContain('touch')

  const session = (await api(`GET projects/${id}/sessions`)).find(({ title }) => title === 'Change the notes')
  expect((await run(space, ['export', session.id])).stdout).toContain('The notes are changed.')
  const { id: turnId } = project.sessions
    .get(session.id)
    .transcript.events.find(({ type }) => type === 'user')
  const turn = `projects/${id}/sessions/${session.id}/turns/${turnId}`
  expect(await api(`POST ${turn}/rewind`, {})).toMatchObject({ rewound: true, conflicts: [] })
  expect([space.read('notes.txt'), existsSync(join(space.project, 'made.txt'))]).toEqual(['before\n', false])
}

test('a released data folder opens whole: settings, sessions, checkpoints, choices, tenant, users and D1', async () => {
  const space = unpack()
  // As if it had been written here: both of these follow from the project's path.
  const settings = join(space.data, 'settings.json')
  writeFileSync(settings, readFileSync(settings, 'utf8').replace(WRITTEN_AT, space.project))
  renameSync(...[WRITTEN_AT, space.project].map((root) => join(space.data, 'projects', projectId(root))))
  const opened = open(space)
  const { api, id } = opened
  expect(await api('GET settings')).toMatchObject({ theme: 'dark', language: 'pt', network: false })

  const tenantId = envOf(space).GIP_TENANT_ID
  expect((await api(`GET projects/${id}/firebase`)).state).toBe('stopped')
  await api(`POST projects/${id}/firebase/opened`)
  expect(await api(`GET projects/${id}/firebase`)).toMatchObject({ state: 'ready', tenantId, sharedWith: [] })
  expect((await (await webAuth(space)).signIn('ana@example.com', 'a password')).tenantId).toBe(tenantId)
  expect(await api(`POST projects/${id}/firebase`, {})).toMatchObject({ saved: true })
  expect((await api('GET admin/me')).quota).toEqual({ used: 1, limit: 7, custom: true })
  expect((await api(`GET admin/tenants/${tenantId}/users?search=ANA`)).items).toHaveLength(1)
  expect((await api(`GET admin/tenants/${tenantId}?view=all`)).signIn.anonymous).toBe(true)
  await expectProjectWhole(space, opened)
})

test('finding a moved folder brings its sessions, checkpoints, grants and marks back', async () => {
  const space = unpack()
  const opened = open(space)
  const { api, id } = opened
  const [missing] = await api('GET projects')
  expect(missing).toMatchObject({ path: WRITTEN_AT, missing: true })
  expect((await api(`PUT projects/${missing.id}`, { path: '~' })).error.en).toContain('personal files')
  expect(await api(`PUT projects/${missing.id}`, { path: space.project })).toMatchObject({
    id,
    missing: false,
  })
  expect(await api('GET projects')).toMatchObject([{ id }])
  expect((await api(`PUT projects/${id}`, { path: workspace().project })).error.en).toContain('not missing')
  await expectProjectWhole(space, opened)
})

test('work done in the new folder before it was found is kept too', async () => {
  const space = unpack()
  const opened = open(space)
  const early = opened.cofre.project(space.project)
  early.permissions.grant(['mkdir'])
  await (await early.secrets.editor()).mark('GIP_TENANT_ID', 'secret')
  await early.checkpoints.track({ sessionId: 'later', turnId: 't' }, ['new.txt'], async () =>
    space.write('new.txt', 'new'),
  )

  await opened.api(`PUT projects/${projectId(WRITTEN_AT)}`, { path: space.project })
  const project = opened.cofre.project(space.project)
  expect(project.permissions.grants()).toEqual(['touch', 'mkdir'])
  expect(await project.checkpoints.diff({ sessionId: 'later', turnId: 't' })).toMatchObject([
    { path: 'new.txt' },
  ])
  expect(readdirSync(join(space.data, 'projects'))).toEqual([opened.id])
  await expectProjectWhole(space, opened)
})
