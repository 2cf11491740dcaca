import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { openSession } from '../support/session.ts'

const canaries = { db: canary('db') }
const read = (path) => ({ tool: 'read_file', args: { path } })
const lastUserText = (model) => model.requests.at(-1).messages.findLast(({ role }) => role === 'user').content

test('skills are listed by description, however their front matter was saved, and read only when needed', async () => {
  const files = {
    '.agents/skills/release/SKILL.md':
      '\uFEFF---\r\nname: release\r\ndescription: >\r\n  Cuts a release,\r\n  with notes\r\n---\r\nTag it twice.\r\n',
    '.claude/skills/release/SKILL.md': '---\ndescription: The copy\n---\n',
    '.claude/skills/review/SKILL.md': '---\ndescription: Use when: reviewing\n---\nBe kind.',
  }
  const { say, model } = await openSession([read('.agents/skills/release/SKILL.md')], { files })
  await say()
  const system = model.requests[0].messages[0].content
  expect(system).toContain(
    '- .agents/skills/release/SKILL.md: Cuts a release, with notes\n- .claude/skills/review/SKILL.md: Use when: reviewing',
  )
  expect(system).not.toMatch(/Tag it twice|The copy/)
  expect(model.results()[0]).toContain('Tag it twice')
})

test("the user's commands stand for their Markdown, and the chat keeps what was typed", async () => {
  const files = {
    '.claude/commands/fix-bug.md': '---\ndescription: Fixes\n---\nFix bug $1 for $2 at $5.00: $ARGUMENTS',
    '.agents/commands/te2e.md': 'Not the real one',
  }
  const { say, model, space, of } = await openSession([], { files })
  mkdirSync(join(space.home, '.agents/commands'), { recursive: true })
  writeFileSync(join(space.home, '.agents/commands/tidy.md'), 'Tidy up.\n')
  const told = []
  for (const message of ['/fix-bug 12 "Ana $& Rui"', '/tidy src', '/api/users fails', '/te2e']) {
    await say(message)
    told.push(lastUserText(model))
  }
  expect(told).toEqual([
    'Fix bug 12 for Ana $& Rui at $5.00: 12 "Ana $& Rui"',
    'Tidy up.\n\nsrc',
    '/api/users fails',
    expect.stringContaining('real browser'),
  ])
  expect(of('user')[1].text).toBe('/tidy src')
})

test("a subfolder's AGENTS.md comes once, with the first file used there", async () => {
  const files = {
    'apps/AGENTS.md': 'Apps rule',
    'apps/web/CLAUDE.md': 'Web rule',
    'apps/web/a.ts': 'a',
    'apps/web/b.ts': 'b',
    'c.ts': 'c',
  }
  const { say, model } = await openSession(
    [read('c.ts'), { calls: [read('apps/web/a.ts'), read('apps/web/b.ts')] }],
    { files },
  )
  await say()
  expect(model.results()[0]).not.toContain('rule')
  expect(
    model
      .results()
      .join()
      .match(/\w+ rule/g),
  ).toEqual(['Apps rule', 'Web rule'])
})

test('no skill, command or AGENTS.md opens a sealed file or repeats a secret', async () => {
  const files = {
    '.env': `DB_PASSWORD=${canaries.db}\n`,
    'api_token.txt': 'plain words only',
    'src/a.ts': '',
    '.claude/commands/say.md': `Say ${canaries.db}`,
  }
  const { say, model, space } = await openSession([read('src/a.ts')], { files })
  for (const path of [
    '.agents/skills/x/SKILL.md',
    '.agents/commands/x.md',
    'src/AGENTS.md',
    '../home/.claude/commands/y.md',
  ]) {
    mkdirSync(join(space.project, path, '..'), { recursive: true })
    symlinkSync(join(space.project, 'api_token.txt'), join(space.project, path))
  }
  for (const message of ['/x', '/y', '/say']) await say(message)
  expect(lastUserText(model)).toBe('Say [secret DB_PASSWORD]')
  expect(model.received()).not.toContain('plain words only')
  expect(leaked(model.received(), canaries)).toEqual([])
})
