import { once } from 'node:events'
import { Agent, createServer, type IncomingMessage, request as send, type ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { TLSSocket } from 'node:tls'
import { type Address, formatAddress, isLoopback, parseAddress } from '../../base/address.ts'
import { LentKey, type RequestHead, swappedLogins } from '../../secrets/lending/lent-key.ts'
import type { Redaction } from '../../secrets/lending/redaction.ts'
import type { ActiveLoan } from '../active-loan.ts'
import type { Authority } from '../authority.ts'
import { ignoreErrors, startTls } from '../dial.ts'
import { asProblem, problems } from '../problems.ts'
import { opensWithTls } from '../reader.ts'
import { trustedBy } from '../trust.ts'
import { mayWrite } from './live-writes.ts'
import { answer, endToEnd, framingOf, refuse } from './messages.ts'
import { connectTo } from './user-proxy.ts'

/** The first four could send the request to another site. A range could cut an echo of the key in two. */
const DROPPED = /^(?:host|forwarded|x-forwarded-host|x-host|range|accept-encoding)$/

/** Answers a command in the name of one lent host: it puts keys into requests, and takes them out of replies. */
export class HostRoute {
  readonly address: Address
  readonly #keys: { loan: ActiveLoan; key: LentKey }[]
  readonly #redaction: Redaction
  readonly #authority: Authority
  readonly #agents: Record<'secure' | 'plain', Agent>
  readonly #server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) =>
    this.forward(request, response, request.url!, request.socket instanceof TLSSocket),
  )

  constructor(loans: ActiveLoan[], env: NodeJS.ProcessEnv, authority: Authority) {
    const { address } = loans[0]!.credential
    this.address = address
    this.#authority = authority
    this.#keys = loans.map((loan) => ({ loan, key: loan.credential.key()! }))
    this.#redaction = LentKey.redaction(this.#keys.map(({ key }) => key))
    const plain = () => connectTo(env, address, 'loan')
    const secure = async () => startTls(await plain(), address, trustedBy(env))
    this.#agents = { plain: this.#agentOver(plain), secure: this.#agentOver(secure) }
  }

  /** Takes a connection that a command meant for this host. */
  readonly accept = (socket: Socket): void => {
    opensWithTls(socket).then(
      (secure) => {
        this.#server.emit('connection', secure ? this.#authority.accept(socket, this.address.host) : socket)
        if (!secure) socket.resume()
      },
      () => socket.destroy(),
    )
  }

  forward(request: IncomingMessage, response: ServerResponse, path: string, secure: boolean): void {
    const given: RequestHead = {
      path,
      headers: endToEnd(request).map(([name, value]) => [name.toLowerCase(), value]),
    }
    let head = given
    const loans = this.#keys.flatMap(({ loan, key }) => {
      const swapped = loan.holds() && key.swapInto(head)
      head = swapped || head
      return swapped ? [loan] : []
    })
    const fail = (status: number, error: unknown) =>
      refuse(response, status, (loans[0] ?? this.#keys[0]!.loan).failed(asProblem(this.address, error)))
    const objection = this.#objectionTo(request, path, secure)
    if (objection) return fail(403, objection)
    const what = `${request.method} ${path.split('?')[0]}`
    void mayWrite(loans, what, response).then(async (allowed) => {
      if (!allowed || !loans.every((loan) => loan.holds())) return fail(403, problems.liveWrite(what))
      const redaction = this.#redaction.including(swappedLogins(given, head))
      await this.#exchange(request, response, { head, secure, loans, what })
        .then((reply) => answer(reply, response, redaction))
        .catch((error: unknown) => {
          if (!response.destroyed) fail(502, error)
        })
    })
  }

  #objectionTo({ headers, method }: IncomingMessage, path: string, secure: boolean) {
    const named = parseAddress(headers.host ?? '', secure ? 443 : 80)
    if (named?.host !== this.address.host || named.port !== this.address.port || !path.startsWith('/')) {
      return problems.otherHost(this.address)
    }
    if (!secure && !isLoopback(this.address.host)) return problems.unreadable('Plain HTTP')
    if (/websocket/i.test(headers.upgrade ?? '')) return problems.unreadable('A WebSocket')
    return method === 'TRACE' ? problems.unreadable('TRACE') : undefined
  }

  async #exchange(
    request: IncomingMessage,
    response: ServerResponse,
    { head, secure, loans, what }: { head: RequestHead; secure: boolean; loans: ActiveLoan[]; what: string },
  ): Promise<IncomingMessage> {
    const headers = [
      ['host', formatAddress(this.address, secure ? 443 : 80), 'accept-encoding', 'identity'],
      ...head.headers.filter(([name]) => !DROPPED.test(name)),
      framingOf(request),
    ].flat()
    const agent = this.#agents[secure ? 'secure' : 'plain']
    const upstream = ignoreErrors(send({ agent, method: request.method, path: head.path, headers }))
    response.once('close', () => response.writableFinished || upstream.destroy())
    upstream.once('socket', () => {
      // A loan can be revoked while its connection is being made.
      if (loans.every((loan) => loan.holds())) for (const loan of loans) loan.used(what)
      else upstream.destroy()
    })
    request.pipe(upstream)
    const [reply] = (await once(upstream, 'response')) as [IncomingMessage]
    if (reply.statusCode === 401) loans[0]?.failed(problems.wrongKey(this.address))
    return reply
  }

  /** Its connections are kept alive, and end with any of this host's loans. */
  #agentOver(connect: () => Promise<Socket>): Agent {
    const agent = new Agent({ keepAlive: true, timeout: 30_000 })
    agent.createConnection = (_options, done) => {
      connect().then(
        (socket) => {
          for (const { loan } of this.#keys) if (loan.holds()) loan.track(socket)
          done!(null, socket)
        },
        (error: Error) => (done as (error: Error) => void)(error),
      )
      return undefined
    }
    return agent
  }
}
