import { expect, test } from 'vitest'
import { isMeant, mention, parseCommand, triggerAt } from './completion.ts'

const at = (text) => triggerAt(text.replace('|', ''), text.indexOf('|'))

test('finds what is being typed at the caret', () => {
  expect(at('/ex|')).toEqual({ kind: 'command', query: 'ex', start: 0, end: 3 })
  expect(at('see @src/a|pp.ts now')).toEqual({ kind: 'file', query: 'src/a', start: 4, end: 15 })
  expect(at('@"my no|')).toMatchObject({ kind: 'file', query: 'my no', start: 0 })
  expect(at('@a.js,@b|')).toMatchObject({ kind: 'file', query: 'b', start: 6 })
  for (const text of ['ana@example|', 'a /ex|', '/api/users|', '@a.ts |', '@"a b"|'])
    expect(at(text)).toBeUndefined()
})

test('only a known name at the start is a command', () => {
  expect(parseCommand(' /export json ')).toEqual({ name: 'export', argument: 'json' })
  for (const text of ['/auth/login fails', '/constructor', 'use /undo'])
    expect(parseCommand(text)).toBeUndefined()
})

test('quotes a path with spaces', () => {
  expect(['a.ts', 'my notes.md'].map(mention)).toEqual(['@a.ts', '@"my notes.md"'])
})

test.each([
  ['', 'a.ts', true],
  ['src/ap', 'src/app.ts', true],
  ['cart', 'src/useCart.ts', true],
  ['prlist', 'docs/price list.md', true],
  ['lib/app.ts', 'src/lib/app.ts', true],
  ['types/node', 'src/types/node.ts', false],
  ['types/node', 'types/node.d.ts', false],
  ['prisma/client', 'src/prisma/client.ts', false],
  ['media', 'src/home/dialog.css', false],
])('Enter after @%s takes %s: %s', (query, path, meant) => {
  expect(isMeant(query, path)).toBe(meant)
})
