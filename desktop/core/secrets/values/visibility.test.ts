import { parseEnv } from 'node:util'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { readCases } from '../../../../test/support/workspace.ts'
import { spellingsOf } from '../dotenv/spelling.ts'
import { Scrubber } from '../scrubber.ts'
import { secretsInFile } from '../sources/files.ts'
import { standInFor } from '../stand-ins/stand-in.ts'
import { isPublic } from './visibility.ts'

const unmarked = () => undefined

/** What a command loads for one line of a dotenv file, and the scrubber that has read that file. */
function loaded(name, value, path = '.env') {
  const text = `${name}=${spellingsOf(value)[0]}\n`
  const scrubber = new Scrubber()
  for (const secret of secretsInFile({ path, kind: 'dotenv' }, text, unmarked)) scrubber.learn(secret)
  const standIn = standInFor('dotenv', text, { path, marks: unmarked, scrubber })
  return { seen: parseEnv(standIn ?? text)[name], scrubber }
}

describe('a value in a dotenv file', () => {
  const rows = [...readCases('env-classes.jsonl'), ...readCases('more-env-classes.jsonl')]

  test.for(rows.filter((row) => row.class === 'public'))(
    '$name reaches commands as it is',
    ({ name, value }) => {
      const { seen, scrubber } = loaded(name, value)
      expect([seen, scrubber.scrub(value)]).toEqual([value, value])
    },
  )

  test.for(rows.filter((row) => row.class === 'secret'))(
    '$name gets a stand-in',
    ({ name, value, shape }) => {
      const { seen, scrubber } = loaded(name, value)
      expect(seen).not.toBe(value)
      expect(seen).toMatch(new RegExp(shape ?? '.'))
      expect(seen).toHaveLength(value.length)
      expect(scrubber.scrub(seen)).toBe(seen)
    },
  )

  const ALPHABETS = [
    'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',
    'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/',
    'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_',
    'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!@%^&*:;=.,',
    'abcdefghijklmnopqrstuvwxyz0123456789',
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567',
    '0123456789abcdef',
  ]
  const generated = fc
    .tuple(fc.nat(), fc.integer({ min: 20, max: 64 }), fc.constantFrom(...ALPHABETS))
    .map((args) => canary(...args))

  test('is secret if it is generated, whatever its name says, and no part of it is in its stand-in', () => {
    const property = fc.property(
      generated,
      fc.constantFrom('THING', 'DB_NAME', 'VITE_THING'),
      (value, name) => {
        expect(isPublic(name, value, undefined)).toBe(false)
        const { seen } = loaded(name, value)
        for (let at = 0; at + 8 <= value.length; at++) expect(seen).not.toContain(value.slice(at, at + 8))
      },
    )
    fc.assert(property, { seed: 7, numRuns: 500 })
  })

  test('has a stand-in of its own in each file and under each name', () => {
    for (const value of [canary(1), `postgres://shop:${canary(2)}@db/shop`]) {
      const places = [loaded('A', value), loaded('B', value), loaded('A', value, 'api/.env')]
      expect(new Set(places.map(({ seen }) => seen)).size).toBe(3)
    }
  })

  test('follows the mark before all else', () => {
    expect([isPublic('PORT', '3000', 'secret'), isPublic('API_KEY', canary(1), 'public')]).toEqual([
      false,
      true,
    ])
  })
})
