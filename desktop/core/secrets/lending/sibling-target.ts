import { parseAddress } from '../../base/address.ts'
import { isUrl } from '../values/url.ts'
import { problems } from './problems.ts'
import {
  type DatabaseTarget,
  DEFAULT_PORTS,
  type Protocol,
  protocolIn,
  tlsModeIn,
  type Values,
} from './target.ts'
import { databaseAtUrl } from './url-target.ts'

const PASSWORD = /^(.*?)(?:PASSWORD|PASSWD|PASS|PWD|SENHA)(_.+)?$/i
const DATABASE = /(?:^|_)(?:DB|DATABASE|SQL|RDS|BANCO|TYPEORM)(?:_|$)/i
const OTHER =
  /SMTP|MAIL|MONGO|AMQP|RABBIT|FTP|SSH|LDAP|MQTT|KAFKA|NATS|MSSQL|SQLSRV|SQLSERVER|ORACLE|NEO4J|CASSANDRA/i
const OTHER_PORTS = new Set([25, 465, 587, 1433, 1521, 5672, 27_017])

const ROLES = {
  host: ['HOST', 'HOSTNAME', 'SERVER'],
  port: ['PORT', 'TCP_PORT', 'PORTA'],
  user: ['USER', 'USERNAME', 'USUARIO'],
  database: ['NAME', 'DATABASE', 'DB', 'DBNAME', 'NOME'],
  driver: ['CONNECTION', 'DIALECT', 'DRIVER', 'CLIENT', 'TYPE', 'ENGINE', 'ADAPTER'],
  tls: ['SSLMODE', 'SSL_MODE', 'SSL', 'TLS'],
  caFile: ['SSLROOTCERT', 'SSL_CA'],
  url: ['URL', 'URI'],
}

/** The names that stand beside a password's: `DB_HOST` and `DB_USER` for `DB_PASSWORD`. */
export function siblingsOf(password: string, values: Values): Partial<Record<keyof typeof ROLES, string>> {
  const [, prefix, suffix = ''] = PASSWORD.exec(password) ?? []
  if (prefix === undefined) return {}
  const names = new Map([...values].flatMap(([name, value]) => (value ? [[name.toUpperCase(), name]] : [])))
  const find = (words: string[]) =>
    words.map((word) => names.get((prefix + word + suffix).toUpperCase())).find(Boolean)
  return Object.fromEntries(Object.entries(ROLES).map(([role, words]) => [role, find(words)]))
}

const protocolAt = (port: number | undefined) =>
  (Object.keys(DEFAULT_PORTS) as Protocol[]).find((protocol) => DEFAULT_PORTS[protocol] === port)

/** The database whose password is `name`; undefined if nothing says that it is a database's. */
export function databaseBeside(name: string, values: Values, typed?: string): DatabaseTarget | undefined {
  const [, prefix, suffix = ''] = PASSWORD.exec(name) ?? []
  if (prefix === undefined) return undefined
  const siblings = siblingsOf(name, values)
  const read = (role: keyof typeof ROLES, from = values) => from.get(siblings[role] ?? '')
  if (!siblings.host && isUrl(read('url') ?? '') && protocolIn(read('url')!.split('://')[0]!)) {
    return databaseAtUrl(siblings.url!, values, typed, name)
  }
  const port = siblings.port ? Number(read('port')) : undefined
  const said = protocolIn(read('driver') ?? '') ?? protocolIn(prefix + suffix)
  if (!said && (OTHER.test(`${name} ${read('driver')}`) || OTHER_PORTS.has(port ?? 0))) {
    throw problems.otherProtocol(name)
  }
  if (!said && !DATABASE.test(prefix + suffix) && !(siblings.host && siblings.port)) return undefined
  const host = typed ?? read('host')
  if (!host) throw problems.needsHost(name)
  const address = parseAddress(host === '::1' ? '[::1]' : host, port ?? DEFAULT_PORTS[said ?? 'postgres'])
  if (!address) throw problems.badAddress(name)
  const hostHasPort = /[^:]:\d+$/.test(read('host') ?? '')
  return {
    kind: 'database',
    address,
    secret: values.get(name)!,
    namedBy: typed ? [] : [siblings.host, siblings.port].filter((sibling) => sibling !== undefined),
    protocol: said ?? protocolAt(port),
    tls: tlsModeIn(read('tls') ?? '') ?? 'prefer',
    caFile: read('caFile'),
    assumesPort: !siblings.port && !hostHasPort,
    account: (from) => ({ user: read('user', from), database: read('database', from) }),
    variables: (broker, standIn) => ({
      [name]: standIn,
      [siblings.host ?? `${prefix}HOST${suffix}`]: hostHasPort
        ? `${broker.host}:${broker.port}`
        : broker.host,
      [siblings.port ?? `${prefix}PORT${suffix}`]: String(broker.port),
    }),
  }
}
