import type { Config } from '../config.ts'
import { Accounts } from './accounts.ts'
import { AuthorizedDomains } from './authorized-domains.ts'
import { Connection } from './connection.ts'
import { Providers } from './providers.ts'
import { Tenants } from './tenants.ts'
import { Users } from './users.ts'

/** Identity Platform, or its emulator. Nothing leaves this folder but the fields that it picks. */
export class Google {
  readonly connection: Connection
  readonly tenants: Tenants
  readonly accounts: Accounts
  readonly users: Users
  readonly providers: Providers
  readonly domains: AuthorizedDomains

  constructor(config: Config) {
    this.connection = new Connection(config)
    this.tenants = new Tenants(this.connection)
    this.accounts = new Accounts(this.connection, config.PLATFORM_TENANT_ID)
    this.users = new Users(this.connection)
    this.providers = new Providers(this.connection)
    this.domains = new AuthorizedDomains(this.connection)
  }
}
