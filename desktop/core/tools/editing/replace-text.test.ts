import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inStyleOf, replaceText } from './replace-text.ts'

test.each([
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', 'a\r\nx\r\ny\r\nc\r\n'],
  ['CRLF in the edit only', 'a\nb\n', 'a\r\nb', 'x\r\ny', 'x\ny\n'],
  ['mixed line ends', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'A\nb\nc\nD', 'A\r\nb\nc\r\nD\n'],
  ['CR', 'a\rb\r', 'a\nb', 'a\nx\nb', 'a\rx\rb\r'],
  ['no final line end', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['a byte order mark', '\uFEFFa\n', 'a', 'b', '\uFEFFb\n'],
  ['replacement patterns', 'a b', 'a', "$& $1 $$ $'", "$& $1 $$ $' b"],
  ['other characters', 'nº “1”\u00A0😀 \nb', 'b', '😁', 'nº “1”\u00A0😀 \n😁'],
])('%s', (_name, text, oldText, newText, expected) => {
  expect(replaceText(text, { oldText, newText })).toBe(expected)
})

test.each([
  ['a\nb\na\n', 'a', 'matches 2 places (from line 1, 3)'],
  ['aaa', 'aa', 'matches 2 places'],
  ['\tif (a)\n', '  if (a)', 'other white space'],
  ['ac\u0327a\u0303o', 'ação', 'another Unicode form'],
  ['it’s', "it's", 'other quotes'],
  ['a\n', '1\ta', 'line numbers'],
  ['a\n', 'b', 'Read the file again'],
])('%j does not take %j: %s', (text, oldText, cause) => {
  expect(() => replaceText(text, { oldText, newText: 'x' })).toThrow(cause)
})

test('whatever the line ends, the result is the plain replacement and the rest keeps its bytes', async () => {
  const lines = fc
    .array(fc.constantFrom('a', 'b', 'é', '\n', '\r\n'), { maxLength: 12 })
    .map((parts) => parts.join(''))
  const lf = (text) => text.replaceAll('\r\n', '\n')
  await fc.assert(
    fc.property(lines, lines, lines, lines, (before, inside, after, newText) => {
      const text = `${before}<${inside}>${after}`
      const result = replaceText(text + text, { oldText: `<${lf(inside)}>`, newText, replaceAll: true })
      expect(lf(result)).toBe(lf(before + newText + after).repeat(2))
      expect([result.startsWith(before), result.endsWith(after)]).toEqual([true, true])
    }),
    { seed: 7, numRuns: 500 },
  )
})

test("a whole new content takes the file's style, unless the style is all that it changes", () => {
  expect(inStyleOf('\uFEFFa\r\n', 'b\n')).toBe('\uFEFFb\r\n')
  expect(inStyleOf('\uFEFFa\r\n', 'a\n')).toBe('a\n')
})
