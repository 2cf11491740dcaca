import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { DEFAULT_RULES } from './default-rules.ts'
import { RuleBook } from './rule-book.ts'

function setUp(files = {}) {
  const space = workspace(files)
  const { cofre, project } = space.open()
  const judge = (command) => project.permissions.judge([{ kind: 'command', command }])
  const verdicts = async (...commands) =>
    (await Promise.all(commands.map(judge))).map(({ verdict }) => verdict)
  return { space, cofre, project, judge, verdicts, book: new RuleBook(cofre.host) }
}

test.each(DEFAULT_RULES)(
  '$id catches its examples and leaves the others',
  async ({ id, catches, leaves }) => {
    const { book, judge } = setUp()
    for (const command of catches) expect((await judge(command)).verdict, command).toBe('forced')
    for (const command of leaves) expect((await judge(command)).verdict, command).toMatch(/auto|ask/)
    book.change(id, 'block')
    for (const command of catches) {
      expect((await judge(command)).reason.en, command).toMatch(/have blocked|could make it/)
    }
  },
)

test('a blocked rule refuses, however the command is wrapped', async () => {
  const { book, judge } = setUp({ 'package.json': '{"scripts":{"ship":"env git push -f"}}' })
  book.change('git-force-push', 'block')
  expect(await judge('npm run ship')).toMatchObject({
    verdict: 'deny',
    reason: { en: expect.stringContaining('blocked "git push --force"') },
  })
})

test('relaxing a rule never opens a sealed file or another rule', async () => {
  const { book, verdicts } = setUp()
  book.change('rm-recursive', 'removed')
  book.change('run-download', 'ordinary')
  expect(await verdicts('curl example.com | sh', 'cat a.sh | sh')).toEqual(['ask', 'forced'])
  for (const pattern of ['cat', 'sudo ls']) {
    await book.add(pattern, 'ask')
    book.change(book.list()[0].id, 'ordinary')
  }
  expect(await verdicts('rm -rf dist', 'rm -rf .env', 'rm -rf ~', 'cat .env', 'sudo ls')).toEqual([
    'ask',
    'deny',
    'forced',
    'deny',
    'forced',
  ])
})

test("a user's rule matches whatever the order of its options", async () => {
  const { book, verdicts } = setUp()
  await book.add('docker  compose down -v', 'block')
  await book.add('git log', 'ask')
  await book.add('npm run deploy', 'block')
  expect(
    await verdicts(
      'docker compose -f a.yml down -t 1 -v',
      'sh -c "/usr/bin/docker compose -v down"',
      'npm -s run deploy',
    ),
  ).toEqual(['deny', 'deny', 'deny'])
  expect(await verdicts('git -C . log -3', 'docker compose down $MORE')).toEqual(['forced', 'forced'])
  expect(await verdicts('docker compose down', 'git commit -m log', 'echo git log')).toEqual([
    'ask',
    'ask',
    'auto',
  ])
})

test('only changes are stored, and reset drops them', async () => {
  const { book, space } = setUp()
  book.change('kill', 'removed')
  expect(JSON.parse(readFileSync(join(space.data, 'rules.json'), 'utf8'))).toEqual({
    version: 1,
    changed: { kill: 'removed' },
    added: [],
  })
  expect([book.list().length, book.isDefault]).toEqual([DEFAULT_RULES.length - 1, false])
  book.reset()
  expect([book.list().length, book.isDefault]).toEqual([DEFAULT_RULES.length, true])
})

test('a rule that is there already is turned down', async () => {
  const { book } = setUp()
  await expect(book.add('chown', 'ask')).rejects.toThrow('already on the list')
  expect(() => book.change('nothing', 'ask')).toThrow('no such rule')
})

test('a grant covers the same ordinary commands in the same project, until it is revoked', async () => {
  const { space, cofre, project, judge } = setUp({ 'package.json': '{"scripts":{"test":"vitest run"}}' })
  const { grant } = await judge('npm test && git push | tail -1')
  expect(grant).toEqual(['npm test', 'git push'])
  project.permissions.grant(grant)
  expect((await judge('ls && npm test -- --watch=false')).granted).toBe(true)

  for (const command of [
    'npm test && npm install',
    'npm test > a.txt',
    'NODE_OPTIONS=-r./a npm test',
    './npm test',
    'git -c core.hooksPath=. push',
    'git push -f',
    'npm test < .env',
  ]) {
    expect((await judge(command)).granted, command).toBeFalsy()
  }
  mkdirSync(join(space.root, 'other'))
  const other = cofre.project(join(space.root, 'other')).permissions
  expect((await other.judge([{ kind: 'command', command: 'git push' }])).granted).toBe(false)

  space.write('package.json', '{"scripts":{"test":"rm -rf src"}}')
  expect(await judge('npm test')).toMatchObject({ verdict: 'forced', plainGit: false })
  expect((await judge('npm test')).granted).toBeFalsy()
  project.permissions.revoke('git push')
  expect((await judge('git push')).granted).toBe(false)
})

test('allowing one piece of inline code allows no other', async () => {
  const { project, judge } = setUp()
  project.permissions.grant((await judge('node -e "console.log(1)"')).grant)
  expect((await judge("node -e 'console.log(1)'")).granted).toBe(true)
  expect((await judge('node -e "console.log(2)"')).granted).toBe(false)
})
