import { generateKeyPair, randomBytes } from 'node:crypto'
import { isIP, type Socket } from 'node:net'
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls'
import { promisify } from 'node:util'
import forge from 'node-forge'
import { signCertificate } from './certificate.ts'
import { ignoreErrors } from './dial.ts'

const DAY_MS = 86_400_000
const ISSUER = [{ name: 'commonName', value: 'Cofre broker' }]

/** A throwaway certificate authority that only sandboxed commands trust. Its key stays in memory. */
export class Authority {
  /** As PEM. */
  readonly certificate: string
  readonly #key: string
  readonly #contexts = new Map<string, SecureContext>()

  static async create(): Promise<Authority> {
    const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 })
    return new Authority(privateKey.export({ type: 'pkcs1', format: 'pem' }).toString())
  }

  private constructor(key: string) {
    this.#key = key
    this.certificate = this.#sign(ISSUER, [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, cRLSign: true, critical: true },
    ])
  }

  /** Answers a command's TLS as `host`. */
  accept(socket: Socket, host: string): Socket {
    const secureContext =
      this.#contexts.get(host) ?? createSecureContext({ key: this.#key, cert: this.#issue(host) })
    this.#contexts.set(host, secureContext)
    return ignoreErrors(new TLSSocket(socket, { isServer: true, secureContext }))
  }

  #issue(host: string): string {
    // Drivers that are given an address often check the certificate against "localhost".
    const altNames = isIP(host)
      ? [
          { type: 7, ip: host },
          { type: 2, value: 'localhost' },
        ]
      : [{ type: 2, value: host }]
    return this.#sign(
      [{ name: 'commonName', value: host.slice(0, 64) }],
      [
        { name: 'basicConstraints', cA: false },
        { name: 'keyUsage', digitalSignature: true, keyEncipherment: true, critical: true },
        { name: 'extKeyUsage', serverAuth: true },
        { name: 'subjectAltName', altNames },
      ],
    )
  }

  /** One key serves for all, since a second would protect nothing and takes a tenth of a second to make. */
  #sign(subject: forge.pki.CertificateField[], extensions: object[]): string {
    const key = forge.pki.privateKeyFromPem(this.#key)
    const certificate = forge.pki.createCertificate()
    certificate.publicKey = forge.pki.setRsaPublicKey(key.n, key.e)
    certificate.serialNumber = `01${randomBytes(15).toString('hex')}`
    certificate.validity.notBefore = new Date(Date.now() - DAY_MS)
    certificate.validity.notAfter = new Date(Date.now() + 365 * DAY_MS)
    certificate.setSubject(subject)
    certificate.setIssuer(ISSUER)
    // Python 3.13 requires both identifiers.
    const identifiers = [
      { name: 'subjectKeyIdentifier' },
      { name: 'authorityKeyIdentifier', keyIdentifier: true },
    ]
    certificate.setExtensions([...extensions, ...identifiers])
    return signCertificate(certificate, this.#key)
  }
}
