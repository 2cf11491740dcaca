// https://www.postgresql.org/docs/current/protocol-message-formats.html
import type { Reader } from '../reader.ts'

export const CODES = { cancel: 80_877_102, ssl: 80_877_103, gss: 80_877_104 }

export function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}

/** The first message of a connection has no `type`. */
export function message(type: string, ...parts: (string | Buffer)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)))
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body])
}

export const SSL_REQUEST = message('', int32(CODES.ssl))

export const fatal = (code: string, text: string): Buffer =>
  message('E', `SFATAL\0VFATAL\0C${code}\0M${text}\0\0`)

export const readBody = async (reader: Reader): Promise<Buffer> =>
  reader.bytes((await reader.bytes(4)).readUInt32BE() - 4)

export async function readMessage(reader: Reader): Promise<{ type: string; body: Buffer }> {
  return { type: String(await reader.bytes(1)), body: await readBody(reader) }
}
