import { expect, test } from 'vitest'
import { openSession } from '../../../test/support/session.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { findAttachments } from './attachments.ts'

const FILES = { 'src/a.js': '', 'a.js': '', 'b.js': '', 'x,y.csv': '', 'app/[id]/(shop)/@modal/page.js': '' }

test.each([
  ['see @src/a.js:1', ['src/a.js']],
  ['@src/a.js:10-20, @a.js:3:14. And @b.js#L2-L4', ['src/a.js', 'a.js', 'b.js']],
  ['@a.js,@b.js;@src', ['a.js', 'b.js', 'src']],
  ["`@a.js` [@b.js] and @src/a.js's test", ['a.js', 'b.js', 'src/a.js']],
  ['@x,y.csv @app/[id]/(shop)/@modal/page.js', ['x,y.csv', 'app/[id]/(shop)/@modal/page.js']],
  ['install @types/node, mail ana@a.js, import @/lib/a.js', []],
])('%s attaches %j', (text, paths) => {
  const { found, missing } = findAttachments(workspace(FILES).project, text)
  expect([found.map(({ path }) => path), missing]).toEqual([paths, []])
})

test('the user is told of a file that was named and not attached', async () => {
  const { say, of } = await openSession([])
  await say('Compare @src/nothing.js:3 and @"no such.md" with @types/node')
  expect(of('notice').map(({ message }) => message.en)).toEqual([
    expect.stringContaining('src/nothing.js, no such.md.'),
  ])
})
