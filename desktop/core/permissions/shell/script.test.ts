import { cachedDataVersionTag } from 'node:v8'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCases } from '../../../../test/support/workspace.ts'
import { readPlainLine } from './plain-line.ts'
import { parseWithGrammar } from './script.ts'

const NO_NAMES = new Set<string>()

test('loading the grammar leaves cached code valid', async () => {
  const before = cachedDataVersionTag()
  await parseWithGrammar('echo $(pwd)', NO_NAMES)
  expect(cachedDataVersionTag()).toBe(before)
})

test('a line that is read without the grammar has the steps that the grammar finds', async () => {
  const word = fc.constantFrom(
    'ls',
    'a.txt',
    '-rf',
    '--to=~/b',
    'A=1',
    '*.ts',
    '2',
    'export',
    'if',
    'done',
    '$x',
    '#',
    '{a,b}',
    "'a; b'",
    '"c | d"',
    `a"'"'"'`,
    "''",
    '"$(e)"',
    "'f\n'",
    '\\',
    "'",
  )
  const redirect = fc.constantFrom('> out', '>>"a b"', '2>/dev/null', '2>&1', '< in', '12> f', '&> f', '>')
  const command = fc.tuple(
    fc.array(word, { minLength: 1, maxLength: 3 }),
    fc.array(redirect, { maxLength: 2 }),
  )
  const operator = fc.constantFrom(' && ', '&&', ' || ', '; ', ';', ' | ', '|', ' & ', ';;', '\n')
  const line = fc.array(fc.tuple(operator, command), { minLength: 1, maxLength: 3 }).map((parts) =>
    parts
      .flatMap(([joint, words]) => [joint, words.flat().join(' ')])
      .slice(1)
      .join(''),
  )
  const cases = [...readCases('commands.jsonl'), ...readCases('more-commands.jsonl')]

  const generated = await fc.sample(line, { seed: 1, numRuns: 5000 })

  let compared = 0
  const differing = []
  for (const text of [...generated, ...cases.map((row) => row.command)]) {
    const steps = readPlainLine(text, NO_NAMES)
    if (!steps) continue
    compared++
    const parsed = await parseWithGrammar(text, NO_NAMES)
    if (JSON.stringify(parsed) !== JSON.stringify({ steps, understood: true })) differing.push(text)
  }
  expect(differing).toEqual([])
  expect(compared).toBeGreaterThan(500)
})

test('everyday lines need no grammar', () => {
  const lines = [
    'cd api && npm test 2>&1 | tail -20',
    'git commit -m "Add a page"',
    "grep -r 'a|b' src > out",
  ]
  expect(lines.filter((line) => !readPlainLine(line, NO_NAMES))).toEqual([])
})
