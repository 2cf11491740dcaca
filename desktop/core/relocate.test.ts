import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { canary } from '../../test/support/canary.ts'
import { workspace } from '../../test/support/workspace.ts'
import { rememberProject } from './base/recent-projects.ts'
import { LoanStore } from './broker/loan-store.ts'
import { relocateProject } from './relocate.ts'

const remote = (name, host) => ({ name, url: `https://${host}.example.test/mcp` })
const loan = (name, host) => ({ name, file: '.env', host, live: false, remote: false })

test('a moved project keeps its loans, MCP servers and sign-ins, and the newer of a name wins', async () => {
  const space = workspace()
  const { cofre, project: old } = space.open()
  rememberProject(cofre.host, old.root)
  await old.mcp.add(remote('docs', 'docs'), canary(1))
  await (await old.mcp.credentials(remote('docs', 'docs'))).remember({ scope: 'read' })
  await old.mcp.add(remote('crm', 'old'), canary(2))
  old.permissions.grant(['Call mcp__docs__find', 'Call mcp__crm__find'])
  new LoanStore(old.dataDir).add([loan('A', 'a.example.test'), loan('B', 'old.example.test')])

  const folder = join(space.root, 'moved')
  mkdirSync(folder)
  rmSync(old.root, { recursive: true })
  const early = cofre.project(folder)
  await early.mcp.add(remote('crm', 'new'))
  new LoanStore(early.dataDir).add([loan('B', 'new.example.test')])

  const found = cofre.project(await relocateProject(cofre, old.id, folder))
  expect(found.mcp.all).toEqual([remote('docs', 'docs'), remote('crm', 'new')])
  const docs = await found.mcp.credentials(remote('docs', 'docs'))
  expect([await docs.get('token'), docs.facts]).toEqual([canary(1), { scope: 'read' }])
  expect(readFileSync(join(space.data, 'keys.json'), 'utf8')).not.toContain(old.id)
  expect(found.permissions.grants()).toEqual(['Call mcp__docs__find'])
  expect(new LoanStore(found.dataDir).all()).toEqual([
    loan('A', 'a.example.test'),
    loan('B', 'new.example.test'),
  ])
})
