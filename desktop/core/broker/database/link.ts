import type { Socket } from 'node:net'
import type { Address } from '../../base/address.ts'
import type { LentLogin } from '../../secrets/lending/lent-login.ts'
import type { TlsMode } from '../../secrets/lending/target.ts'

/** What a protocol needs to serve one of a command's connections. */
export interface Link {
  login: LentLogin
  /** The real server's. */
  address: Address
  tls: TlsMode
  /** A connection to the real server. */
  dial(): Promise<Socket>
  /** Speaks TLS to the real server, as strictly as `tls` says. */
  startTls(server: Socket): Promise<Socket>
  /** Answers the command's own TLS. */
  acceptTls(client: Socket): Socket
  /** Tells the user and the model of a failure, and gives the words for the client. */
  failed(error: unknown): string
  signedIn(): void
  /** False, with the connections closed, once the loan is revoked. */
  holds(): boolean
  /** Passes bytes both ways from here on. */
  splice(client: Socket, server: Socket): void
}

export const requiresTls = ({ tls }: Link): boolean => tls !== 'disable' && tls !== 'prefer'
