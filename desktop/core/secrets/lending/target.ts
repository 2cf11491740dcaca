import type { Address } from '../../base/address.ts'
import type { Service } from './services.ts'

/** The names and values of one dotenv file. */
export type Values = ReadonlyMap<string, string>

export type Protocol = 'postgres' | 'mysql' | 'redis'

/** As libpq has them: only the last two check the certificate. */
export type TlsMode = 'disable' | 'prefer' | 'require' | 'verify-ca' | 'verify-full'

interface Base {
  address: Address
  secret: string
  /** The variables that gave the address; none if a key's shape or the user did. */
  namedBy: string[]
}

export interface KeyTarget extends Base {
  kind: 'key'
  service?: Service
  /** The variables that a command finds while this is lent. `shown` is what it finds otherwise. */
  variables(standIn: string, shown: Values): Record<string, string>
}

export interface DatabaseTarget extends Base {
  kind: 'database'
  /** Missing where nothing in the file says which it is. */
  protocol?: Protocol
  tls: TlsMode
  /** The server's authority, as a path from the dotenv file's folder. */
  caFile?: string
  /** The file sets no port, so the app may assume `address.port`. */
  assumesPort: boolean
  account(values: Values): { user?: string; database?: string }
  variables(broker: Address, standIn: string, shown: Values): Record<string, string>
}

/** A credential, and the one place that it may be sent to. It never leaves `secrets/`. */
export type Target = KeyTarget | DatabaseTarget

export const DEFAULT_PORTS: Record<Protocol, number> = { postgres: 5432, mysql: 3306, redis: 6379 }

/** The protocol that a scheme, a driver's name or a variable's name speaks of. */
export function protocolIn(text: string): Protocol | undefined {
  if (/postgres|postgis|pgsql|cockroach|(?:^|_)pg(?:_|$)/i.test(text)) return 'postgres'
  if (/mysql|maria/i.test(text)) return 'mysql'
  return /redis|valkey/i.test(text) ? 'redis' : undefined
}

/** Reads the words that drivers have for TLS; undefined for one that is not among them. */
export function tlsModeIn(text: string): TlsMode | undefined {
  if (/^(?:disabled?|false|off|no|0)$/i.test(text)) return 'disable'
  if (/^(?:allow|prefer(?:red)?)$/i.test(text)) return 'prefer'
  if (/^verify.ca$/i.test(text)) return 'verify-ca'
  if (/^(?:verify.(?:full|identity)|strict)$|"rejectUnauthorized": *true/i.test(text)) return 'verify-full'
  return /^(?:required?|no-verify|skip-verify|accept_invalid_certs|true|on|yes|1|\{.*)$/i.test(text)
    ? 'require'
    : undefined
}
