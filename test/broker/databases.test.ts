import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { text } from 'node:stream/consumers'
import Redis from 'ioredis'
import mysql from 'mysql2/promise'
import pg from 'pg'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import {
  CAN,
  loginParts,
  PACKET,
  Packets,
  parseGreeting,
} from '../../desktop/core/broker/database/mysql-packets.ts'
import { mysqlScramble } from '../../desktop/core/secrets/lending/password-proofs.ts'
import { canary } from '../support/canary.ts'
import { freePort, startMysql, startPostgres, startRedis } from '../support/databases.ts'
import { openBroker } from '../support/loans.ts'

const PASSWORD = `${canary('database')}@é/`
const IN_URL = encodeURIComponent(PASSWORD)
const servers = {}

beforeAll(async () => {
  const starts = { postgres: startPostgres, redis: startRedis, mysql: startMysql }
  await Promise.all(
    Object.entries(starts).map(async ([name, start]) => (servers[name] = await start(PASSWORD))),
  )
})
afterAll(() => Promise.all(Object.values(servers).map(({ stop }) => stop())))

/** Each connects with a URL or options, and gives a way to have the server repeat a number. */
const CLIENTS = {
  async postgres(settings) {
    const client = new pg.Client(settings).on('error', () => {})
    onTestFinished(() => client.end())
    await client.connect()
    return { client, echo: async (number) => (await client.query('select $1::int as n', [number])).rows[0].n }
  },
  async mysql(settings) {
    const client = (await mysql.createConnection(settings)).on('error', () => {})
    onTestFinished(() => client.destroy())
    return { client, echo: async (number) => (await client.query('select ? as n', [number]))[0][0].n }
  },
  async redis(settings, options = {}) {
    const client = new Redis(settings, { lazyConnect: true, retryStrategy: null, ...options })
    onTestFinished(() => client.disconnect())
    await Promise.all([once(client, 'ready'), client.connect()])
    client.on('error', () => {})
    return { client, echo: async (number) => Number(await client.echo(number)) }
  },
}

const urlOf = (kind, { user = 'app', password = IN_URL, port = servers[kind].port, rest = '' } = {}) =>
  `${kind}://${user}:${password}@localhost:${port}${kind === 'redis' ? '' : '/shop'}${rest}`

async function lent(url, options) {
  const opened = openBroker({ URL: url }, options)
  await opened.lend('URL')
  return { ...opened, url: (await opened.borrow()).values.URL }
}

