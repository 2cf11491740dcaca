import { execFileSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Makes an authority in a folder, and a certificate from it for localhost and these other names. */
export function makeCertificates(folder, names = []) {
  const [ca, caKey, cert, key] = ['ca.crt', 'ca.key', 'server.crt', 'server.key'].map((name) =>
    join(folder, name),
  )
  const request = (...args) =>
    execFileSync(
      'openssl',
      ['req', '-x509', '-nodes', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', ...args],
      { stdio: 'pipe' },
    )
  request('-subj', '/CN=Test authority', '-out', ca, '-keyout', caKey)
  const altNames = ['IP:127.0.0.1', ...['localhost', ...names].map((name) => `DNS:${name}`)]
  const extensions = [
    '-addext',
    `subjectAltName=${altNames.join(',')}`,
    '-addext',
    'basicConstraints=CA:false',
  ]
  request('-subj', '/CN=localhost', '-CA', ca, '-CAkey', caKey, ...extensions, '-out', cert, '-keyout', key)
  chmodSync(key, 0o600)
  return { ca, cert, key, options: { cert: readFileSync(cert), key: readFileSync(key) } }
}
