import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../../test/support/workspace.ts'
import { createApp } from '../app.ts'

test('only a program is saved as the browser, however its path is typed', async () => {
  const space = workspace()
  const browser = join(space.home, 'my browser')
  writeFileSync(browser, '', { mode: 0o755 })
  const { cofre } = space.open({ PATH: space.home })
  const app = createApp(cofre, { kind: 'electron' })
  async function save(browserPath) {
    const headers = { 'content-type': 'application/json' }
    const reply = await app.request('/api/settings', {
      method: 'PATCH',
      headers,
      body: JSON.stringify({ browserPath }),
    })
    return [(await reply.json()).error?.en, cofre.host.settings.read().browserPath]
  }
  for (const typed of [` "${browser}" `, '~/my browser', 'my browser'])
    expect(await save(typed)).toEqual([undefined, browser])
  expect(await save('~/missing')).toEqual([expect.stringMatching(/does not exist/), browser])
  expect(await save(space.project)).toEqual([expect.stringMatching(/not a program/), browser])
  expect(await save('')).toEqual([undefined, ''])
})
