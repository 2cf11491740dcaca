// What database servers take as proof of a password.
import { createHash, createHmac, pbkdf2, publicEncrypt, randomBytes } from 'node:crypto'
import { promisify } from 'node:util'

const hash = (algorithm: string, ...parts: (string | Buffer)[]) =>
  parts.reduce((sum, part) => sum.update(part), createHash(algorithm)).digest()
const hmac = (key: Buffer, text: string) => createHmac('sha256', key).update(text).digest()
const xor = (bytes: Buffer, mask: Buffer) =>
  Buffer.from(bytes.map((byte, at) => byte ^ mask[at % mask.length]!))

export const inClear = (password: string): Buffer => Buffer.from(`${password}\0`)

export const postgresMd5 = (password: string, user: string, salt: Buffer): Buffer =>
  inClear(`md5${hash('md5', hash('md5', password, user).toString('hex'), salt).toString('hex')}`)

export interface Scram {
  first: string
  /** The answer to the server's first message, and the last message that a server with the password sends. */
  answer(challenge: string): Promise<{ final: string; expected: string }>
}

/** SCRAM-SHA-256 (RFC 5802, RFC 7677), without channel binding. */
export function scram(password: string): Scram {
  const nonce = randomBytes(18).toString('base64')
  return {
    first: `n,,n=,r=${nonce}`,
    async answer(challenge) {
      const [, nonces, salt = '', rounds] = /^r=([^,]+),s=([^,]+),i=(\d{1,7})(?:,|$)/.exec(challenge) ?? []
      if (!nonces?.startsWith(nonce)) throw new Error('the SCRAM challenge is malformed')
      const key = await promisify(pbkdf2)(
        password.normalize('NFKC'),
        Buffer.from(salt, 'base64'),
        Number(rounds),
        32,
        'sha256',
      )
      const clientKey = hmac(key, 'Client Key')
      const unsigned = `c=biws,r=${nonces}`
      const signed = `n=,r=${nonce},${challenge},${unsigned}`
      return {
        final: `${unsigned},p=${xor(clientKey, hmac(hash('sha256', clientKey), signed)).toString('base64')}`,
        expected: `v=${hmac(hmac(key, 'Server Key'), signed).toString('base64')}`,
      }
    },
  }
}

/** The answer to one of MySQL's two challenge plugins; undefined for any other. */
export function mysqlScramble(password: string, plugin: string, nonce: Buffer): Buffer | undefined {
  if (plugin === 'mysql_native_password') {
    const once = hash('sha1', password)
    return xor(once, hash('sha1', nonce, hash('sha1', once)))
  }
  if (plugin !== 'caching_sha2_password') return undefined
  const once = hash('sha256', password)
  return xor(once, hash('sha256', hash('sha256', once), nonce))
}

/** The whole password, as MySQL takes it on a connection without TLS. */
export const mysqlEncrypted = (password: string, nonce: Buffer, publicKey: Buffer): Buffer =>
  publicEncrypt({ key: publicKey, oaepHash: 'sha1' }, xor(inClear(password), nonce))
