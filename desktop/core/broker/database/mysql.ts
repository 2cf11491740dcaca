import type { Socket } from 'node:net'
import { problems } from '../problems.ts'
import { type Link, requiresTls } from './link.ts'
import {
  CAN,
  FIXED_BYTES,
  type Login,
  loginParts,
  PACKET,
  Packets,
  parseGreeting,
  parseLogin,
  textAt,
} from './mysql-packets.ts'

const NATIVE = 'mysql_native_password'
const SHA2 = 'caching_sha2_password'
const SHA2_STEP = { wantKey: 2, cached: 3, wantPassword: 4 }
const ERROR = { accessDenied: 1045, unknown: 1105 }
/** Without these the server would cut the login into other fields, and could quote the proof in an error. */
const LAYOUT = CAN.protocol41 | CAN.sizedProof | CAN.plugins

type Greeting = ReturnType<typeof parseGreeting>

const pluginFor = ({ plugin }: Greeting) => (plugin === SHA2 ? SHA2 : NATIVE)

/** The client gets the server's own greeting, so that both agree on what follows the sign-in. */
export async function serveMysql(socket: Socket, link: Link): Promise<void> {
  const client = new Packets(socket)
  function close(...packet: (string | Buffer | number[])[]): void {
    client.write(...packet)
    client.release().end()
  }
  let greeted = false
  const fail = (code: number, error: unknown) =>
    close(
      [PACKET.error, code & 0xff, code >> 8],
      greeted ? `#${code === ERROR.accessDenied ? '28000' : 'HY000'}` : '',
      link.failed(error),
    )

  let server: Packets
  let greeting: Greeting
  try {
    server = new Packets(await link.dial())
    const first = await server.read()
    if (first[0] === PACKET.error) return close(first)
    if (first[0] !== 10) throw problems.otherProtocol(link.address)
    greeting = parseGreeting(first)
    if (!greeting.hasTls && requiresTls(link)) throw problems.noTls(link.address)
  } catch (error) {
    return fail(ERROR.unknown, error)
  }

  const login = await readLogin(client, greeting, link)
  greeted = true
  if (!login) return fail(ERROR.accessDenied, problems.wrongStandIn())
  try {
    const outcome = await signIn(server, greeting, login, link)
    if (outcome[0] === PACKET.error) {
      const isWrong = outcome.readUInt16LE(1) === ERROR.accessDenied
      return isWrong ? fail(ERROR.accessDenied, problems.wrongPassword(link.address)) : close(outcome)
    }
    link.signedIn()
    if (login.plugin === SHA2) client.write([PACKET.moreData, SHA2_STEP.cached])
    client.write(outcome)
    link.splice(client.release(), server.release())
  } catch (error) {
    fail(ERROR.unknown, error)
  }
}

/** The client's login with its real names; undefined unless it holds the stand-in. */
async function readLogin(client: Packets, greeting: Greeting, link: Link): Promise<Login | undefined> {
  const plugin = pluginFor(greeting)
  client.write(greeting.offering(plugin))
  let packet = await client.read()
  if (packet.length === FIXED_BYTES) {
    await client.upgrade(link.acceptTls)
    packet = await client.read()
  }
  const login = parseLogin(packet)
  const isProved = () => link.login.acceptsScramble(login.plugin, greeting.nonce, login.proof)
  // A client that prefers another plugin sends no proof until it is asked.
  if (!isProved() && login.plugin !== plugin) {
    client.write([PACKET.switchPlugin], `${plugin}\0`, greeting.nonce, [0])
    Object.assign(login, { plugin, proof: await client.read() })
  }
  const user = link.login.user(login.user)
  if (user === undefined || !isProved()) return undefined
  return { ...login, user, database: login.database && link.login.database(login.database) }
}

/** Resolves to the server's last word: OK or an error. */
async function signIn(server: Packets, greeting: Greeting, login: Login, link: Link): Promise<Buffer> {
  const secure = greeting.hasTls && link.tls !== 'disable'
  const fixed = Buffer.from(login.fixed)
  fixed.writeInt32LE((fixed.readInt32LE() & ~CAN.tls) | LAYOUT | (secure ? CAN.tls : 0))
  if (secure) {
    server.write(fixed)
    await server.upgrade(link.startTls)
  }
  let nonce: Buffer = greeting.nonce
  const first = pluginFor(greeting)
  server.write(
    ...loginParts({ ...login, fixed, plugin: first, proof: link.login.mysqlScramble(first, nonce)! }),
  )
  for (;;) {
    const packet = await server.read()
    if (packet[0] === PACKET.switchPlugin) {
      const [plugin, nonceAt] = textAt(packet, 1)
      nonce = packet.subarray(nonceAt, nonceAt + 20)
      const inClear = secure && /^(?:mysql_clear|sha256)_password$/.test(plugin)
      const proof = inClear ? link.login.inClear() : link.login.mysqlScramble(plugin, nonce)
      if (!proof) throw problems.signInMethod(link.address, plugin)
      server.write(proof)
    } else if (packet[0] !== PACKET.moreData) {
      return packet
    } else if (packet.length > 2) {
      server.write(link.login.mysqlEncrypted(nonce, packet.subarray(1)))
    } else if (packet[1] === SHA2_STEP.wantPassword) {
      server.write(secure ? link.login.inClear() : [SHA2_STEP.wantKey])
    }
  }
}
