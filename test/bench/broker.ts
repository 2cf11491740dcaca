// What a loan adds to a query and a request: `node test/bench/broker.ts [COUNT]`.
// The broker is in this process. The servers and each client have their own, as they do in use.
import { execFile, fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, createServer, get } from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { promisify } from 'node:util'
import { canary } from '../support/canary.ts'
import { median } from './agents/measure.ts'

const [PASSWORD, KEY] = [canary('database'), canary('key', 40)]
const MB = 1_000_000

async function medianMs(count, work) {
  const times = []
  for (let at = 0; at < count * 1.2; at++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  return median(times.slice(-count))
}

/** Answers `/N` with N megabytes. */
async function server(cert, key) {
  const chunk = Buffer.alloc(50_000, readFileSync(import.meta.filename))
  const listener = createServer(
    { cert: readFileSync(cert), key: readFileSync(key) },
    ({ url, headers }, response) => {
      if (headers.authorization !== `Bearer ${KEY}`) return response.writeHead(401).end()
      if (url === '/0') return response.end('{"ok":true}')
      Readable.from(Array((url.slice(1) * MB) / chunk.length).fill(chunk)).pipe(response)
    },
  )
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  process.send(listener.address().port)
}

/** Prints the median time of one kind of work. */
async function client(kind, count, url) {
  const { env } = process
  const agent = new Agent({ keepAlive: true })
  const open = {
    async Postgres() {
      const connection = new (await import('pg')).Client(env.POSTGRES_URL)
      await connection.connect()
      return () => connection.query('select 1')
    },
    async MySQL() {
      const connection = await (await import('mysql2/promise')).createConnection(env.MYSQL_URL)
      return () => connection.query('select 1')
    },
    async Redis() {
      const connection = new (await import('ioredis')).Redis(env.REDIS_URL)
      return () => connection.get('a')
    },
    HTTPS: async () => async () => {
      const [response] = await once(
        get(url, { agent, headers: { authorization: `Bearer ${env.PAY_KEY}` } }),
        'response',
      )
      if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`)
      await once(response.resume(), 'end')
    },
  }
  const work = await open[kind]()
  process.stdout.write(`${await medianMs(Number(count), work)}`, () => process.exit())
}

async function measure(count = 2000) {
  const { makeCertificates } = await import('../support/certificates.ts')
  const { startMysql, startPostgres, startRedis } = await import('../support/databases.ts')
  const { Cofre } = await import('../../desktop/core/cofre.ts')
  await using cleanUp = new AsyncDisposableStack()
  const root = mkdtempSync(join(tmpdir(), 'cofre-bench-'))
  cleanUp.defer(() => rmSync(root, { recursive: true }))
  const [postgres, mysql, redis] = await Promise.all(
    [startPostgres, startMysql, startRedis].map(async (start) =>
      cleanUp.adopt(await start(PASSWORD), ({ stop }) => stop()),
    ),
  )
  const { ca, cert, key } = makeCertificates(root)
  const api = cleanUp.adopt(fork(import.meta.filename, ['server', cert, key]), (child) => child.kill())
  const host = `localhost:${(await once(api, 'message'))[0]}`
  const real = {
    POSTGRES_URL: `postgres://app:${PASSWORD}@127.0.0.1:${postgres.port}/shop`,
    MYSQL_URL: `mysql://app:${PASSWORD}@127.0.0.1:${mysql.port}/shop`,
    REDIS_URL: `redis://:${PASSWORD}@127.0.0.1:${redis.port}`,
    PAY_KEY: KEY,
  }
  mkdirSync(join(root, 'project'))
  writeFileSync(
    join(root, 'project/.env'),
    Object.entries(real)
      .map((pair) => pair.join('='))
      .join('\n'),
  )
  const cofre = new Cofre({
    PATH: process.env.PATH,
    HOME: root,
    COFRE_HOME: join(root, 'data'),
    COFRE_KEY_STORE: 'file',
    NODE_EXTRA_CA_CERTS: ca,
  })
  cleanUp.defer(() => cofre.close())
  const { broker } = cofre.project(join(root, 'project'))

  const borrower = {
    command: Object.keys(real)
      .map((name) => `$${name}`)
      .join(' '),
    onUse() {},
    onProblem: ({ en }) => console.error(en),
  }
  const served = async (work) =>
    (await broker.serve(borrower, async (setup) => ({ exited: work(setup?.env) }))).exited
  const timed = async (env, kind, times, megabytes = 0) => {
    const args = [import.meta.filename, 'client', kind, `${times}`, `https://${host}/${megabytes}`]
    return Number((await promisify(execFile)(process.execPath, args, { env })).stdout)
  }
  const startMs = () => medianMs(20, () => served(async () => {}))

  const idle = await startMs()
  for (const name of Object.keys(real))
    await broker.lend({ name, host: name === 'PAY_KEY' ? host : undefined })
  console.log(
    `Added to a command's start: ${idle.toFixed(3)} ms with nothing lent, ${(await startMs()).toFixed(1)} ms with four loans`,
  )

  const rows = {}
  for (const kind of ['Postgres', 'MySQL', 'Redis', 'HTTPS']) {
    const direct = await timed({ ...real, NODE_EXTRA_CA_CERTS: ca }, kind, Number(count))
    const lent = await served((env) => timed(env, kind, Number(count)))
    const ms = (time) => Number(time.toFixed(3))
    rows[kind] = { 'direct, ms': ms(direct), 'lent, ms': ms(lent), 'added, ms': ms(lent - direct) }
  }
  console.table(rows)

  for (const megabytes of [100, 400]) {
    const before = process.memoryUsage.rss()
    let peak = before
    const sampling = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10)
    const time = await served((env) => timed(env, 'HTTPS', 1, megabytes)).finally(() =>
      clearInterval(sampling),
    )
    console.log(
      `${megabytes} MB reply: ${Math.round((1000 * megabytes) / time)} MB/s, Cofre from ${Math.round(before / MB)} to at most ${Math.round(peak / MB)} MB`,
    )
  }
}

const [role, ...args] = process.argv.slice(2)
await ({ server, client }[role]?.(...args) ?? measure(role))
