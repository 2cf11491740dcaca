import { randomInt } from 'node:crypto'
import { rmSync } from 'node:fs'
import type { Server, Socket } from 'node:net'
import { dirname, join, resolve } from 'node:path'
import type { Loan } from '../../../shared-schema/loans.ts'
import type { Address } from '../base/address.ts'
import type { Place } from '../base/host.ts'
import { ownedName, removeAbandoned } from '../base/owner.ts'
import type { Credential } from '../secrets/lending/credential.ts'
import type { Lender } from '../secrets/lending/lender.ts'
import { ActiveLoan, type Borrower } from './active-loan.ts'
import { Authority } from './authority.ts'
import { proxyVariables, trustVariables } from './command-setup.ts'
import { serveDatabase } from './database/serve.ts'
import { listen } from './dial.ts'
import { HostRoute } from './http/host-route.ts'
import { createProxy } from './http/proxy.ts'
import { isSameLoan } from './loan-store.ts'

let authority: Promise<Authority> | undefined

/** What to add to a command's request to the sandbox. */
export interface LentSetup {
  env: Record<string, string>
  readable: string[]
  standIns: Record<string, string>
}

/** The broker's ports and files for one command. They last as long as it does. */
export class Lease {
  readonly #place: Place
  readonly #env: NodeJS.ProcessEnv
  readonly #command: string
  readonly #loans: ActiveLoan[]
  readonly #folder: string
  readonly #servers: Server[] = []
  readonly #sockets = new Set<Socket>()

  /** `held` gives the borrower's loans as they are stored at any moment. */
  constructor(
    place: Place,
    env: NodeJS.ProcessEnv,
    borrower: Borrower,
    lent: { loan: Loan; credential: Credential }[],
    held: () => Loan[],
  ) {
    this.#place = place
    this.#env = env
    this.#command = borrower.command
    // Two sessions may have lent the same.
    const distinct = lent.filter(
      ({ loan }, at) => lent.findIndex((other) => isSameLoan(loan, other.loan)) === at,
    )
    this.#loans = distinct.map(
      ({ loan, credential }) =>
        new ActiveLoan(credential, borrower, () => held().some((other) => isSameLoan(loan, other))),
    )
    this.#folder = join(place.dataDir, 'broker', ownedName())
  }

  async open(lender: Lender): Promise<LentSetup> {
    const signer = await (authority ??= Authority.create())
    const env = trustVariables(this.#folder, this.#env, signer.certificate)
    Object.assign(env, await this.#openProxy(signer))
    const files = new Map<string, Record<string, string>>()
    for (const loan of this.#loans) {
      const { credential } = loan
      const broker = credential.database && (await this.#openDatabase(loan, signer))
      files.set(credential.file, { ...files.get(credential.file), ...credential.variables(broker) })
    }
    // An environment variable overrides every dotenv file, `.env.test` too, so only those that the command
    // names, as in `psql "$DATABASE_URL"`, are set. Where two files have a name, the first one's counts.
    const named = new Set(this.#command.match(/(?<=\$\{?)\w+/g))
    for (const variables of [...files.values()].toReversed()) {
      for (const [name, value] of Object.entries(variables)) if (named.has(name)) env[name] = value
    }
    const standIns = [...files].map(([file, variables]) => [file, lender.standInWith(file, variables)])
    return { env, readable: [this.#folder], standIns: Object.fromEntries(standIns) }
  }

  /** Ends the loans that have been revoked. */
  review(): void {
    for (const loan of this.#loans) loan.holds()
  }

  close(): void {
    for (const server of this.#servers) server.close()
    for (const loan of this.#loans) loan.end()
    for (const socket of this.#sockets) socket.destroy()
    rmSync(this.#folder, { recursive: true, force: true })
    removeAbandoned(dirname(this.#folder))
  }

  async #openProxy(signer: Authority): Promise<Record<string, string>> {
    const keys = this.#loans.filter(({ credential }) => !credential.database)
    if (!keys.length) return {}
    const byHost = Map.groupBy(keys, ({ credential }) => credential.destination.host)
    const routes = [...byHost.values()].map((loans) => new HostRoute(loans, this.#env, signer))
    const ports = await Promise.all(
      routes.map(async (route) => ({
        address: route.address,
        port: (await this.#listen(route.accept)).port,
      })),
    )
    const { accept, login } = createProxy(routes, this.#env)
    return proxyVariables(
      this.#folder,
      this.#env,
      { ...(await this.#listen(accept)), login },
      ports,
      signer.certificate,
    )
  }

  async #openDatabase(loan: ActiveLoan, signer: Authority): Promise<Address> {
    const { address, database, file } = loan.credential
    const caFile = database?.caFile && resolve(this.#place.root, dirname(file), database.caFile)
    const accept = serveDatabase(loan, { env: this.#env, authority: signer, caFile })
    if (!database?.assumesPort) return this.#listen(accept)
    // An app that reads no port assumes the usual one, which is free at another loopback address unless a server takes them all.
    const host = `127.${randomInt(1, 255)}.${randomInt(255)}.${randomInt(1, 255)}`
    return this.#listen(accept, { host, port: address.port }).catch(() => this.#listen(accept))
  }

  async #listen(accept: (socket: Socket) => void, at?: Address): Promise<Address> {
    const { server, address } = await listen((socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)))
      accept(socket)
    }, at)
    this.#servers.push(server)
    return address
  }
}
