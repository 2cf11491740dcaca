import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { makeCertificates } from './certificates.ts'

const NOBODY = 65_534
const PATH = [process.env.PATH, '/usr/sbin', ...globSync('/usr/lib/postgresql/*/bin')].join(':')

const flagsOf = (settings) => Object.entries(settings).map(([name, value]) => `--${name}=${value}`)

export async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** A temporary folder with certificates, and ways to run a server in it. Postgres refuses to run as root. */
function serverFolder({ avoidRoot = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'cofre-db-'))
  const certificates = makeCertificates(folder)
  const user = avoidRoot && process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {}
  if (user.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, folder])
  const options = { cwd: folder, env: { PATH, LC_ALL: 'C' }, ...user }
  return {
    folder,
    ...certificates,
    run: (program, ...args) => promisify(execFile)(program, args, options),
    /** Resolves to the way to stop it, once it has printed that it is `ready`. */
    async serve(ready, signal, program, ...args) {
      const child = spawn(program, args, options)
      const exited = once(child, 'exit')
      let log = ''
      await new Promise((resolve, reject) => {
        for (const output of [child.stdout, child.stderr])
          output.on('data', (text) => ready.test((log += text)) && resolve())
        exited.then(() => reject(new Error(`${program} ended:\n${log}`)), reject)
      })
      return async () => {
        child.kill(signal)
        await exited
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
      }
    },
  }
}

/** Postgres with the database `shop`. The user `app` signs in by SCRAM, `old` by MD5, and `strict` only with TLS. */
export async function startPostgres(password) {
  const { folder, ca, cert, key, run, serve } = serverFolder({ avoidRoot: true })
  const [data, port] = [join(folder, 'data'), await freePort()]
  await run('initdb', '-D', data, '-U', 'admin', '--no-sync', '-E', 'UTF8')
  const rules = [
    'local all admin trust',
    'hostnossl all strict all reject',
    'host all old all md5',
    'host all all all scram-sha-256',
  ]
  writeFileSync(join(data, 'pg_hba.conf'), rules.join('\n'))
  const settings = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: folder,
    fsync: 'off',
    ssl: 'on',
    ssl_cert_file: cert,
    ssl_key_file: key,
  }
  const stop = await serve(/ready to accept/, 'SIGQUIT', 'postgres', '-D', data, ...flagsOf(settings))
  const admin = async (database, ...statements) =>
    (
      await run(
        'psql',
        '-At',
        '-h',
        folder,
        '-p',
        `${port}`,
        '-U',
        'admin',
        database,
        ...statements.flatMap((sql) => ['-c', sql]),
      )
    ).stdout.trim()
  const role = (name) => `create role ${name} login password $p$${password}$p$`
  await admin(
    'postgres',
    role('app'),
    role('strict'),
    'set password_encryption = md5',
    role('old'),
    'create database shop owner app',
  )
  return { port, ca, stop, sql: (statement) => admin('shop', statement) }
}

/** Redis with `password` for the default user and for `app`, on one port without TLS and one with. */
export async function startRedis(password) {
  const { folder, ca, cert, key, serve } = serverFolder()
  const [port, tlsPort] = [await freePort(), await freePort()]
  const settings = `port ${port}
    bind 127.0.0.1
    save ""
    requirepass ${password}
    masterauth ${password}
    user app on >${password} ~* &* +@all
    tls-port ${tlsPort}
    tls-cert-file ${cert}
    tls-key-file ${key}
    tls-auth-clients no`
  writeFileSync(join(folder, 'redis.conf'), settings)
  const stop = await serve(/Ready to accept/, 'SIGKILL', 'redis-server', 'redis.conf')
  return { port, tlsPort, ca, stop }
}

/** MariaDB with the database `shop`, for the user `app`, and for `strict` only with TLS. */
export async function startMysql(password) {
  const { folder, ca, cert, key, run, serve } = serverFolder({ avoidRoot: true })
  const port = await freePort()
  const common = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    '--innodb-log-file-size=4M',
    '--innodb-flush-method=nosync',
  ]
  await run('mariadb-install-db', ...common, '--skip-test-db')
  const user = (name) => `grant all on shop.* to ${name}@'%' identified by '${password}'`
  writeFileSync(
    join(folder, 'init.sql'),
    `create database shop;\n${user('app')};\n${user('strict')} require ssl;\n`,
  )
  const settings = {
    port,
    'bind-address': '127.0.0.1',
    socket: `${folder}/socket`,
    'init-file': `${folder}/init.sql`,
  }
  const flags = flagsOf({ ...settings, 'ssl-cert': cert, 'ssl-key': key })
  const stop = await serve(/ready for connections/, 'SIGKILL', 'mariadbd', ...common, ...flags)
  return { port, ca, stop }
}
