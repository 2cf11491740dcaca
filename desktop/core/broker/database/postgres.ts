import type { Socket } from 'node:net'
import type { Scram } from '../../secrets/lending/password-proofs.ts'
import { problems } from '../problems.ts'
import { Reader } from '../reader.ts'
import { type Link, requiresTls } from './link.ts'
import { CODES, fatal, int32, message, readBody, readMessage, SSL_REQUEST } from './postgres-messages.ts'

const AUTH = { ok: 0, clear: 3, md5: 5, sasl: 10, saslContinue: 11, saslFinal: 12 }
const INVALID_PASSWORD = '28P01'
const CANNOT_CONNECT = '08001'

/** Checks a command's stand-in, signs in with the real password, and then passes bytes. */
export async function servePostgres(socket: Socket, link: Link): Promise<void> {
  const { reader, startup } = await readStartup(socket, link)
  const client = reader.release()
  // The server gave the client this key itself, and checks it.
  if (startup.readUInt32BE() === CODES.cancel) {
    const server = await connect(link)
    server.write(message('', startup))
    return void server.resume().once('close', () => client.destroy())
  }
  const parameters = new Map(
    [...String(startup.subarray(4)).matchAll(/([^\0]+)\0([^\0]*)\0/g)].map(([, name, value]) => [
      name!,
      value!,
    ]),
  )
  client.write(message('R', int32(AUTH.clear)))
  const { body: password } = await readMessage(reader)
  const user = link.login.user(parameters.get('user') ?? '')
  if (user === undefined || !link.login.accepts(String(password.subarray(0, -1)))) {
    return void client.end(fatal(INVALID_PASSWORD, link.failed(problems.wrongStandIn())))
  }
  parameters.set('user', user)
  if (parameters.has('database')) parameters.set('database', link.login.database(parameters.get('database')!))
  try {
    const server = await connect(link)
    server.write(message('', startup.subarray(0, 4), `${[...parameters].flat().join('\0')}\0\0`))
    if (await signIn(server, client, user, link)) link.splice(reader.release(), server)
  } catch (error) {
    client.end(fatal(CANNOT_CONNECT, link.failed(error)))
  }
}

async function readStartup(socket: Socket, link: Link): Promise<{ reader: Reader; startup: Buffer }> {
  const reader = new Reader(socket)
  const startup = await readBody(reader)
  const code = startup.readUInt32BE()
  if (code !== CODES.ssl && code !== CODES.gss) return { reader, startup }
  reader.release().write(code === CODES.ssl ? 'S' : 'N')
  return readStartup(code === CODES.ssl ? link.acceptTls(socket) : socket, link)
}

async function connect(link: Link): Promise<Socket> {
  const server = await link.dial()
  if (link.tls === 'disable') return server
  server.write(SSL_REQUEST)
  // More than the one byte would be text that somebody slipped in ahead of TLS.
  const answer = String(await new Reader(server).some(2))
  if (answer === 'S') return link.startTls(server)
  if (answer !== 'N') throw problems.otherProtocol(link.address)
  if (requiresTls(link)) throw problems.noTls(link.address)
  return server
}

/** False if the server turned the client away, and the client has been told why. */
async function signIn(server: Socket, client: Socket, user: string, link: Link): Promise<boolean> {
  const reader = new Reader(server)
  const answer = (...parts: (string | Buffer)[]) => server.write(message('p', ...parts))
  let scram: Scram | undefined
  let expected: string | undefined
  for (;;) {
    const { type, body } = await readMessage(reader)
    if (type === 'E') {
      const isWrong = body.includes(`C${INVALID_PASSWORD}\0`)
      client.end(
        isWrong
          ? fatal(INVALID_PASSWORD, link.failed(problems.wrongPassword(link.address)))
          : message(type, body),
      )
      return false
    }
    // A notice, or the protocol version that the server has.
    if (type !== 'R') {
      client.write(message(type, body))
      continue
    }
    const [method, data] = [body.readUInt32BE(), body.subarray(4)]
    if (method === AUTH.ok && !scram) {
      link.signedIn()
      client.write(message(type, body))
      reader.release()
      return true
    } else if (method === AUTH.clear) {
      answer(link.login.inClear())
    } else if (method === AUTH.md5) {
      answer(link.login.postgresMd5(user, data))
    } else if (method === AUTH.sasl && data.includes('SCRAM-SHA-256\0')) {
      scram = link.login.scram()
      answer('SCRAM-SHA-256\0', int32(scram.first.length), scram.first)
    } else if (method === AUTH.saslContinue && scram) {
      const proof = await scram.answer(String(data))
      expected = proof.expected
      answer(proof.final)
    } else if (method === AUTH.saslFinal && String(data) === expected) {
      scram = undefined
    } else {
      throw scram
        ? new Error('the server did not prove that it has the password')
        : problems.signInMethod(link.address, `Postgres method ${method}`)
    }
  }
}
