import type { Socket } from 'node:net'
import { createSecureContext } from 'node:tls'
import type { Protocol } from '../../secrets/lending/target.ts'
import type { ActiveLoan } from '../active-loan.ts'
import type { Authority } from '../authority.ts'
import { dialTrusted, splice, startTls, timedOut } from '../dial.ts'
import { asProblem } from '../problems.ts'
import { certificatesIn, trustedBy } from '../trust.ts'
import { detectProtocol } from './detect.ts'
import type { Link } from './link.ts'
import { serveMysql } from './mysql.ts'
import { servePostgres } from './postgres.ts'
import { serveRedis } from './redis.ts'

const SIGN_IN_MS = 30_000
const PROTOCOLS = { postgres: servePostgres, mysql: serveMysql, redis: serveRedis }

/** Takes a command's connections for a lent database. */
export function serveDatabase(
  loan: ActiveLoan,
  { env, authority, caFile }: { env: NodeJS.ProcessEnv; authority: Authority; caFile?: string },
): (client: Socket) => void {
  const { address, database } = loan.credential
  const { tls } = database!
  const login = loan.credential.login()!
  let protocol: Protocol | undefined = database!.protocol
  const trusted = () => {
    const ca = certificatesIn(caFile)
    if (ca.length) return createSecureContext({ ca })
    return tls.startsWith('verify') ? trustedBy(env) : undefined
  }

  async function serve(client: Socket): Promise<void> {
    const servers: Socket[] = []
    const timer = setTimeout(() => (servers.at(-1) ?? client).destroy(timedOut()), SIGN_IN_MS).unref()
    function keep(server: Socket): Socket {
      servers.push(loan.track(server))
      return server
    }
    const link: Link = {
      login,
      address,
      tls,
      dial: async () => keep(await dialTrusted(address)),
      startTls: async (server) => keep(await startTls(server, address, trusted(), tls === 'verify-full')),
      acceptTls: (socket) => loan.track(authority.accept(socket, socket.localAddress!)),
      failed: (error) => loan.failed(asProblem(address, error)),
      signedIn() {
        clearTimeout(timer)
        loan.used()
      },
      holds: () => loan.holds(),
      // `holds` listens before the pipe does, so it closes a revoked loan's sockets before a query is passed on.
      splice: (from, to) => splice(from.on('data', link.holds), to),
    }
    client.once('close', () => {
      clearTimeout(timer)
      servers.at(-1)?.destroySoon()
    })
    protocol ??= await detectProtocol(link).catch((error: unknown) => {
      link.failed(error)
      throw error
    })
    await PROTOCOLS[protocol](client, link)
  }

  return (client) => {
    // This ends a loan that another process has revoked, and `track` then destroys the client.
    loan.holds()
    // Each protocol reports the server's failures. What is thrown is the client's: it left, or spoke nonsense.
    if (!loan.track(client).destroyed) serve(client).catch(() => client.destroy())
  }
}