describe.each(Object.keys(CLIENTS))('%s', (kind) => {
  const open = CLIENTS[kind]
  const secureUrl = () =>
    kind === 'redis'
      ? urlOf(kind, { port: servers.redis.tlsPort }).replace('redis:', 'rediss:')
      : urlOf(kind, {
          user: 'strict',
          rest: kind === 'mysql' ? '?ssl-mode=VERIFY_IDENTITY' : '?sslmode=verify-full',
        })

  test('a URL without TLS works, is recorded, and stops at once when revoked', async () => {
    const { url, uses, space } = await lent(urlOf(kind, { rest: kind === 'redis' ? '' : '?sslmode=disable' }))
    expect(url).toMatch(/^\w+:\/\/app:STANDIN\w+@127\.0\.0\.1:\d+/)
    const { echo } = await open(url)
    expect(await echo(7)).toBe(7)
    expect(uses).toEqual([{ name: 'URL', host: `localhost:${servers[kind].port}`, request: undefined }])

    space.open().project.broker.revoke('URL')
    await expect(echo(8)).rejects.toThrow()
    await expect(open(url)).rejects.toThrow()
  })

  test('TLS works with a trusted certificate, and another gets no password', async () => {
    const trusting = await lent(secureUrl(), { env: { NODE_EXTRA_CA_CERTS: servers[kind].ca } })
    expect(await (await open(trusting.url)).echo(7)).toBe(7)

    const doubting = await lent(secureUrl())
    await expect(open(doubting.url)).rejects.toThrow(/certificate of localhost:\d+ is not trusted/)
    expect(doubting.uses).toEqual([])
  })

  test('separate names work with nothing to say the protocol, for a client that insists on TLS too', async () => {
    const port = servers[kind].port
    const { lend, borrow, project } = openBroker({
      DB_HOST: 'localhost',
      DB_PORT: port,
      DB_USER: 'app',
      DB_PASSWORD: PASSWORD,
      DB_NAME: 'shop',
    })
    for (const name of ['DB_USER', 'DB_NAME']) await (await project.secrets.editor()).mark(name, 'secret')
    await lend('DB_PASSWORD')
    const {
      DB_HOST: host,
      DB_PORT,
      DB_USER: user,
      DB_PASSWORD: password,
      DB_NAME: database,
    } = (await borrow()).values
    expect([user, database]).not.toContain('app')
    const settings = {
      host,
      port: Number(DB_PORT),
      password,
      ...(kind === 'redis' ? { username: user } : { user, database }),
    }
    expect(await (await open(settings)).echo(7)).toBe(7)
    if (kind === 'redis') return
    expect(await (await open({ ...settings, ssl: { rejectUnauthorized: false } })).echo(8)).toBe(8)
  })

  test('only the stand-in signs in, and only as the lent user', async () => {
    const { url, uses } = await lent(urlOf(kind))
    await expect(open(url.replace('STANDIN', 'STANDON'))).rejects.toThrow(/Authentication failed/)
    await expect(open(url.replace('app:', 'strict:'))).rejects.toThrow(/Authentication failed/)
    expect(uses).toEqual([])
  })

  test('a wrong real password and a server that is down are named, without a value', async () => {
    const wrong = await lent(urlOf(kind, { password: canary('wrong') }))
    await expect(open(wrong.url)).rejects.toThrow(/URL: localhost:\d+ turned down the real user or password/)
    const down = await lent(urlOf(kind, { port: await freePort() }))
    await expect(open(down.url)).rejects.toThrow(/URL: localhost:\d+ refused the connection/)
    expect([...wrong.problems, ...down.problems].join()).not.toMatch(
      new RegExp(`${canary('wrong')}|${canary('database')}`),
    )
  })

  test("a command that listens on the database's port is sent nothing", async () => {
    const port = await freePort()
    const { lend, sh, space, problems } = openBroker({ URL: urlOf(kind, { port }) })
    await lend('URL')
    space.write(
      'listen.cjs',
      `const net = require('node:net')
      const heard = (socket) => socket.on('data', (data) => console.log('heard', String(data))).on('end', () => process.exit())
      net.createServer(heard).listen(${port}, '127.0.0.1', () => {
        const url = process.argv[2]
        const clients = {
          postgres: () => new (require('pg').Client)(url).connect(),
          mysql: () => require('mysql2/promise').createConnection(url),
          redis: () => new (require('ioredis'))(url, { retryStrategy: null }).on('error', () => {}).ping(),
        }
        clients.${kind}().catch(() => {})
      })`,
    )
    expect(await sh('node listen.cjs "$URL"')).toBe('')
    expect(problems[0]).toContain('is a command in the sandbox')
  })
})

test('Postgres: MD5, start-up parameters, the server’s own errors, and cancelling', async () => {
  const { url } = await lent(
    urlOf('postgres', { user: 'old', rest: '?application_name=till&options=-c%20search_path%3Dx' }),
  )
  const { client } = await CLIENTS.postgres(url)
  const { rows } = await client.query(
    "select current_setting('application_name') || current_setting('search_path') as s",
  )
  expect(rows[0].s).toBe('tillx')
  await expect(CLIENTS.postgres(url.replace('/shop', '/none'))).rejects.toMatchObject({ code: '3D000' })

  const sleeping = client.query('select pg_sleep(100)').catch((error) => error.code)
  await expect
    .poll(() => servers.postgres.sql("select count(*) from pg_stat_activity where wait_event = 'PgSleep'"))
    .toBe('1')
  const cancel = Buffer.alloc(16)
  for (const [at, value] of [16, 80_877_102, client.processID, client.secretKey].entries())
    cancel.writeInt32BE(value, at * 4)
  connect(client.port, client.host).end(cancel)
  expect(await sleeping).toBe('57014')
})

test("MySQL: a client's flags do not change how the server reads the real proof", async () => {
  const { port, password } = new URL((await lent(urlOf('mysql'))).url)
  const packets = new Packets(connect(port, '127.0.0.1'))
  onTestFinished(() => void packets.release().destroy())
  const { plugin, nonce } = parseGreeting(await packets.read())
  const fixed = Buffer.alloc(32)
  fixed.writeUInt32LE(CAN.plugins)
  const proof = mysqlScramble(password, plugin, nonce)
  packets.write(...loginParts({ fixed, user: 'app', proof, plugin, rest: Buffer.alloc(0) }))
  expect((await packets.read())[0]).toBe(PACKET.ok)
})

