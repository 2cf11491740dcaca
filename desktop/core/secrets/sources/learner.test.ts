import { describe, expect, test, vi } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { toolsOf } from '../../../../test/support/file-tools.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { readStart } from '../../files/read-start.ts'

vi.mock('../../files/read-start.ts', { spy: true })

function committed(files, ignored = {}) {
  const space = workspace({ '.gitignore': '.env\n*.out\n', ...files })
  space.git('init', '-q')
  space.git('add', '-A')
  space.git('commit', '-qm', 'Start')
  for (const [path, text] of Object.entries(ignored)) space.write(path, text)
  return space
}

async function refreshed(space) {
  const { secrets } = space.open().project
  await secrets.refresh()
  return secrets
}

describe('a password made of words', () => {
  test("that is the project's name is hidden only beside its name and in its URL", async () => {
    const source = "import { db } from '@azulejo-store/prisma'\nclass AzulejoStore {}\n"
    const env = 'DB_PASSWORD=azulejo-store\nDB_NAME=azulejo-store\n'
    const { call, project } = toolsOf(committed({ 'src/db.ts': source }, { '.env': env }))
    expect((await call('search_files', { pattern: '@azulejo-store' })).text).toContain('src/db.ts:1:import')
    const { scrubber } = project.secrets
    expect(scrubber.scrub(source)).toBe(source)
    for (const form of ['DB_PASSWORD=%', '"dbPassword": "%"', 'postgres://shop:%@db/shop']) {
      expect(scrubber.scrub(form.replace('%', 'azulejo-store'))).toBe(
        form.replace('%', '[secret DB_PASSWORD]'),
      )
    }
    const standIn = project.secrets.standIn({ path: '.env', kind: 'dotenv' })
    expect(standIn).toMatch(/^DB_PASSWORD=(?!azulejo)\S+\nDB_NAME=azulejo-store\n$/)
  })

  test('that names a folder raises no alarm about history', async () => {
    const secrets = await refreshed(
      committed({ 'azulejo/main.py': '', '.env.test': 'DB_PASSWORD=azulejo\n' }),
    )
    expect([secrets.scrubber.scrub('azulejo/main.py'), secrets.warnings()]).toEqual(['azulejo/main.py', []])
  })

  test('raises no alarm in a committed file for tests, though a random one does', async () => {
    const files = { '.env.test': 'JWT_SECRET=test-secret\n', 'api/.env.test': `JWT_SECRET=${canary(1)}\n` }
    const [warning] = (await refreshed(committed(files))).warnings()
    expect(warning.en).toContain('secrets, in api/.env.test.')
  })

  test('stays hidden when only sealed, guarded or untracked files, or a longer word, hold it', async () => {
    const tracked = {
      '.env.test': 'DB_PASSWORD=girassol\n',
      'src/keys.ts': '// girassol',
      '.github/workflows/ci.yml': 'run: login girassol',
      'config.yml': `token: ${canary(1)}\nnote: girassol\n`,
      'README.md': 'Os girassolzinhos',
    }
    const secrets = await refreshed(committed(tracked, { 'run.out': 'girassol', 'draft.ts': 'girassol' }))
    expect(secrets.scrubber.scrub('girassol')).toBe('[secret DB_PASSWORD]')
  })
})

test('a random value is hidden everywhere, in tracked source too', async () => {
  const secrets = await refreshed(committed({ 'src/a.ts': `'${canary(1)}'` }, { '.env': `A=${canary(1)}\n` }))
  expect(secrets.scrubber.scrub(canary(1))).toBe('[secret A]')
})

test('an identifier in sealed source is no secret', async () => {
  const types = `export default { RESET_PASSWORD: 'resetPassword', FORGOT_PASSWORD: 'auth/forgot-password', CLIENT_SECRET: 'client_secret_basic' }`
  const secrets = await refreshed(committed({ 'src/tokens.js': types }))
  expect([secrets.scrubber.scrub(types), secrets.warnings()]).toEqual([types, []])
})

test('a failed read of a secret file is tried again', async () => {
  const { secrets } = workspace({ '.env': `A=${canary(1)}\n` }).open().project
  vi.mocked(readStart).mockReturnValueOnce(undefined)
  await secrets.refresh()
  expect(secrets.scrubber.find(canary(1))).toEqual([])
  await secrets.refresh()
  expect(secrets.scrubber.find(canary(1))).toHaveLength(1)
})
