import { expect, test } from 'vitest'
import { diffFile } from './diff-file.ts'

test.each([
  ['a\r\nb\r\n', 'a\r\nc\r\n', [' a', '-b', '+c']],
  ['a\r\nb', 'a\r\nc', [' a', '-b', '+c']],
  [null, 'a\r\nb', ['+a', '+b']],
  ['a\r\n', 'a\n', ['-a\r', '+a']],
  ['x\r\na\r\n', 'x\r\na\n', [' x\r', '-a\r', '+a']],
])('carriage returns show only where they tell lines apart: %j to %j', (before, after, lines) => {
  expect(diffFile('a.txt', before, after, (text) => text).hunks[0].lines).toEqual(lines)
})

test.each([
  ['a', 'a\n', 'now ends with a newline'],
  ['a\n', 'a', 'no longer ends with a newline'],
  ['a\n', 'a\n', 'stays the same'],
  [null, '', 'is empty'],
  ['key=1\n', 'key=2\n', 'Only a secret value'],
])('says what the lines cannot show: %j to %j', (before, after, note) => {
  const { notes } = diffFile('a.txt', before, after, (text) => text.replace(/\d/, '[secret]'))
  expect(notes).toMatchObject([{ en: expect.stringContaining(note) }])
})
