import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { echoesOf, Redaction } from './redaction.ts'

const [REAL, STAND_IN] = [`k+${canary('real', 30)}/`, canary('stand-in', 33)]
const redaction = new Redaction(echoesOf(REAL, STAND_IN))

test('a value is replaced wherever the chunks are cut, and other bytes pass unchanged', async () => {
  const parts = fc.array(
    fc.oneof(fc.uint8Array(), fc.constantFrom(REAL, encodeURIComponent(REAL), REAL.slice(0, 9))),
  )
  const joined = (list) => Buffer.concat(list.map((part) => Buffer.from(part)))
  await fc.assert(
    fc.asyncProperty(parts, fc.integer({ min: 1, max: 50 }), async (given, size) => {
      const whole = joined(given)
      const chunks = Array.from({ length: Math.ceil(whole.length / size) }, (_, at) =>
        whole.subarray(at * size, (at + 1) * size),
      )
      const expected = joined(
        given.map((part) => (typeof part === 'string' && part.length > 9 ? STAND_IN : part)),
      )
      expect(await buffer(Readable.from(chunks).pipe(redaction.stream()))).toEqual(expected)
    }),
    { seed: 1 },
  )
})

test('what is held back does not tell a right guess from a wrong one', () => {
  const passed = (text) => {
    const stream = redaction.stream()
    stream.write(text)
    return String(stream.read())
  }
  expect(passed(`say ${REAL.slice(0, 10)}`)).toBe('say ')
  expect(passed(`say ${REAL.slice(0, 9)}0`)).toBe('say ')
  expect(passed(`say ${REAL.slice(0, 9)}\n`)).toBe(`say ${REAL.slice(0, 9)}\n`)
})
