import { expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { destinationOf, targetOf, typedHost } from './destination.ts'
import { SERVICES } from './services.ts'

const BODY = canary('body', 40)
const BROKER = { host: '127.0.0.1', port: 1 }
const valuesOf = (values) => new Map(Object.entries(values))

test.each(SERVICES.flatMap(({ host, named, examples }) => examples.map((start) => [start, host, named])))(
  'a key that starts with %s belongs to %s',
  (start, host, named) => {
    const name = named?.source.split('|')[0] ?? 'ANY_KEY'
    const live = start.includes('live')
    expect(destinationOf(name, valuesOf({ [name]: start + BODY }))).toEqual({ host, live, remote: false })
  },
)

test.each([
  [{ CLERK_SECRET_KEY: `sk_test_${BODY}` }, /knows no host for CLERK_SECRET_KEY.*--host/],
  [{ OPENAI_API_KEY: `sk-${canary('hex', 32, '0123456789abcdef')}` }, /knows no host/],
  [{ PAY_API_KEY: BODY, PAY_API_URL: 'https://pay.test' }, /knows no host/],
  [{ DB_PASSWORD: BODY }, /knows no host/],
  [{ HOOK: `whsec_${BODY}` }, /it signs, and is never sent/],
  [{ URL: `mongodb://app:${BODY}@db.test/shop` }, /Run it myself/],
  [{ URL: `https://hooks.test/services/${BODY}` }, /Run it myself/],
  [{ SMTP_PASS: BODY, SMTP_HOST: 'mail.test', SMTP_PORT: '2525' }, /Run it myself/],
  [{ DB_PASSWORD: BODY, DB_HOST: 'db.test', DB_CONNECTION: 'sqlsrv' }, /Run it myself/],
  [{ URL: `postgres://app:${BODY}@a.test,b.test/shop` }, /not one host and port/],
  [{ URL: `postgres://app:${BODY}@localhost/shop?host=/cloudsql/x` }, /not one host and port/],
  [{ DB_USER: BODY, DB_PASSWORD: BODY, DB_HOST: 'db.test' }, /comes with DB_PASSWORD/],
])('%j cannot be lent, and the reason holds no value', (values, reason) => {
  const lend = () => targetOf(Object.keys(values)[0], valuesOf(values))
  expect(lend).toThrow(reason)
  expect(lend).not.toThrow(BODY)
})

test.each([
  [
    'postgresql+psycopg://app:p%40ss@DB.test/shop?schema=a&sslmode=require',
    'db.test',
    5432,
    'require',
    'postgresql+psycopg://app:S@127.0.0.1:1/shop?schema=a',
  ],
  ['postgres://app:p@ss@[::1]:6543/shop', '::1', 6543, 'prefer', 'postgres://app:S@127.0.0.1:1/shop'],
  [
    'jdbc:postgresql://db.test/shop?user=app&password=p%40ss',
    'db.test',
    5432,
    'prefer',
    'jdbc:postgresql://127.0.0.1:1/shop?user=app&password=S',
  ],
  [
    'mysql://app:p%40ss@db.test/shop?ssl={"rejectUnauthorized":true}',
    'db.test',
    3306,
    'verify-full',
    'mysql://app:S@127.0.0.1:1/shop',
  ],
  ['rediss://:p%40ss@cache.test:6380/2', 'cache.test', 6380, 'verify-full', 'redis://:S@127.0.0.1:1/2'],
])('%s is understood', (URL, host, port, tls, standIn) => {
  const values = valuesOf({ URL })
  const target = targetOf('URL', values)
  expect(target).toMatchObject({ address: { host, port }, tls, secret: 'p@ss' })
  expect(target.variables(BROKER, 'S', values)).toEqual({ URL: standIn })
})

test.each([
  [{ PGPASSWORD: BODY, PGHOST: 'db.test' }, 'postgres', 5432, ['PGPASSWORD', 'PGHOST', 'PGPORT']],
  [
    { DB_PASS: BODY, DB_HOST: 'db.test', DB_CONNECTION: 'mariadb' },
    'mysql',
    3306,
    ['DB_PASS', 'DB_HOST', 'DB_PORT'],
  ],
  [
    { db_senha_test: BODY, db_host_test: 'db.test', db_port_test: '6379' },
    'redis',
    6379,
    ['db_senha_test', 'db_host_test', 'db_port_test'],
  ],
  [{ DB_PASSWORD: BODY, DB_HOST: 'db.test' }, undefined, 5432, ['DB_PASSWORD', 'DB_HOST', 'DB_PORT']],
])('%j is a remote database', (given, protocol, port, names) => {
  const values = valuesOf(given)
  const target = targetOf(names[0], values)
  expect(target).toMatchObject({ protocol, address: { host: 'db.test', port } })
  expect(Object.keys(target.variables(BROKER, 'S', values))).toEqual(names)
  expect(destinationOf(names[0], values).remote).toBe(true)
})

test('a host is taken as users type it', () => {
  const typed = [' api.pay.test ', 'https://api.pay.test/v1/', 'localhost:8443', 'http://localhost']
  expect(typed.map(typedHost)).toEqual(['api.pay.test', 'api.pay.test', 'localhost:8443', 'localhost:80'])
  for (const bad of [
    '',
    'a b',
    '*.pay.test',
    'pay.test:0',
    'pay.test:70000',
    'ana@pay.test',
    'ftp://pay.test',
  ]) {
    expect(() => typedHost(bad)).toThrow('not a host')
  }
  expect(() => typedHost('http://pay.test')).toThrow('plain HTTP')
})
