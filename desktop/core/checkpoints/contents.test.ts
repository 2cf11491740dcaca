import { expect, test } from 'vitest'
import { NOTHING, setUp } from '../../../test/support/checkpoints.ts'
import { allTextUnder } from '../../../test/support/workspace.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'

test('sealed files and their aliases are neither stored nor restored', async () => {
  const { space, shell, agent, undo, diff } = setUp({
    'src/queryKeys.ts': '// sealed source\n',
    'deploy.key': 'tiny\n',
  })
  shell('ln src/queryKeys.ts hard.ts; ln -s deploy.key soft.txt')
  await agent('1', 'echo "// changed" >> hard.ts; echo "// changed" >> src/queryKeys.ts; rm soft.txt')
  expect(await undo(['1'], 'overwrite')).toEqual({
    ...NOTHING,
    skipped: ['hard.ts', 'soft.txt', 'src/queryKeys.ts'],
  })
  expect(space.read('src/queryKeys.ts')).toContain('changed')
  expect(allTextUnder(space.data) + JSON.stringify(await diff('1'))).not.toMatch(/sealed source|tiny/)
})

test('a file that holds a known value is kept in memory only', async () => {
  const config = `export const password = '${CANARY}'\n`
  const { space, cofre, open, agent, undo, diff } = setUp({
    '.env': `DB_PASSWORD=${CANARY}\n`,
    'config.js': config,
    'notes.txt': Buffer.from(config, 'utf16le'),
  })
  await agent('1', 'echo mended > config.js')
  expect((await diff('1'))[0].hunks[0].lines[0]).toBe("-export const password = '[secret DB_PASSWORD]'")
  await undo(['1'])
  expect(space.read('config.js')).toBe(config)
  await agent('2', 'echo mended > config.js')
  expect(allTextUnder(space.data).replaceAll('\0', '')).not.toContain(CANARY)
  await cofre.close()
  expect(await open().undo(['2'])).toEqual({ ...NOTHING, skipped: ['config.js'] })
})

test.each(['the same process', 'a later one'])(
  'a value that becomes a secret leaves the store, in %s',
  async (which) => {
    const { space, checkpoints, open, agent } = setUp({ 'config.js': `const value = '${CANARY}'\n` })
    await agent('1', 'echo mended > config.js')
    expect(allTextUnder(space.data)).toContain(CANARY)
    space.write('.env', `DB_PASSWORD=${CANARY}\n`)
    await (which === 'a later one' ? open().checkpoints : checkpoints).dropSecrets()
    expect(allTextUnder(space.data)).not.toContain(CANARY)
  },
)

test('nothing is read or written through a link that has replaced a folder or a file', async () => {
  const { space, shell, agent, undo } = setUp({
    'lib/a.txt': 'a\n',
    'b.txt': 'b\n',
    '.env': 'A=1\n',
    '../home/a.txt': 'private\n',
  })
  await agent('1', 'echo agent > lib/a.txt; echo agent > b.txt')
  shell('rm -r lib b.txt; ln -s ../home lib; ln .env b.txt')
  await agent('2', 'true')
  expect(await undo(['1'], 'overwrite')).toMatchObject({ restored: [], skipped: ['b.txt', 'lib/a.txt'] })
  expect([space.read('../home/a.txt'), space.read('.env')]).toEqual(['private\n', 'A=1\n'])
  expect(allTextUnder(space.data)).not.toContain('private')
})
