import { generateKeyPairSync, randomBytes } from 'node:crypto'
import jwt from 'jsonwebtoken'
import forge from 'node-forge'
import { signCertificate } from '../../../desktop/core/broker/certificate.ts'

export const random = (length) => randomBytes(length).toString('hex').slice(0, length)

export const keyPair = () =>
  generateKeyPairSync('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  })

/** Google publishes its signing keys as X.509 certificates. */
export function certificate({ publicKey, privateKey }) {
  const made = forge.pki.createCertificate()
  const name = [{ name: 'commonName', value: 'securetoken.system.gserviceaccount.com' }]
  made.publicKey = forge.pki.publicKeyFromPem(publicKey)
  made.serialNumber = '01'
  made.validity.notAfter = new Date(Date.now() + 86_400_000)
  made.setSubject(name)
  made.setIssuer(name)
  return signCertificate(made, privateKey)
}

export const seconds = () => Math.floor(Date.now() / 1000)

/** An ID token for a user. `claims` replace the usual ones; `how` can ask for another key or algorithm. */
export function idToken(
  google,
  user,
  claims = {},
  { key = google.signing.privateKey, algorithm = 'RS256' } = {},
) {
  const now = seconds()
  const payload = {
    iss: `https://securetoken.google.com/${google.projectId}`,
    aud: google.projectId,
    sub: user.localId,
    user_id: user.localId,
    auth_time: now,
    iat: now,
    exp: now + google.tokenSeconds,
    email: user.email,
    email_verified: user.emailVerified,
    firebase: { sign_in_provider: 'password', tenant: user.tenantId },
    ...JSON.parse(user.customAttributes ?? '{}'),
    ...claims,
  }
  return jwt.sign(payload, algorithm === 'none' ? null : key, { algorithm, keyid: google.signing.id })
}
