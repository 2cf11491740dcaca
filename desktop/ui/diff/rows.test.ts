import { structuredPatch } from 'diff'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { highlight } from './grammars.ts'
import { reveal } from './invisible.ts'
import { diffRows } from './rows.ts'
import { changedWords, markRanges, splitWords } from './spans.ts'

const rowsOf = (before, after, context = 20) =>
  diffRows({ hunks: structuredPatch('a', 'a', before, after, '', '', { context }).hunks })
const file = (lines) => lines.map((line) => `${line}\n`).join('')
const numbers = Array.from({ length: 100 }, (_, index) => `line ${index + 1}`)

test('folds all but three lines around a change, and counts the lines between hunks', () => {
  const rows = rowsOf(file(numbers), file(numbers.with(9, 'x').with(79, 'y')))
  const outline = rows.map((row) => (row.rows ? `[${row.rows.length}]` : (row.count ?? row.kind[0])))
  expect(outline.join(' ')).toBe('[6] s s s r a s s s [17] 29 [17] s s s r a s s s [17]')
})

test('every row has the number of its line in each file, and no change is ever folded', async () => {
  const lines = fc.array(fc.constantFrom('a', 'a', 'a', 'b', '', '+c', '\\d'), { maxLength: 60 })
  await fc.assert(
    fc.property(lines, lines, (before, after) => {
      const rows = rowsOf(file(before), file(after), 8)
      expect(rows.flatMap((row) => row.rows ?? []).every((row) => row.kind === 'same')).toBe(true)
      for (const row of rows.flatMap((row) => row.rows ?? (row.kind === 'gap' ? [] : row))) {
        if (row.kind !== 'added') expect(before[row.oldNumber - 1]).toBe(row.text)
        if (row.kind !== 'removed') expect(after[row.newNumber - 1]).toBe(row.text)
        expect(row.side[row.at]).toBe(row.text)
      }
    }),
    { seed: 1 },
  )
})

test('a row keeps a carriage return that core left in', () => {
  expect(rowsOf('a\r\n', 'a\n').map((row) => row.text)).toEqual(['a\r', 'a'])
})

test('marks the words that changed, across syntax colours', () => {
  const after = 'const preço = total(2)'
  const { added } = changedWords('const price = total(1)', after)
  const spans = markRanges(highlight(after, 'ts')[0], added)
  expect(spans.map((span) => span.text).join('')).toBe(after)
  expect(spans.filter((span) => span.changed)).toMatchObject([
    { text: 'preço' },
    { text: '2', token: 'number' },
  ])
  expect(changedWords('import x from "y"', 'return total;').added).toEqual([])
})

test('a language with no grammar is left plain', () => {
  for (const language of ['nonesuch', 'constructor', 'extend', ''])
    expect(highlight('x', language)).toBeUndefined()
})

test('labels what cannot be seen, and leaves ordinary text alone', () => {
  const show = (text, as) =>
    reveal(text, as)
      .map((piece) => (piece.code ? `<${piece.code}>` : piece))
      .join('')
  expect(show('a\u202Eb\u200Bc\u00A0d\re\x1b\u{E0041}\u3164\uFE0F')).toBe(
    'a<U+202E>b<U+200B>c<U+00A0>d<CR>e<ESC><U+E0041><U+3164><U+FE0F>',
  )
  const ordinary = '\tJoão 日本語 ❤️ 👩‍💻\n'
  expect(show(ordinary)).toBe(ordinary)
  expect(show('a b\n.txt ', 'name')).toBe('a b<LF>.txt<U+0020>')
})

test('a command is split at white space only, whatever its colours', () => {
  const spans = [{ text: 'npm  --to' }, { text: '=', token: 'keyword' }, { text: 'a-b x' }]
  const words = splitWords(spans).map((word) => word.map(({ text }) => text))
  expect(words).toEqual([['npm'], ['  '], ['--to', '=', 'a-b'], [' '], ['x']])
})
