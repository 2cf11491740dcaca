import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls'
import { readSmall } from '../base/fs.ts'

/** The certificates in a file, and nothing else that it may hold. */
export const certificatesIn = (path: string | undefined): string[] =>
  (path && readSmall(path).match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)) || []

const contexts = new Map<string | undefined, SecureContext>()

/** The authorities that Node trusts under this environment. */
export function trustedBy({ NODE_EXTRA_CA_CERTS: extra }: NodeJS.ProcessEnv): SecureContext {
  if (!contexts.has(extra)) {
    contexts.set(
      extra,
      createSecureContext({ ca: [...getCACertificates('default'), ...certificatesIn(extra)] }),
    )
  }
  return contexts.get(extra)!
}
