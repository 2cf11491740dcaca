import { expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { Lender } from './lender.ts'

async function lendWith(others) {
  const space = workspace({ '.env.local': `DB_HOST=db.test\nDB_PASSWORD=${canary(1)}\n`, ...others })
  const { root, files, secrets } = space.open().project
  await secrets.refresh()
  return new Lender(root, files, secrets, () => undefined).credential('.env.local', 'DB_PASSWORD')
}

test("a password goes to the host beside it, if that is not a template's", async () => {
  expect((await lendWith({ '.env.example': 'DB_HOST=\n' })).address.host).toBe('db.test')
})

test.for(['.env.example', '.env.local.example', '.env.tmpl', 'example.env'])(
  'a host that was copied from %s gets no password',
  async (template) => {
    await expect(lendWith({ [template]: 'DB_HOST=db.test\n' })).rejects.toThrow('from a template')
  },
)