test('the command-line clients work in the sandbox', async () => {
  const { lend, sh } = openBroker({
    DATABASE_URL: urlOf('postgres', { rest: '?sslmode=require&channel_binding=require' }),
    REDIS_URL: `redis://localhost:${servers.redis.port}`,
    REDIS_PASSWORD: PASSWORD,
    MYSQL_HOST: 'localhost',
    MYSQL_PORT: servers.mysql.port,
    MYSQL_PASSWORD: PASSWORD,
  })
  for (const name of ['DATABASE_URL', 'REDIS_PASSWORD', 'MYSQL_PASSWORD']) await lend(name)
  const output =
    await sh(`psql "$DATABASE_URL" -Atc 'select ssl from pg_stat_ssl where pid = pg_backend_pid()'
    redis-cli -3 -u "$REDIS_URL" -a "$REDIS_PASSWORD" --no-auth-warning ping
    mariadb --compress -h "$MYSQL_HOST" -P "$MYSQL_PORT" -u app -p"$MYSQL_PASSWORD" shop -Ne 'select database()'`)
  expect(output).toBe('t\nPONG\nshop\n')
})

test('an app that reads no port finds the broker at the usual one', async () => {
  const { lend, borrow } = openBroker({ DB_HOST: 'localhost', DB_PASSWORD: PASSWORD })
  await lend('DB_PASSWORD', `localhost:${servers.postgres.port}`)
  const { DB_HOST: host, DB_PASSWORD: password } = (await borrow()).values
  const { echo } = await CLIENTS.postgres({
    host,
    password,
    port: servers.postgres.port,
    user: 'app',
    database: 'shop',
  })
  expect(await echo(7)).toBe(7)
})

test('Redis does not tell its password, and keeps replies in order', async () => {
  const { url } = await lent(urlOf('redis', { user: '' }))
  const { port, password } = new URL(url)
  const socket = connect(port, '127.0.0.1')
  const telling = [
    'CONFIG GET requirepass',
    'config get maxmemory MASTERAUTH',
    'CONFIG GET *',
    'CONFIG GET r?quire*',
    'CONFIG GET [r]equirepass',
    'ACL LIST',
    'MONITOR',
    'SLOWLOG GET',
  ]
  const others = [`HELLO 9 AUTH default ${password}`, `AUTH ${password}`, 'CONFIG GET maxmemory-pol*', 'QUIT']
  socket.write(['PING', `HELLO 2 AUTH default ${password}`, ...telling, ...others, ''].join('\r\n'))
  const replies = await text(socket)
  expect(replies).not.toContain(canary('database'))
  expect(replies).toMatch(/^-NOAUTH.*\r\n\*14\r\n/)
  expect(replies.match(/Cofre refuses this command/g)).toHaveLength(telling.length)
  expect(replies).toMatch(
    /-NOPROTO.*\r\n\+OK\r\n\*2\r\n.*\r\nmaxmemory-policy\r\n.*\r\nnoeviction\r\n\+OK\r\n$/,
  )
})

test('Redis takes an empty user, which redis-cli sends for `redis://:password@`, as the default one', async () => {
  const { lend, sh } = openBroker({ URL: urlOf('redis', { user: '' }) })
  await lend('URL')
  expect(await sh('redis-cli --no-auth-warning -u "$URL" ping')).toBe('PONG\n')
})

test('Redis passes large binary values, pipelines and subscriptions', async () => {
  const { url } = await lent(urlOf('redis'))
  const [{ client }, { client: listener }] = [await CLIENTS.redis(url), await CLIENTS.redis(url)]
  const large = Buffer.alloc(3_000_001, Buffer.from([0, 13, 10, 255, 42]))
  await client.set('large', large)
  expect((await client.getBuffer('large')).equals(large)).toBe(true)
  const counts = await client.pipeline(Array.from({ length: 2000 }, () => ['incr', 'n'])).exec()
  expect(counts.at(-1)).toEqual([null, 2000])
  await listener.subscribe('news')
  const [message] = await Promise.all([once(listener, 'message'), client.publish('news', 'é')])
  expect(message).toEqual(['news', 'é'])
})

test('a server of another protocol is sent no password, and the answer points to "Run it myself"', async () => {
  let heard = ''
  const server = createServer((socket) =>
    socket.on('data', (data) => ((heard += data), socket.end('220 hello\r\n'))),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const { lend, borrow, problems } = openBroker({
    DB_HOST: '127.0.0.1',
    DB_PORT: server.address().port,
    DB_PASSWORD: PASSWORD,
  })
  await lend('DB_PASSWORD')
  const { DB_PORT, DB_PASSWORD: password } = (await borrow()).values
  await expect(CLIENTS.redis({ port: Number(DB_PORT), password })).rejects.toThrow()
  expect(problems[0]).toMatch(/does not answer as Postgres, Redis or MySQL.*Run it myself/)
  expect(heard).not.toContain(canary('database'))
})
