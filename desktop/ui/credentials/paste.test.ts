import { expect, test } from 'vitest'
import { canGenerate } from './generate.ts'
import { readFieldPaste, readLines } from './paste.ts'

const IDS = ['KEY', 'STRIPE_PUBLISHABLE_KEY']
const valuesOf = (map) => Object.fromEntries([...map].map(([name, { value }]) => [name, value]))

test.each([
  ['export KEY = "a b" # why\r\nOTHER=1', { KEY: 'a b' }, ['OTHER']],
  ['# note\nKEY=a#b # why', { KEY: 'a#b' }, []],
  ['KEY=#b', { KEY: '#b' }, []],
  ['KEY="one\\ntwo"', { KEY: 'one\ntwo' }, []],
  ['KEY=-----BEGIN X-----\nAB=\n-----END X-----', { KEY: '-----BEGIN X-----\nAB=\n-----END X-----' }, []],
  ['NEXT_PUBLIC_STRIPE_PUBLISHABLE_KEY=pk', { STRIPE_PUBLISHABLE_KEY: 'pk' }, []],
  ['key=a\nport=1', { KEY: 'a' }, ['port']],
  ['\uFEFF\u00A0KEY\u00A0=\u00A0“a b”', { KEY: 'a b' }, []],
  ['$env:KEY = "a";', { KEY: 'a' }, []],
  ['KEY: a', { KEY: 'a' }, []],
])('lines that name a field fill it: %j', (pasted, values, unused) => {
  const reading = readFieldPaste(pasted, IDS)
  expect([valuesOf(reading.values), reading.unused]).toEqual([values, unused])
})

test.each([
  ['POSTGRES_URL="postgres://u:p@db/shop?a=1"', 'postgres://u:p@db/shop?a=1', 'POSTGRES_URL'],
  ['url=postgres://u:p@db/shop', 'postgres://u:p@db/shop', 'url'],
  ['export OTHER_KEY=abc==', 'abc==', 'OTHER_KEY'],
  ['"sk_test_abc"', 'sk_test_abc', undefined],
  ["'sk_test_abc';", 'sk_test_abc', undefined],
  ['“sk_test_abc”', 'sk_test_abc', undefined],
  ['"-----BEGIN X-----\\nAB\\n-----END X-----\\n",', '-----BEGIN X-----\nAB\n-----END X-----\n', undefined],
])('a value is taken out of its name and quotes: %j', (pasted, value, name) => {
  const reading = readFieldPaste(pasted, IDS)
  expect([reading.kind, reading.value.value, reading.name]).toEqual(['unwrapped', value, name])
})

test('several lines for other names are a choice', () => {
  const { kind, values } = readFieldPaste('# Pooled\nPOSTGRES_URL=postgres://a\nPGHOST=b\n', IDS)
  expect([kind, valuesOf(values)]).toEqual(['choice', { POSTGRES_URL: 'postgres://a', PGHOST: 'b' }])
})

test.each([
  'KEY==',
  'YWJj_AB=',
  'SERVER=db;USER=me',
  'Endpoint=sb://bus.example/;SharedAccessKey=abc=',
  'host=db password=x',
  'postgres://u:p@db/shop?sslmode=require',
  'Tr0ub=4dor',
  '"half',
  '{\n  "type": "x",\n  "id": "y"\n}',
])('a value stays as it is: %j', (pasted) => expect(readFieldPaste(pasted, IDS)).toBeUndefined())

test('a whole file keeps lower-case and empty names and their quotes, and says which lines it could not read', () => {
  const { assignments, strayLines } = readLines('Settings\ndb.host=a\n\nB= # later\nC="${B}\nx"\nD="open\n')
  expect([...assignments]).toEqual([
    ['db.host', { value: 'a', quote: '' }],
    ['B', { value: '', quote: '' }],
    ['C', { value: '${B}\nx', quote: '"' }],
  ])
  expect(strayLines).toEqual([1, 7])
})

test("only the app's own secrets are offered a random value", () => {
  const own = ['SESSION_SECRET', 'JWT_REFRESH_SECRET', 'NEXTAUTH_SECRET', 'SECRET_KEY_BASE', 'APP_KEY']
  const others = ['STRIPE_SECRET_KEY', 'GITHUB_CLIENT_SECRET', 'SECRET_ACCESS_KEY', 'API_KEY', 'AUTH_TOKEN']
  expect([...own, ...others].filter(canGenerate)).toEqual(own)
})
