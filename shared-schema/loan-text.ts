import type { Destination } from './loans.ts'
import type { Localized } from './text.ts'

/** A loan's host, and what the user must know of it. Apart from the schemas, so that the page loads no zod. */
export function describeHost({ host, live, remote }: Destination): Localized {
  if (live) return { en: `${host} (a live-mode key)`, pt: `${host} (uma chave do modo de produção)` }
  if (!remote) return { en: host, pt: host }
  return {
    en: `${host} (a database that is not on this computer)`,
    pt: `${host} (um banco de dados que não está neste computador)`,
  }
}
