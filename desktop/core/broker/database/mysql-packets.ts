// https://dev.mysql.com/doc/dev/mysql-server/latest/page_protocol_connection_phase.html
import type { Socket } from 'node:net'
import { Reader } from '../reader.ts'

export const CAN = { withDatabase: 0x8, protocol41: 0x200, tls: 0x800, sizedProof: 0x8000, plugins: 0x8_0000 }
export const PACKET = { ok: 0, moreData: 1, switchPlugin: 0xfe, error: 0xff }
/** Flags, packet size, character set and filler. Sent alone, they ask for TLS. */
export const FIXED_BYTES = 32

/** One side of a sign-in, whose packets are numbered in turn. */
export class Packets {
  #socket: Socket
  #reader: Reader
  #sequence = 0

  constructor(socket: Socket) {
    this.#socket = socket
    this.#reader = new Reader(socket)
  }

  async read(): Promise<Buffer> {
    const header = await this.#reader.bytes(4)
    this.#sequence = header[3]! + 1
    return this.#reader.bytes(header.readUIntLE(0, 3))
  }

  write(...parts: (string | Buffer | number[])[]): void {
    const packet = Buffer.concat([
      Buffer.from([0, 0, 0, this.#sequence++]),
      ...parts.map((part) => Buffer.from(part as Buffer)),
    ])
    packet.writeUIntLE(packet.length - 4, 0, 3)
    this.#socket.write(packet)
  }

  async upgrade(toTls: (socket: Socket) => Socket | Promise<Socket>): Promise<void> {
    this.#socket = await toTls(this.release())
    this.#reader = new Reader(this.#socket)
  }

  release(): Socket {
    return this.#reader.release()
  }
}

/** The text from `start` to the next zero byte, and where the next field begins. */
export function textAt(packet: Buffer, start: number): [text: string, next: number] {
  const end = packet.includes(0, start) ? packet.indexOf(0, start) : packet.length
  return [packet.toString('utf8', start, end), end + 1]
}

export function parseGreeting(packet: Buffer) {
  const at = textAt(packet, 1)[1] + 4
  const rest = at + 27
  const pluginAt = rest + Math.max(13, packet[at + 16]! - 8)
  return {
    hasTls: Boolean(packet.readUInt16LE(at + 9) & CAN.tls),
    nonce: Buffer.concat([packet.subarray(at, at + 8), packet.subarray(rest, rest + 12)]),
    plugin: textAt(packet, pluginAt)[0],
    /** The same greeting, offering TLS and another plugin. */
    offering(plugin: string): Buffer {
      const greeting = Buffer.concat([packet.subarray(0, pluginAt), Buffer.from(`${plugin}\0`)])
      greeting.writeUInt16LE(packet.readUInt16LE(at + 9) | CAN.tls, at + 9)
      return greeting
    },
  }
}

export interface Login {
  fixed: Buffer
  user: string
  proof: Buffer
  database?: string
  plugin: string
  /** The client's attributes and compression level. */
  rest: Buffer
}

export function parseLogin(packet: Buffer): Login {
  const flags = packet.readUInt32LE()
  const [user, proofAt] = textAt(packet, FIXED_BYTES)
  const proofEnd = proofAt + 1 + packet[proofAt]!
  const [database, pluginAt] = flags & CAN.withDatabase ? textAt(packet, proofEnd) : [undefined, proofEnd]
  const [plugin, restAt] =
    flags & CAN.plugins ? textAt(packet, pluginAt) : ['mysql_native_password', pluginAt]
  const fixed = Buffer.from(packet.subarray(0, FIXED_BYTES))
  return {
    fixed,
    user,
    proof: packet.subarray(proofAt + 1, proofEnd),
    database,
    plugin,
    rest: packet.subarray(restAt),
  }
}

export const loginParts = ({ fixed, user, proof, database, plugin, rest }: Login) => [
  fixed,
  `${user}\0`,
  [proof.length],
  proof,
  database === undefined ? '' : `${database}\0`,
  `${plugin}\0`,
  rest,
]
