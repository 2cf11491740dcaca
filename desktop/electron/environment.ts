import { readFileSync } from 'node:fs'
import { getCACertificates, setDefaultCACertificates } from 'node:tls'
import type { Host } from '../core/base/host.ts'
import { loginPath } from '../core/base/login-path.ts'

/** The fuse that turns off NODE_OPTIONS also makes Electron ignore this variable. */
function trustExtraCertificates({ env, log }: Host): void {
  if (!env.NODE_EXTRA_CA_CERTS) return
  try {
    const extra = readFileSync(env.NODE_EXTRA_CA_CERTS, 'utf8').match(
      /-----BEGIN CERT[^]+?-----END CERTIFICATE-----/g,
    )
    setDefaultCACertificates([...getCACertificates(), ...(extra ?? [])])
  } catch (error) {
    log.error('NODE_EXTRA_CA_CERTS not loaded', error)
  }
}

/** Gives the packaged app what `cofre` has in a terminal. A desktop starts it with no `npm` on its PATH. */
export async function matchTerminal(host: Host): Promise<void> {
  trustExtraCertificates(host)
  try {
    host.env.PATH = (await loginPath(host)).join(':')
  } catch (error) {
    host.log.error('login PATH not read', error)
  }
}
